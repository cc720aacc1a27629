//! What Shadertoy tells a pass.

use glam::Vec2;
use smallvec::SmallVec;

use super::channels::Texels;
use crate::front::ir::Input;

pub const FRAME_RATE: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniforms {
    pub resolution: Vec2,
    pub time: f32,
    pub frame: u32,
    /// Where the mouse is held down, in pixels. `None` is the mouse at rest.
    pub mouse: Option<Vec2>,
}

impl Uniforms {
    /// The bits of an input's scalars.
    pub(super) fn bits(
        &self,
        input: Input,
        texels: &dyn Texels,
    ) -> impl Iterator<Item = u32> + use<> {
        let mouse = self.mouse.unwrap_or_default();
        let floats: SmallVec<f32, 12> = match input {
            Input::FragCoord => [0.0, 0.0, 0.5, 1.0].into(),
            Input::Resolution => [self.resolution.x, self.resolution.y, 1.0].into(),
            Input::Time => [self.time].into(),
            Input::TimeDelta => [1.0 / FRAME_RATE].into(),
            Input::FrameRate => [FRAME_RATE].into(),
            Input::Frame => [f32::from_bits(self.frame)].into(),
            Input::Mouse => [mouse.x, mouse.y, mouse.x, mouse.y].into(),
            Input::Date => [2025.0, 0.0, 1.0, 43_200.0 + self.time].into(),
            Input::SampleRate => [44_100.0].into(),
            Input::ChannelTime => [self.time; 4].into(),
            Input::ChannelResolution => {
                (0..4).flat_map(|channel| texels.size(channel)).map(|size| size as f32).collect()
            }
            Input::Channel(_) => SmallVec::new(),
        };
        floats.into_iter().map(f32::to_bits)
    }
}

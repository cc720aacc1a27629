//! Where a read lands, beside the pixel that makes it.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::fit::Affine;
use super::sample::Sample;
use crate::interpret::Read;

impl Read {
    /// The texel of a buffer that one lane reads.
    pub fn texel(&self, lane: usize, sample: &Sample) -> Vec2 {
        (self.at[lane].xy() * if self.in_texels { Vec2::ONE } else { sample.uniforms.resolution })
            .floor()
    }

    /// Whether each pixel reads at about its own place, perhaps in a smaller or warped copy.
    pub fn follows_screen(&self, sample: &Sample) -> bool {
        self.scale_on_screen(sample).is_some()
    }

    /// If so, how many widths of what it reads span the screen.
    pub(super) fn scale_on_screen(&self, sample: &Sample) -> Option<f32> {
        self.layout(sample).map(|matrix| matrix.x_axis.x)
    }

    /// The share that it reads, if that is a small part and starts at the corner.
    pub(super) fn corner(&self, sample: &Sample) -> Option<Vec2> {
        let matrix = self.layout(sample)?;
        let size = Vec2::new(matrix.x_axis.x, matrix.y_axis.y);
        let starts_at_corner = matrix.z_axis.xy().distance(size) < 0.03;
        (starts_at_corner && size.max_element() < 0.9).then(|| (size * 240.0).round() / 240.0)
    }

    /// From places on the screen to those read, which run from 0 to 2. They may be upside down, but
    /// a mirror image would be inside out.
    fn layout(&self, sample: &Sample) -> Option<Mat3> {
        let place = |lane: usize| -> Vec3 {
            (self.texel(lane, sample) / sample.uniforms.resolution * 2.0).extend(0.0)
        };
        let lanes = self.lanes.filter(|lane| place(lane).abs().max_element() < 4.0);
        let model = Affine::fit(&sample.places(), lanes, place)?;
        let (across, up) = (model.matrix.x_axis, model.matrix.y_axis);
        let follows = lanes.len() >= 10
            && across.x > 2.0 * across.y.abs()
            && up.y.abs() > 2.0 * up.x.abs()
            && model.residual < 0.3 * across.x
            && across.x > 0.05;
        follows.then_some(model.matrix)
    }
}

//! Which pixels to run, and when.

use std::ops::Range;

use glam::Vec2;

use crate::Clip;
use crate::interpret::{FRAME_RATE, LaneSet, PerLane, Uniforms};

/// The canvas on which shaders are observed.
const CANVAS: Vec2 = Vec2::new(640.0, 360.0);

/// The aspect for which Shadertoy's authors compose.
pub const WIDESCREEN: f32 = 16.0 / 9.0;

/// A subject that fewer pixels of a grid than this fall on needs a closer look.
pub const FEW: usize = 8;

/// How far a closer look reaches from each of those pixels, in the grid's cells.
const CLOSER_REACH: f32 = 0.8;

/// A grid of pixels at one moment.
#[derive(Clone)]
pub struct Sample {
    pub uniforms: Uniforms,
    pub pixels: PerLane<Vec2>,
}

impl Sample {
    /// Grids with different `variation`s fall between each other's pixels.
    pub fn new(time: f32, variation: usize) -> Self {
        let frame = (time * FRAME_RATE).max(0.0) as u32;
        let uniforms = Uniforms { resolution: CANVAS, time, frame, mouse: None };
        let offset = scattered(variation);
        let cell = |lane: usize| Vec2::new((lane % 8) as f32, (lane / 8) as f32);
        Self {
            uniforms,
            pixels: std::array::from_fn(|lane| {
                ((cell(lane) + offset) / 8.0 * CANVAS).floor() + 0.5
            }),
        }
    }

    /// Up to `count` samples through a clip, in an order whose every start is well spread.
    pub fn spread_over(clip: Clip, count: usize) -> Vec<Self> {
        // Steps of the golden ratio never line up with a shader's own round periods.
        let time =
            |index: usize| clip.start + clip.duration * (0.37 + 0.618_034 * index as f32).fract();
        (0..count).map(|index| Self::new(time(index), index)).collect()
    }

    /// The same moment on the grids of these variations.
    pub fn grids(&self, variations: Range<usize>) -> Vec<Self> {
        variations
            .map(|variation| Self {
                uniforms: self.uniforms,
                ..Self::new(0.0, variation).on_canvas(self.uniforms.resolution)
            })
            .collect()
    }

    /// The same places on a canvas of another shape.
    pub fn with_aspect(&self, aspect: f32) -> Self {
        self.on_canvas(Vec2::new((CANVAS.y * aspect).round(), CANVAS.y))
    }

    /// The same places on a canvas of another size.
    pub fn on_canvas(&self, resolution: Vec2) -> Self {
        let pixels =
            self.pixels.map(|pixel| (pixel / self.uniforms.resolution * resolution).floor() + 0.5);
        Self { uniforms: Uniforms { resolution, ..self.uniforms }, pixels }
    }

    /// The same moment at other places, which run from -1 to 1.
    pub fn at(&self, places: impl Fn(usize) -> Vec2) -> Self {
        let pixels =
            std::array::from_fn(|lane| (places(lane) + 1.0) / 2.0 * self.uniforms.resolution);
        Self { uniforms: self.uniforms, pixels }
    }

    /// If these lanes are fewer than `few`, all the pixels gathered round them, and the share of a grid's cell
    /// that each then stands for.
    pub fn closer_to(&self, lanes: LaneSet, few: usize) -> Option<(Self, f32)> {
        let centres: Vec<Vec2> = lanes.iter().map(|lane| self.pixels[lane]).collect();
        let size = self.uniforms.resolution;
        (1..few).contains(&centres.len()).then(|| {
            let pixels: PerLane<Vec2> = std::array::from_fn(|lane| {
                let offset = (2.0 * scattered(lane) - 1.0) * CLOSER_REACH * size / 8.0;
                (centres[lane % centres.len()] + offset).floor().clamp(Vec2::ZERO, size - 1.0) + 0.5
            });
            let area = (2.0 * CLOSER_REACH).powi(2) * centres.len() as f32 / pixels.len() as f32;
            (Self { uniforms: self.uniforms, pixels }, area)
        })
    }

    /// The one lane that is nearest a pixel.
    pub fn nearest_to(&self, pixel: Vec2) -> LaneSet {
        let distance = |lane: usize| self.pixels[lane].distance(pixel);
        let least = LaneSet::ALL.iter().map(distance).fold(f32::INFINITY, f32::min);
        LaneSet::of(|lane| distance(lane) == least)
    }

    pub fn with_mouse_down(mut self) -> Self {
        self.uniforms.mouse = Some(self.uniforms.resolution * Vec2::new(0.58, 0.61));
        self
    }

    /// Each lane's place on the canvas, from -1 to 1.
    pub fn places(&self) -> PerLane<Vec2> {
        self.pixels.map(|pixel| pixel / self.uniforms.resolution * 2.0 - 1.0)
    }
}

/// The additive sequence of the plastic number, which fills the unit square evenly.
fn scattered(index: usize) -> Vec2 {
    (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32 + 0.45).fract()
}

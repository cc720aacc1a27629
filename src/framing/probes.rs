//! The pixels at which the harness can ask the camera for its rays.

use glam::Vec2;

use crate::interpret::LaneSet;
use crate::observe::{Rig, Sample};

/// How far to either side the probes may lie, from the best.
const REACHES: [f32; 4] = [0.5, 0.3, 0.15, 0.06];

/// The middle of the probes and their reach, and whether they may have to try their neighbours.
pub fn place(rig: &mut Rig, sample: &Sample) -> (Vec2, f32, bool) {
    let patchy = is_patchy(rig, sample);
    let (middle, reach) =
        if patchy { (Vec2::ZERO, REACHES[0]) } else { reachable_row(rig, sample) };
    (middle, reach, patchy)
}

/// Whether in each of four small blocks only some pixels reach the camera, as with scan lines or a
/// chequerboard of frames.
fn is_patchy(rig: &mut Rig, sample: &Sample) -> bool {
    let (size, shown) = (sample.uniforms.resolution, rig.pass.shown.get());
    let pixels = std::array::from_fn(|lane| {
        let [x, y, block] = [lane % 4, lane / 4 % 4, lane / 16].map(|index| index as f32);
        (size * Vec2::new(0.23 + 0.18 * block, 0.47)).floor() + (Vec2::new(x, y) + 0.5) / shown
    });
    let reached = rig.rays(&Sample { pixels, ..sample.clone() }, None).lanes;
    (0..4).all(|block| (1..16).contains(&reached.filter(|lane| lane / 16 == block).len()))
}

/// The widest pair of pixels, as near the middle row as may be, that reach the camera on every
/// canvas despite letterboxes and masks.
fn reachable_row(rig: &mut Rig, sample: &Sample) -> (Vec2, f32) {
    const MIDDLES: [[f32; 2]; 8] = [
        [0.0, 0.0],
        [0.0, 0.25],
        [0.0, -0.25],
        [0.0, 0.6],
        [0.0, -0.6],
        [0.5, 0.0],
        [-0.5, 0.0],
        [0.0, 0.05],
    ];
    let pair = |index: usize| (Vec2::from_array(MIDDLES[index / 4]), REACHES[index % 4]);
    let pairs = sample.at(|lane| {
        pair(lane / 2).0 + Vec2::X * pair(lane / 2).1 * if lane % 2 == 0 { -1.0 } else { 1.0 }
    });
    let [wide, tall] =
        [pairs.clone(), pairs.with_aspect(0.5)].map(|pairs| rig.rays(&pairs, None).lanes);
    let first = |lanes: LaneSet| {
        (0..32).find(|index| lanes.contains(2 * index) && lanes.contains(2 * index + 1))
    };
    pair(first(wide.and(tall)).or(first(wide)).unwrap_or(0))
}

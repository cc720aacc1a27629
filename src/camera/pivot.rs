//! Compares two sets of sites by one side view, in which each ray is turned back onto its point.

use super::evidence::Evidence;
use super::vote::VISIBLE;
use crate::interpret::{LaneSet, PerLane, TooLarge};
use crate::observe::{Depths, Nudge, Pass, Rig, Shot, Site};

/// Fewer pixels than this get better by chance.
const MIN_WITNESSES: usize = 3;

/// From -1 to 1: how much of its error the side view loses. `None` where too few pixels differ.
pub struct Gain {
    pub colours: Option<f32>,
    pub depths: Option<f32>,
}

impl Evidence {
    /// What is gained with `others` in place of `sites`.
    pub(super) fn gain(
        &self,
        pass: Pass,
        sites: &[Site],
        others: &[Site],
    ) -> Result<Gain, TooLarge> {
        let (Self { pose, source, .. }, sample) = (self, self.closest_sample());
        let mut rigs = [Rig::new(pass, sites.to_vec())?, Rig::new(pass, others.to_vec())?];
        let shot = rigs[0].shoot(sample, None);
        let depths = Depths::measure(*source, &mut rigs[0], sample, &shot, pose);
        let (lanes, slope) = (depths.telling(), self.side_view().slopes[0]);
        let depth = |lane| if lanes.contains(lane) { depths.values[lane] } else { self.depth };
        let nudge = Nudge::new(pose, slope, |lane| slope * depth(lane));
        let sides = rigs.map(|mut rig| rig.shoot(sample, Some(&nudge)));
        let colour_errors = |side: &Shot| side.colours.change(&shot.colours);
        let depth_errors = |side: &Shot| {
            let again = Depths::from_points(*source, side, pose).values;
            std::array::from_fn(|lane| (again[lane] / depth(lane) - 1.0).abs().min(1.0))
        };
        Ok(Gain {
            colours: error_lost(lanes, sides.each_ref().map(colour_errors)),
            depths: error_lost(lanes, sides.each_ref().map(depth_errors)),
        })
    }
}

fn error_lost(lanes: LaneSet, [before, after]: [PerLane<f32>; 2]) -> Option<f32> {
    let changed = lanes.filter(|lane| (before[lane] - after[lane]).abs() > VISIBLE);
    let gain = |lane: usize| (before[lane] - after[lane]) / before[lane].max(after[lane]);
    let total: f32 = changed.iter().map(gain).sum();
    (changed.len() >= MIN_WITNESSES).then_some(total / changed.len() as f32)
}

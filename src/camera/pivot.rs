//! Compares two sets of sites by one side view, in which each ray is turned back onto its point.

use super::evidence::Evidence;
use super::vote::VISIBLE;
use crate::interpret::TooLarge;
use crate::observe::{Depths, Nudge, Pass, Rig, Site};

/// Fewer pixels than this get better by chance.
const MIN_WITNESSES: usize = 3;

/// What the side view should share with the middle one.
#[derive(Clone, Copy)]
pub enum Likeness {
    Colours,
    Depths,
}

impl Evidence {
    /// From -1 to 1: how much of its error the side view loses with `others` in place of `sites`.
    /// `None` if that makes a difference in too few pixels.
    pub(super) fn gain(
        &self,
        pass: Pass,
        sites: &[Site],
        others: &[Site],
        likeness: Likeness,
    ) -> Result<Option<f32>, TooLarge> {
        let (Self { pose, source, .. }, sample) =
            (self, self.closer.as_ref().unwrap_or(&self.sample));
        let mut rigs = [Rig::new(pass, sites.to_vec())?, Rig::new(pass, others.to_vec())?];
        let shot = rigs[0].shoot(sample, None);
        let depths = Depths::measure(*source, &mut rigs[0], sample, &shot, pose);
        let (lanes, slope) = (depths.telling(), self.side_view().slopes[0]);
        let depth = |lane| if lanes.contains(lane) { depths.values[lane] } else { self.depth };
        let nudge = Nudge::new(pose, slope, |lane| slope * depth(lane));
        let [before, after] = rigs.map(|mut rig| {
            let side = rig.shoot(sample, Some(&nudge));
            match likeness {
                Likeness::Colours => side.colours.change(&shot.colours),
                Likeness::Depths => {
                    let again = Depths::from_points(*source, &side, pose).values;
                    std::array::from_fn(|lane| (again[lane] / depth(lane) - 1.0).abs().min(1.0))
                }
            }
        });
        let changed = lanes.filter(|lane| (before[lane] - after[lane]).abs() > VISIBLE);
        let gain = |lane: usize| (before[lane] - after[lane]) / before[lane].max(after[lane]);
        let total: f32 = changed.iter().map(gain).sum();
        Ok((changed.len() >= MIN_WITNESSES).then_some(total / changed.len() as f32))
    }
}

//! How far the eye can move sideways and still see the scene.

use glam::Vec4;

use super::glance::Glance;
use crate::camera::Evidence;
use crate::interpret::LaneSet;
use crate::observe::{Depths, Nudge, Rig};

/// The shares of the wanted offset that are tried in turn.
const SHARES: [f32; 7] = [1.0, 0.55, 0.3, 0.15, 0.07, 0.03, 0.012];

/// Less than this only helps against a wall.
const SLIGHT: f32 = 0.07;

/// With less agreement than this in the trial, the colours may come from elsewhere than the surfaces.
const MISPLACED: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// All the colour of a few pixels, which may be chance unless the slightest move does it too.
    FewPixels,
    /// Most rays stop far short of them, or nowhere.
    Surfaces,
    /// What is seen does not lie at these depths.
    Picture,
    /// The picture, as the rays are stopped at once.
    InsideWall,
}

impl Glance {
    /// Whether the outermost eyes see the scene, as far as that was tested.
    pub fn is_open(&self) -> bool {
        self.clearance.is_infinite() && self.loss.is_none()
    }

    /// Checks that the outermost eyes still see what the middle one does, and if not, how far out
    /// they can stand. They may be inside a wall, or beyond the range of the shader's march.
    pub fn measure_clearance(&mut self, rig: &mut Rig, evidence: &Evidence, offset: f32) {
        for share in SHARES {
            self.loss = self.loss_at(rig, evidence, share * offset);
            if self.loss <= Some(Loss::FewPixels) {
                self.clearance = if share < 1.0 { share * offset } else { f32::INFINITY };
                break;
            }
            // Where the surfaces are found and their picture is not, a flat quilt is no cure.
            let is_misplaced = self.loss == Some(Loss::Picture)
                && evidence.retraces()
                && evidence.agreement < MISPLACED
                && share < 0.5;
            if is_misplaced || share <= SLIGHT && self.loss != Some(Loss::InsideWall) {
                break;
            }
        }
        if self.loss == Some(Loss::FewPixels) {
            let slightest = self.loss_at(rig, evidence, SLIGHT * offset);
            self.loss = slightest.filter(|&loss| loss != Loss::Surfaces).map(|_| Loss::Picture);
        }
    }

    /// Looks at each pixel's own point from the left in half of the lanes, and from the right in
    /// the others.
    fn loss_at(&self, rig: &mut Rig, evidence: &Evidence, offset: f32) -> Option<Loss> {
        let left = LaneSet::of(|lane| (lane + lane / 8).is_multiple_of(2));
        let shift = |lane: usize| if left.contains(lane) { -offset } else { offset };
        let slopes = std::array::from_fn(|lane| shift(lane) / self.depths.values[lane]);
        let shot =
            rig.shoot(&self.sample, Some(&Nudge { slopes, ..Nudge::new(&self.pose, 0.0, shift) }));
        let there = Depths::from_points(evidence.source, &shot, &self.pose);
        let reach = |share: f32| {
            let range = |lane: usize| share * self.depths.values[lane]..f32::INFINITY;
            self.depths.solid.filter(|lane| range(lane).contains(&there.values[lane]))
        };
        // A ray may slip past a thin thing, or meet a nearer part of the scene, as any viewer's would.
        let (seen, stopped) = (reach(0.5), self.depths.solid.without(reach(0.2)));
        let losses = [left, LaneSet::ALL.without(left)].map(|side| {
            let (hits, seen, detailed) =
                (self.depths.solid.and(side).len(), seen.and(side).len(), self.detailed.and(side));
            let loses_surfaces =
                evidence.retraces() && hits >= 2 && 3 * seen < hits && (hits >= 4 || seen == 0);
            let [here, there] = [&self.colours, &shot.colours]
                .map(|colours| detailed.iter().map(|lane| colours.values[lane]).sum::<Vec4>());
            let lost = here.distance(there) / here.length().max(there.length());
            match detailed.len() {
                6.. if lost > 0.45 && evidence.retraces() && 4 * stopped.and(side).len() > hits => {
                    Some(Loss::InsideWall)
                }
                6.. if lost > 0.45 => Some(Loss::Picture),
                _ if loses_surfaces => Some(Loss::Surfaces),
                3.. if lost > 0.9 => Some(Loss::FewPixels),
                _ => None,
            }
        });
        losses.into_iter().flatten().max()
    }
}

//! A screen whose halves or quarters mirror or repeat one camera's picture. Each is a window of its
//! own, with its own idea of which way is right.

use glam::UVec2;

use super::hint::Hints;
use super::search::{Found, search};
use super::trial::run_trial;
use super::vote::CONVINCING;
use crate::observe::{Pane, Part, Pass, Pose, Rig, Sample};

const GRIDS: [UVec2; 3] = [UVec2::new(2, 1), UVec2::new(1, 2), UVec2::new(2, 2)];

/// Finds a camera that fills every pane, and leaves the pass watching the first of them.
pub fn search_panes(pass: Pass, samples: &[Sample], hints: &Hints) -> Option<Found> {
    // Only the Image pass is sure to be shown as it is drawn.
    if pass.studio.has_buffers() {
        return None;
    }
    GRIDS.into_iter().find_map(|grid| {
        let first = Pane::all(grid).next()?;
        let found = pass.within(first, || search(pass, samples, hints)).ok()?;
        let can_be_probed = found.candidate.sites.iter().all(|site| site.part != Part::Point);
        if !can_be_probed || found.folds {
            return None;
        }
        let others = Pane::all(grid)
            .skip(1)
            .map(|pane| pass.within(pane, || pose_if_alike(pass, &found, samples)));
        let poses: Vec<Pose> = others.collect::<Option<_>>()?;
        pass.watch(first);
        let own = found.evidence.pose;
        let looks_elsewhere = |pose: &Pose| {
            pose.right.dot(own.right) < 0.0
                || pose.middle.distance(own.middle) > 0.2 * own.tangent.y
        };
        Some(Found { mirrored: poses.iter().any(looks_elsewhere), ..found })
    })
}

/// The camera's pose in the pane being watched, if it has the same eye there and passes its trial.
fn pose_if_alike(pass: Pass, found: &Found, samples: &[Sample]) -> Option<Pose> {
    let (mut rig, first) = (Rig::new(pass, found.candidate.sites.clone()).ok()?, &found.evidence);
    let pose = Pose::fit(&first.sample.places(), &rig.rays(&first.sample, None))
        .filter(|pose| pose.eye.distance(first.pose.eye) < 1e-3 * first.depth)?;
    let evidence = run_trial(&mut rig, samples).ok()?;
    (evidence.traces && (evidence.retraces() || evidence.agreement > CONVINCING / 2.0))
        .then_some(pose)
}

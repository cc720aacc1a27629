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
        let fills = |pane| pass.within(pane, || shows_alike(pass, &found, samples));
        (can_be_probed && !found.folds && Pane::all(grid).skip(1).all(fills)).then(|| {
            pass.watch(first);
            found
        })
    })
}

/// Whether the camera passes its trial in the pane being watched, and from the same eye.
fn shows_alike(pass: Pass, found: &Found, samples: &[Sample]) -> bool {
    let (Ok(mut rig), first) = (Rig::new(pass, found.candidate.sites.clone()), &found.evidence)
    else {
        return false;
    };
    let pose = Pose::fit(&first.sample.places(), &rig.rays(&first.sample, None));
    pose.is_some_and(|pose| pose.eye.distance(first.pose.eye) < 1e-3 * first.depth)
        && run_trial(&mut rig, samples).is_ok_and(|evidence| {
            evidence.traces && (evidence.retraces() || evidence.agreement > CONVINCING / 2.0)
        })
}

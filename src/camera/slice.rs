//! Tells a ray from a flat slice through a 3D pattern, such as `noise(vec3(uv, 1) + drift)`.
//!
//! Both slide when their "eye" moves sideways. But a ray sees the same thing from anywhere along
//! its line, and a slice is then a different slice.

use super::clue::Kind;
use super::search::Found;
use crate::flow::{Flow, Path};
use crate::front::ir::{ExprId, ExprKind};
use crate::interpret::{LaneSet, TooLarge};
use crate::observe::{DepthSource, Depths, FAINTEST, Nudge, Pass, Rig};

/// As shares of the view's width. Colours that count steps need the longer move.
const MOVES: [f32; 2] = [0.004, 0.03];

/// The most that a move along the ray may change, as a share of that and a move sideways together.
const STEADY: f32 = 0.22;

/// Or else, as with fog or noise, this share of the points must be found in the same place.
const SAME_POINTS: f32 = 0.42;

/// A lens spreads the rays of one pixel over less than this angle.
const ONE_RAY: f32 = 0.1;

pub fn is_slice(pass: Pass, found: &Found) -> Result<bool, TooLarge> {
    let (Found { candidate, evidence, .. }, flow) = (found, pass.flow);
    // A march that takes long steps, or bends, does change with where it starts.
    let advances = candidate.kind == Kind::Step
        && !evidence.pose.is_orthographic()
        && accumulates(flow, candidate.clue);
    // In a fractal such as `p = abs(p) / dot(p, p) - c`, each round passes for a step of a new ray.
    let keeps_its_ray = !evidence.shot.followed.differ_in_direction(&evidence.shot.rays, ONE_RAY);
    if (evidence.marches || advances) && keeps_its_ray {
        return Ok(false);
    }
    let mut rig = Rig::new(pass, candidate.sites.clone())?;
    let (pose, sample) = (&evidence.pose, evidence.closest_sample());
    let still = rig.shoot(sample, None);
    let points = Depths::from_points(DepthSource::LastPoint, &still, pose);
    Ok(MOVES.into_iter().all(|share| {
        let way = pose.slope_for(share) * evidence.depth;
        let advance = still.rays.directions.map(|direction| way * direction.normalize_or_zero());
        let ahead = rig.shoot(sample, Some(&Nudge { advance, ..Nudge::new(pose, 0.0, |_| 0.0) }));
        let again = Depths::from_points(DepthSource::LastPoint, &ahead, pose).values;
        let same =
            points.solid.filter(|lane| (again[lane] - points.values[lane]).abs() < 0.15 * way);
        if same.len() >= 3 && same.len() as f32 >= SAME_POINTS * points.solid.len() as f32 {
            return false;
        }
        let aside = rig.colours(sample, &Nudge::new(pose, 0.0, |_| way));
        let [along, across] = [&ahead.colours, &aside].map(|run| run.change(&still.colours));
        let changed = LaneSet::of(|lane| along[lane].max(across[lane]) > FAINTEST);
        let total: f32 =
            changed.iter().map(|lane| along[lane] / (along[lane] + across[lane])).sum();
        total > STEADY * changed.len() as f32
    }))
}

/// Whether a `p += step` goes on from its own result, round after round.
fn accumulates(flow: &Flow, step: ExprId) -> bool {
    let ExprKind::Assign { target, .. } = flow[step].kind else { return false };
    let start =
        Path::round(flow, target).and_then(|point| flow.reaching_definition(&point, target));
    let round = flow.loops_repeating(step).next();
    round
        .is_some_and(|round| start.is_none_or(|start| !flow.is_repeated_by(start.statement, round)))
}

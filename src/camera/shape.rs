//! Pictures that are not one view through one window: panoramas, split screens and stereo pairs.

use glam::{Vec2, Vec3};

use super::candidate::Proposer;
use super::clue::Kind;
use super::miss::Miss;
use super::search::Found;
use super::survey::{Survey, Trail};
use crate::flow::Flow;
use crate::interpret::{LaneSet, PerLane, TooLarge, shared_value};
use crate::observe::{Fan, Pass, Pose, Rays, Rig, Sample};

/// What is odd about a camera that passed its trial, if anything.
pub fn of_camera(pass: Pass, proposer: &Proposer, found: &Found) -> Option<Miss> {
    let (evidence, clue) = (&found.evidence, found.candidate.clue);
    let shot = &evidence.shot;
    if looks_backward(shot.rays.lanes, &shot.rays.directions, evidence.pose.forward) {
        return Some(Miss::Panorama(clue));
    }
    let lanes = shot.rays.with_origin;
    let eye = shared_value(&shot.rays.origins, lanes)?;
    let same_step = proposer.survey.trails.iter().filter(|trail| trail.expr == clue);
    let steps = same_step
        .filter_map(|trail| proposer.survey.pairing(pass.flow, trail))
        .filter(|other| other.kind == Kind::Step);
    let mut eyes = steps.filter_map(|other| other.trail.looks[0].shared(other.origin?.index));
    // The survey and the shot may be of different moments, between which the camera has moved.
    let first = eyes.next().unwrap_or(eye);
    let last = shared_value(&shot.followed.origins, lanes);
    let mut gaps = eyes.map(|other| other - first).chain(last.map(|last| last - eye));
    let is_other_eye = |gap: Vec3| {
        (6e-3..0.2).contains(&(gap.length() / evidence.depth))
            && gap.normalize().dot(evidence.pose.right).abs() > 0.999
    };
    gaps.any(is_other_eye).then_some(Miss::Stereo(clue))
}

/// Whether a camera's picture is mirrored or repeated across the screen.
pub fn is_folded(sample: &Sample, rays: &Rays) -> bool {
    let turns_back = |lane: usize| {
        let [a, b, c] = [0, 1, 2].map(|next| rays.directions[lane + next].normalize_or_zero());
        (b - a).dot(c - b) < 0.0
    };
    let threes =
        LaneSet::of(|lane| lane % 8 < 6 && (lane..lane + 3).all(|lane| rays.lanes.contains(lane)));
    threes.filter(turns_back).len() >= 4 && Pose::fit(&sample.places(), rays).is_none()
}

/// Whether two cameras share the screen between them.
pub fn of_rivals(pass: Pass, cameras: &[Found]) -> Result<Option<Miss>, TooLarge> {
    let lanes = |found: &Found| {
        Ok(Rig::new(pass, found.candidate.sites.clone())?
            .shoot(&cameras[0].evidence.sample, None)
            .rays
            .lanes)
    };
    let apart = lanes(&cameras[0])?.and(lanes(&cameras[1])?).is_empty();
    Ok(apart.then_some(Miss::SplitScreen(cameras[0].candidate.clue)))
}

/// Why rays that are stepped along do not fit one camera, where that can be told.
pub fn of_unfitted_rays(flow: &Flow, survey: &Survey) -> Option<Miss> {
    let products = survey
        .trails
        .iter()
        .filter(|trail| flow.scaled_vector(trail.expr).is_some() && trail.looks.len() > 1);
    products.take(8).find_map(|trail| of_trail(survey, trail))
}

fn of_trail(survey: &Survey, trail: &Trail) -> Option<Miss> {
    let (lanes, vectors, places) =
        (trail.looks[0].lanes, &trail.looks[0].vectors[0], &survey.places);
    let part = |within: &dyn Fn(Vec2) -> bool| {
        Fan::fit(places, lanes.filter(|lane| within(places[lane])), vectors)
    };
    if let Some(middle) = part(&|place| place.abs().max_element() < 0.55)
        && looks_backward(lanes, vectors, middle.at(Vec2::ZERO))
    {
        return Some(Miss::Panorama(trail.expr));
    }
    if part(&|_| true).is_some() {
        return None;
    }
    for axis in [Vec2::X, Vec2::Y] {
        if let (Some(first), Some(second)) =
            (part(&|place| place.dot(axis) < 0.0), part(&|place| place.dot(axis) > 0.0))
        {
            let alike = [0.3, 0.7]
                .iter()
                .all(|&at| first.at((at - 1.0) * axis).dot(second.at(at * axis)) > 0.99)
                && axis.x > 0.0;
            return Some(if alike {
                Miss::Stereo(trail.expr)
            } else {
                Miss::SplitScreen(trail.expr)
            });
        }
    }
    part(&|place| place.max_element() < 0.0)
        .and(part(&|place| place.min_element() > 0.0))
        .map(|_| Miss::SplitScreen(trail.expr))
}

/// Behind the eye a sideways offset works the wrong way round.
fn looks_backward(lanes: LaneSet, directions: &PerLane<Vec3>, forward: Vec3) -> bool {
    5 * lanes.filter(|lane| directions[lane].normalize_or_zero().dot(forward) < -0.2).len()
        > lanes.len()
}

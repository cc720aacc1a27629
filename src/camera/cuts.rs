//! Cameras that only run at other times, with the mouse down, or in branches that were never seen.

use glam::Vec2;

use super::candidate::{Candidate, Proposer, extend};
use super::hint::Hints;
use super::kin::moves_once;
use super::lineage::{Follow, Link, lineage};
use super::placement::where_finished;
use super::search::{Found, search};
use super::survey::{Scope, Survey};
use crate::Clip;
use crate::flow::Flow;
use crate::front::ir::{ExprId, ExprKind};
use crate::interpret::{Tap, TooLarge, Uniforms};
use crate::observe::{Part, Pass, Rig, Sample, Site};

/// Seconds after the clip's start at which to look for cuts, besides the clip's own moments.
const LATER: [f32; 6] = [37.3, 48.1, 61.7, 83.9, 127.1, 211.3];

/// A camera that may be passed over is looked for this often through the clip.
const SCANNED_MOMENTS: usize = 60;

/// Besides the usual one. A shader may draw its thumbnail another way.
const CANVASES: [Vec2; 2] = [Vec2::new(256.0, 144.0), Vec2::new(1920.0, 1080.0)];

/// How many searches may find a camera, and how many may fail to.
const MAX_CUTS: usize = 16;
const MAX_FAILURES: usize = 4;

/// A title card or a fade lasts about this many seconds, and is searched only once.
const PAUSE: f32 = 2.0;

/// Adds the sites of this pass's other cameras over time.
pub fn add_cuts(pass: Pass, found: &mut Found, clip: Clip, hints: &Hints) -> Result<(), TooLarge> {
    let mut rig = Rig::new(pass, found.candidate.sites.clone())?;
    let (mut cuts, mut failures) = (0, Vec::new());
    for sample in occasions(pass.flow, found, clip) {
        let is_in_pause = failures.iter().any(|failed: &Uniforms| {
            (failed.time - sample.uniforms.time).abs() < PAUSE
                && (failed.mouse, failed.resolution)
                    == (sample.uniforms.mouse, sample.uniforms.resolution)
        });
        if cuts == MAX_CUTS || failures.len() == MAX_FAILURES {
            break;
        } else if is_in_pause || !found.is_absent_from(&rig.rays(&sample, None)) {
            continue;
        }
        let is_sound = |cut: &Found| {
            cut.evidence.settles_it() || cut.evidence.traces && cut.evidence.retraces()
        };
        if let Some(cut) = search(pass, &sample.grids(0..4), hints).ok().filter(is_sound)
            && is_undisturbed_by(pass, &cut, found)?
            && is_undisturbed_by(pass, found, &cut)?
        {
            cuts += 1;
            found.keep_length |= cut.keep_length;
            extend(&mut found.candidate.sites, cut.candidate.sites);
            rig = Rig::new(pass, found.candidate.sites.clone())?;
        } else {
            failures.push(sample.uniforms);
        }
    }
    add_unseen_branches(pass, found, hints)
}

/// Where another camera may be running, from the likeliest.
fn occasions(flow: &Flow, found: &Found, clip: Clip) -> Vec<Sample> {
    let seen = &found.evidence.sample;
    let mut samples = found.absences.clone();
    samples.push(seen.clone().with_mouse_down());
    samples.extend(LATER.map(|time| Sample::new(clip.start + time, 0)));
    if found.candidate.sites.iter().any(|site| flow.may_be_passed_over(site.place.statement(flow)))
    {
        let time =
            |index: usize| clip.start + clip.duration * index as f32 / SCANNED_MOMENTS as f32;
        samples.extend((0..SCANNED_MOMENTS).map(|index| Sample::new(time(index), 0)));
        samples.extend(CANVASES.map(|canvas| seen.on_canvas(canvas)));
    }
    samples
}

/// Whether a camera's ray is still moved once with another's sites added. They may be the same ray,
/// taken at another place.
fn is_undisturbed_by(pass: Pass, camera: &Found, other: &Found) -> Result<bool, TooLarge> {
    let mut all = camera.candidate.sites.clone();
    extend(&mut all, other.candidate.sites.iter().cloned());
    moves_once(pass, &camera.evidence, &camera.candidate.sites, &all)
}

/// Where an `if` passes the ray to a function in one branch, and another branch that never ran
/// calls the same function, that call's arguments are a camera too.
fn add_unseen_branches(pass: Pass, found: &mut Found, hints: &Hints) -> Result<(), TooLarge> {
    let (flow, candidate) = (pass.flow, found.candidate.clone());
    let (Some(direction), Some(root)) = (candidate.direction.first(), candidate.direction.last())
    else {
        return Ok(());
    };
    let depth = root.calls.len();
    let Some(&call) = direction.calls.get(depth) else { return Ok(()) };
    let ExprKind::Call(callee, _) = flow[call].kind else { return Ok(()) };
    let alternatives: Vec<ExprId> = flow
        .callers(callee)
        .iter()
        .copied()
        .filter(|&other| flow.exclude_each_other(call, other))
        .collect();
    if alternatives.is_empty() {
        return Ok(());
    }
    let survey = Survey::take(pass, &found.evidence.sample, Scope::Pairings, &[], None)?;
    let proposer = Proposer { flow, survey: &survey, hints };
    for other in alternatives
        .into_iter()
        .filter(|other| !survey.trails.iter().any(|trail| trail.calls.contains(other)))
    {
        let mut sites = sites_through(&proposer, &candidate, depth, other);
        let is_converted = sites.iter().any(|site| {
            site.part == Part::Direction
                && found.candidate.sites.iter().any(|known| known.place == site.place)
        });
        // Any other origin may be made from one that has moved.
        let is_written_out =
            |site: &Site| matches!(site.place, Tap::Value(value) if flow.is_fixed_in_frame(value));
        sites.retain(|site| !is_converted || is_written_out(site));
        extend(&mut found.candidate.sites, sites);
    }
    Ok(())
}

/// The candidate's sites, had the call at this depth been `other`.
fn sites_through(
    proposer: &Proposer,
    candidate: &Candidate,
    depth: usize,
    other: ExprId,
) -> Vec<Site> {
    let flow = proposer.flow;
    let retrace = |first: &Link, is_direction| {
        let mut calls = first.calls.clone();
        *calls.get_mut(depth)? = other;
        Some(lineage(
            flow,
            first.at,
            &calls,
            first.negated,
            Follow { is_direction, ..Follow::COPIES },
        ))
    };
    let direction = retrace(&candidate.direction[0], true).and_then(|mut links| links.pop());
    let origin = candidate.origin.first().and_then(|first| retrace(first, false));
    let (Some(direction), Some(origin)) = (direction, origin) else { return Vec::new() };
    let mut sites = direction.sites(Part::Direction, where_finished(flow, &direction));
    let origins = sites
        .first()
        .map(|aimed| proposer.origin_sites(&origin, &direction, &aimed.place))
        .unwrap_or_default();
    sites.extend(origins);
    sites
}

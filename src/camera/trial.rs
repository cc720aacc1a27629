//! Tests a candidate by reprojection.
//!
//! Moving the eye sideways changes what each pixel sees. If the sites really are the camera's,
//! turning each ray back onto the point that it hit undoes that change. A shadow ray, a sky ray, or
//! an origin with the wrong sign all fail this, and so does a flat picture.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use super::evidence::Evidence;
use super::vote::{self, Ballot, CONVINCING, Tally};
use crate::interpret::{LANES, LaneSet};
use crate::observe::{
    Affine, DepthSource, FEW, Nudge, Part, Pose, Rays, Rig, Sample, Shot, median,
};

/// How far the trial moves the picture, as a share of its width.
const MOVE: f32 = 0.03;

/// The same for a second try. Among close walls, a long move hides the very point that was hit.
const SHORT_MOVE: f32 = 0.004;

/// Fewer pixels than this agree by chance.
const MIN_VOTES: usize = 4;

/// Why a candidate is not the camera, from the least to the most promising.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Failure {
    NotACamera,
    NoEffect,
    NoParallax,
    Partial,
    MovesOthers,
    Steers,
    Disagrees(f32),
}

pub fn run_trial(rig: &mut Rig, samples: &[Sample]) -> Result<Evidence, Failure> {
    let verdict = trial_by(MOVE, rig, samples);
    match &verdict {
        // The eye may have moved into a wall, and left only a guess at the depth.
        Ok(long)
            if matches!(long.source, DepthSource::Around(_))
                && long.agreement > CONVINCING / 2.0 =>
        {
            let is_sure = |short: &Evidence| short.retraces() && short.agreement >= CONVINCING;
            trial_by(SHORT_MOVE, rig, samples).ok().filter(is_sure).map_or(verdict, Ok)
        }
        Ok(evidence) if evidence.agreement > CONVINCING / 2.0 || evidence.retraces() => verdict,
        Ok(long) => match trial_by(SHORT_MOVE, rig, samples) {
            // Over a short move, a guess at the depth fits by luck.
            Ok(short) if matches!(short.source, DepthSource::Around(_)) => verdict,
            Ok(short) if short.agreement > long.agreement => Ok(short),
            _ => verdict,
        },
        Err(Failure::Disagrees(_)) => trial_by(SHORT_MOVE, rig, samples)
            .map(|evidence| Evidence { fragile: true, ..evidence })
            .or(verdict),
        Err(_) => verdict,
    }
}

/// Whether a trial that starts with this sample is likely to rest on surfaces.
pub fn promises_surfaces(rig: &mut Rig, sample: &Sample) -> bool {
    let shot = rig.shoot(sample, None);
    Pose::fit(&sample.places(), &shot.rays)
        .is_some_and(|pose| vote::finds_surfaces(rig, sample, &shot, &pose, pose.slope_for(MOVE)))
}

/// For a ray that has nothing but parallax in its favour: whether its depths also foretell a move
/// upward. They were fitted to a move sideways, and could hardly fail there.
pub fn upward_agreement(rig: &mut Rig, evidence: &Evidence) -> Option<f32> {
    let Evidence { pose, source, traces, .. } = evidence;
    (!traces && matches!(source, DepthSource::Parallax { .. })).then(|| {
        vote::upward(rig, evidence.closest_sample(), pose, *source, pose.slope_for(SHORT_MOVE))
    })
}

/// Uses further samples only while too few pixels have had a say.
fn trial_by(share: f32, rig: &mut Rig, samples: &[Sample]) -> Result<Evidence, Failure> {
    // A sample that misses a small subject falls back on estimates, and must not outvote the rest.
    let mut counts: [Count; 2] = Default::default();
    let mut failure = Failure::NotACamera;
    let mut pixels = 0;
    for sample in samples {
        let is_first = pixels == 0;
        pixels += LANES;
        match try_sample(rig, sample, share, is_first) {
            Ok((tally, evidence)) => {
                counts[usize::from(evidence.source.is_solid())].add(tally, evidence)
            }
            Err(Failure::NotACamera) if is_first => break,
            Err(Failure::Steers) => return Err(Failure::Steers),
            Err(reason) if reason > failure => failure = reason,
            Err(_) => {}
        }
        let is_enough =
            counts.iter().any(|count| count.total.moved >= 8 || count.total.witnesses >= 40);
        let is_idle = counts.iter().all(|count| count.total.witnesses == 0);
        if is_enough || pixels > 2 * LANES && is_idle {
            break;
        }
    }
    let [estimated, solid] = counts;
    let trusts_points =
        solid.total.moved >= estimated.total.moved.min(MIN_VOTES) && solid.best.is_some();
    let Count { total, best } = if trusts_points
        && (solid.total.agreement() >= estimated.total.agreement()
            || solid.total.moved >= estimated.total.moved)
    {
        solid
    } else {
        estimated
    };
    conclude(rig, total, share == SHORT_MOVE, Evidence { pixels, ..best.ok_or(failure)? })
}

/// The votes of several samples, and the evidence of the one with the most.
#[derive(Default)]
struct Count {
    total: Tally,
    best: Option<Evidence>,
}

impl Count {
    fn add(&mut self, tally: Tally, evidence: Evidence) {
        self.total.add(tally);
        if self.best.as_ref().is_none_or(|best| tally.witnesses > best.witnesses) {
            self.best = Some(Evidence { witnesses: tally.witnesses, ..evidence });
        }
    }
}

fn try_sample(
    rig: &mut Rig,
    sample: &Sample,
    share: f32,
    may_reverse: bool,
) -> Result<(Tally, Evidence), Failure> {
    let mut shot = rig.shoot(sample, None);
    if may_reverse && points_backward(&shot) {
        rig.sites
            .iter_mut()
            .filter(|site| site.part == Part::Direction)
            .for_each(|site| site.reversed = !site.reversed);
        shot = rig.shoot(sample, None);
    }
    let pose = Pose::fit(&sample.places(), &shot.rays)
        .filter(|_| is_independent_of_scene(&shot.rays, sample))
        .ok_or(Failure::NotACamera)?;
    rig.keep_length = shot.rays.have_even_length();
    let slope = pose.slope_for(share);
    let wide = vote::hold(rig, sample, &shot, &pose, slope).ok_or(Failure::NoParallax)?;
    if wide.steers {
        return Err(Failure::Steers);
    }
    // Depths that are only estimated need more pixels than points do.
    let is_doubtful =
        wide.marches && !wide.source.is_solid() && wide.tally.agreement() < CONVINCING / 2.0;
    let few = if is_doubtful { 3 * FEW } else { FEW };
    let closer = sample.closer_to(wide.tally.subject, few).map(|(closer, _)| closer);
    let ballot = closer.as_ref().and_then(|closer| {
        let shot = rig.shoot(closer, None);
        vote::hold(rig, closer, &shot, &pose, slope)
    });
    let traces = wide.traces || ballot.is_some_and(|closer| closer.traces);
    let Ballot { tally, source, depth, marches, .. } =
        ballot.filter(|closer| closer.tally.moved > wide.tally.moved).unwrap_or(wide);
    let (sample, shot) = (sample.clone(), Rc::new(shot));
    let evidence = Evidence {
        agreement: 0.0,
        retraced: None,
        witnesses: 0,
        pixels: 0,
        reach: wide.tally.moved as f32 / LANES as f32,
        source,
        pose,
        depth,
        traces,
        marches,
        fragile: false,
        noisy: false,
        sample,
        closer,
        shot,
    };
    Ok((tally, evidence))
}

fn conclude(
    rig: &mut Rig,
    tally: Tally,
    is_short: bool,
    evidence: Evidence,
) -> Result<Evidence, Failure> {
    let retraced = (tally.hits >= 4).then(|| tally.retraced as f32 / tally.hits as f32);
    let mut evidence =
        Evidence { agreement: tally.agreement(), retraced, witnesses: tally.witnesses, ..evidence };
    if tally.moved < MIN_VOTES {
        return Err(if tally.witnesses == 0 { Failure::NoEffect } else { Failure::NoParallax });
    }
    if tally.wanderers >= MIN_VOTES {
        return Err(Failure::MovesOthers);
    }
    evidence.noisy = evidence.agreement < CONVINCING && is_noisy(rig, &evidence);
    // Mirrors, glass and noise spoil the agreement of colours, but not that of the geometry.
    let needed = match (evidence.traces, evidence.retraces()) {
        _ if tally.witnesses < 6 => 0.45,
        (true, true) if retraced > Some(0.75) => -0.7,
        (true, true) => -0.1,
        (true, false) if retraced.is_none() && evidence.noisy && evidence.source.is_solid() => -0.1,
        // Noise agrees by chance, and here nothing else speaks for the ray.
        (_, false) if evidence.noisy => CONVINCING,
        // A march that glows on through its surfaces ends anywhere, and finds only some again.
        (true, false) if is_short && retraced > Some(0.3) => 0.3,
        // A volume has no points to find again, but these were lost.
        (true, false) if retraced.is_some() => 0.4,
        (true, false) if evidence.marches => 0.2,
        _ => 0.35,
    };
    if evidence.agreement <= needed {
        return Err(Failure::Disagrees(evidence.agreement));
    }
    if evidence.traces || has_plain_origin(&evidence) && slides_whole_picture(rig, &evidence) {
        Ok(evidence)
    } else {
        Err(Failure::Partial)
    }
}

/// Whether the shader travels against the direction, as in `p = o - d * t` with `t` out of sight.
fn points_backward(shot: &Shot) -> bool {
    let mut tracks = shot.points.probing(&shot.followed);
    let Some(track) = tracks.clone().find(|track| track.is_march()).or_else(|| tracks.next())
    else {
        return false;
    };
    // A miss is often marked by one negative distance, which does not count.
    let mut behind: Vec<f32> = track
        .lanes
        .iter()
        .map(|lane| track.last[lane])
        .filter(|&distance| distance < 0.0)
        .collect();
    let ahead = track.lanes.len() - behind.len();
    behind.sort_by(f32::total_cmp);
    behind.dedup_by(|a, b| (*a / *b - 1.0).abs() < 1e-3);
    ahead <= track.lanes.len() / 16 && (behind.len() > 3 || track.is_march())
}

fn is_noisy(rig: &mut Rig, evidence: &Evidence) -> bool {
    let mut turned = |share| {
        rig.colours(
            &evidence.sample,
            &Nudge::new(&evidence.pose, evidence.pose.slope_for(share), |_| 0.0),
        )
    };
    let ([slightly, well], still) = ([0.02 * MOVE, MOVE].map(&mut turned), &evidence.shot.colours);
    slightly.total_change(still, LaneSet::ALL) > 0.4 * well.total_change(still, LaneSet::ALL)
}

/// Whether the origin is one point or a screen, rather than something that the shader worked out.
fn has_plain_origin(evidence: &Evidence) -> bool {
    let rays = &evidence.shot.rays;
    let model = Affine::fit(&evidence.sample.places(), rays.lanes, |lane| rays.origins[lane]);
    model.is_some_and(|model| model.is_sheet() || model.residual < 0.004 * evidence.depth)
}

/// Whether turning the ray does what looking at another pixel does, and the origin moves a fair part
/// of that. A light's direction or one object's centre can pass the reprojection, but not this.
fn slides_whole_picture(rig: &mut Rig, evidence: &Evidence) -> bool {
    let (sample, pose, places) = (&evidence.sample, &evidence.pose, evidence.sample.places());
    let slope = pose.slope_for(MOVE);
    let still = Nudge::new(pose, 0.0, |_| 0.0);
    let step = Vec2::X * slope * evidence.depth / pose.half_size_at(evidence.depth).x;
    let [here, beside] = [sample.clone(), sample.at(|lane| places[lane] - step)]
        .map(|sample| rig.colours(&sample, &still));
    let turned = rig.colours(sample, &Nudge::new(pose, slope, |_| 0.0));
    let change = turned.change(&here);
    let turning = LaneSet::of(|lane| change[lane] > vote::VISIBLE).len() as f32 / LANES as f32;
    evidence.reach > 0.2 * turning
        && turned.total_change(&beside, LaneSet::ALL)
            < 0.75 * here.total_change(&beside, LaneSet::ALL)
}

/// Seen from zero, hit points fan out just as directions do, but their lengths are the scene's.
fn is_independent_of_scene(rays: &Rays, sample: &Sample) -> bool {
    let (places, length) = (sample.places(), |lane: usize| rays.directions[lane].length());
    let typical = median(rays.lanes.iter().map(length)).unwrap_or(1.0);
    let is_ruled = |model: Affine| model.residual < 0.12 * typical;
    let is_level = |model: &Affine| {
        model.matrix.y_axis.normalize_or_zero().dot(model.matrix.z_axis.normalize_or_zero()).abs()
            < 0.85
    };
    // One vector added to unit directions makes their lengths rise evenly across the screen.
    let is_tilted = |lengths: Affine| {
        lengths.residual < 0.05 * typical
            && (lengths.matrix.x_axis + lengths.matrix.y_axis).abs().x < 0.3 * typical
    };
    rays.have_even_length()
        || Affine::fit(&places, rays.lanes, |lane| Vec3::X * length(lane)).is_some_and(is_tilted)
        || Affine::fit(&places, rays.lanes, |lane| rays.directions[lane])
            .filter(is_level)
            .is_some_and(is_ruled)
}

//! How far away each pixel's content is.
//!
//! Most shaders compute the point that a ray hits, and it only has to be picked out. Volumes have
//! no such point, so there depth comes from parallax: moving the eye changes a colour as much as
//! turning the ray does, in the ratio of the depth.

use super::hooks::Nudge;
use super::points::Track;
use super::pose::Pose;
use super::rig::{Rig, Shot};
use super::sample::Sample;
use crate::interpret::{LANES, LaneSet, PerLane};

/// Beyond these, a distance is a marker for a miss, or what is left of a division by zero.
const PLAUSIBLE: std::ops::Range<f32> = 1e-8..1e9;

/// Smaller changes of colour are rounding.
pub const FAINTEST: f32 = 2e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DepthSource {
    /// The last point on the ray that the shader computes.
    LastPoint,
    /// Where the first march along the ray ends, or the last point of a ray that is not marched.
    FirstMarch,
    /// The nearest point, for tracers that try each object in turn.
    NearestPoint,
    /// Where the first march slows down most, as it does beside what glows.
    Slowest,
    /// All along the first march, for a volume too fine-grained for parallax.
    WholeMarch,
    /// `guess` is a depth at which to start looking, and `reach` a share of the view's width.
    Parallax { guess: f32, reach: f32 },
    /// Everything lies near this share of the first march's length, which is all that could be told.
    Around(f32),
}

impl DepthSource {
    /// Whether it finds surfaces, rather than depths within a volume.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::LastPoint | Self::FirstMarch | Self::NearestPoint)
    }
}

#[derive(Clone)]
pub struct Depths {
    /// Along the forward axis. Infinite for sky, and where nothing is known.
    pub values: PerLane<f32>,
    /// The lanes whose ray came to rest on something.
    pub solid: LaneSet,
}

impl Depths {
    pub fn finite(&self) -> LaneSet {
        LaneSet::of(|lane| self.values[lane].is_finite())
    }

    /// The solid lanes, or failing that the finite ones.
    pub fn telling(&self) -> LaneSet {
        if self.solid.is_empty() { self.finite() } else { self.solid }
    }

    pub fn typical(&self) -> Option<f32> {
        median(self.telling().iter().map(|lane| self.values[lane]))
    }

    /// The depths in a shot of `sample`.
    pub fn measure(
        source: DepthSource,
        rig: &mut Rig,
        sample: &Sample,
        shot: &Shot,
        pose: &Pose,
    ) -> Self {
        match source {
            DepthSource::Parallax { guess, reach } => {
                Self::from_parallax(rig, sample, shot, pose, guess, reach)
            }
            DepthSource::Around(share) => {
                let march = Self::from_points(DepthSource::FirstMarch, shot, pose).typical();
                let depth = share * march.unwrap_or(f32::INFINITY);
                Self {
                    values: std::array::from_fn(|lane| depth * (0.8 + 0.5 * scatter(lane))),
                    solid: LaneSet(0),
                }
            }
            _ => Self::from_points(source, shot, pose),
        }
    }

    /// Picks the depths out of a shot's points. Sources that do not use points give none.
    pub fn from_points(source: DepthSource, shot: &Shot, pose: &Pose) -> Self {
        let tracks = shot.points.probing(&shot.followed);
        let march = tracks.clone().find(|track| track.is_march());
        let distance = |lane: usize| {
            let seen = || tracks.clone().filter(|track| track.lanes.contains(lane));
            let latest = || seen().max_by_key(|track| track.seen_at[lane]);
            match source {
                DepthSource::LastPoint => latest().map(|track| track.last[lane]),
                DepthSource::FirstMarch => seen()
                    .find(|track| track.is_march())
                    .or_else(latest)
                    .map(|track| track.last[lane]),
                DepthSource::NearestPoint => {
                    let ends = seen().map(|track| {
                        if track.visits > 24 { track.last[lane] } else { track.nearest[lane] }
                    });
                    ends.filter(|&end| end > 0.0).min_by(f32::total_cmp)
                }
                DepthSource::Slowest => {
                    let (distance, stride) = seen().find(|track| track.is_march())?.slowest[lane];
                    (stride < 0.5 * distance).then_some(distance)
                }
                DepthSource::WholeMarch => seen().find(|track| track.is_march()).map(|track| {
                    let share = 0.1 + 0.8 * scatter(lane);
                    track.nearest[lane] + share * (track.last[lane] - track.nearest[lane])
                }),
                DepthSource::Parallax { .. } | DepthSource::Around(_) => None,
            }
        };
        let distances: PerLane<f32> = std::array::from_fn(|lane| {
            distance(lane).filter(|&d| d > 0.0).unwrap_or(f32::INFINITY)
        });
        let rays = &shot.followed;
        let depth = |lane: usize| {
            pose.depth_of(rays.origins[lane] + rays.directions[lane] * distances[lane])
        };
        let values = std::array::from_fn(|lane| {
            Some(depth(lane)).filter(|z| PLAUSIBLE.contains(z)).unwrap_or(f32::INFINITY)
        });
        let reached = LaneSet::of(|lane| values[lane].is_finite());
        let solid = if !source.is_solid() { reached } else { at_rest(reached, &distances, march) };
        Self { values, solid }
    }

    /// Measures by parallax, adjusting `guess` until the eye moves a useful amount.
    fn from_parallax(
        rig: &mut Rig,
        sample: &Sample,
        shot: &Shot,
        pose: &Pose,
        mut guess: f32,
        reach: f32,
    ) -> Self {
        let slope = pose.slope_for(reach);
        let turned = rig.colours(sample, &Nudge::new(pose, slope, |_| 0.0));
        let turn = turned.change(&shot.colours);
        let detailed = shot.rays.lanes.filter(|lane| turn[lane] > FAINTEST);
        let mut depths = Self { values: [f32::INFINITY; LANES], solid: LaneSet(0) };
        for _ in 0..if detailed.is_empty() { 0 } else { 4 } {
            let moved = rig.colours(sample, &Nudge::new(pose, 0.0, |_| -slope * guess));
            let slide = moved.change(&shot.colours);
            let stirred = detailed.filter(|lane| slide[lane] > 0.0);
            let ratio = median(stirred.iter().map(|lane| slide[lane] / turn[lane])).unwrap_or(0.0);
            let usable = (0.15..4.0).contains(&ratio);
            for lane in if usable { stirred } else { LaneSet(0) }.iter() {
                let [turn, slide] =
                    [&turned, &moved].map(|run| run.values[lane] - shot.colours.values[lane]);
                let nearness = turn.dot(slide) / turn.length_squared();
                if nearness > 0.005 {
                    depths.values[lane] = guess / nearness;
                }
            }
            if usable {
                break;
            }
            guess /= ratio.clamp(1e-3, 1e3);
        }
        depths.solid = depths.finite();
        depths
    }
}

/// Leaves out the rays that a march abandoned in mid-stride, and those that share the far limit.
fn at_rest(lanes: LaneSet, distances: &PerLane<f32>, march: Option<&Track>) -> LaneSet {
    let farthest = lanes.iter().map(|lane| distances[lane]).fold(0.0, f32::max);
    let closest = lanes.iter().map(|lane| distances[lane]).fold(f32::MAX, f32::min);
    // Far beyond the scene, `point - centre` passes for a point too, and blurs the limit.
    let limit = if farthest > 10.0 * closest { 0.97 } else { 0.9995 } * farthest;
    let at_limit = lanes.filter(|lane| distances[lane] > limit);
    let lanes = if at_limit.len() > 2 { lanes.without(at_limit) } else { lanes };
    let is_long =
        |march: &&Track| march.visits > 8 || 10 * march.runaways().len() > 9 * march.lanes.len();
    let Some(march) = march.filter(is_long) else { return lanes };
    let settled = lanes.filter(|lane| {
        let stride = (march.last[lane] - march.previous[lane]).abs();
        let at_once = march.previous[lane] == 0.0;
        !march.lanes.contains(lane)
            || at_once
            || stride
                < (0.15 * closest)
                    .clamp(0.004 * march.last[lane].abs(), 0.06 * march.last[lane].abs())
    });
    let reach =
        settled.iter().map(|lane| distances[lane]).reduce(f32::max).unwrap_or(0.3 * farthest);
    let within = lanes.filter(|lane| distances[lane] < reach.min(0.5 * farthest));
    // A ray that has left the march behind may yet be given a point on a floor.
    let ran_off = march.runaways().filter(|lane| distances[lane] == march.last[lane]);
    settled.or(within.without(ran_off))
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// From 0 to 1, evenly over the lanes and with no pattern on the screen.
fn scatter(lane: usize) -> f32 {
    (lane as f32 * 0.618_034).fract()
}

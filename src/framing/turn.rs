//! A small turn of the camera shows where there is detail, and how deep that detail seems to lie.
//!
//! A ray may stop far behind what it shows, in fog, glass or a glow, or a long way short of the sky.
//! Moving the eye changes a colour as much as turning the ray does, in the ratio of the true depth.

use crate::camera::Evidence;
use crate::interpret::LaneSet;
use crate::observe::{DepthSource, Depths, Nudge, Pose, Rig, Sample, Shot};

/// As a share of the view's width.
const TURN: f32 = 0.03;

/// Fainter changes of colour tell no depth.
const FAINTEST: f32 = 0.005;

/// The assumed depth over the true one. Less is sky, and more is noise.
const NEARNESS: std::ops::Range<f32> = 0.05..4.0;

/// What a ray that missed shows lies at least this many times as deep as the subject.
const BEHIND_SUBJECT: f32 = 1.15;

pub struct Turn {
    pub shot: Shot,
    /// The typical depth of what was hit.
    pub subject: f32,
    misses: LaneSet,
    nudge: Nudge,
}

impl Turn {
    pub fn take(rig: &mut Rig, sample: &Sample, pose: &Pose, depths: &Depths) -> Self {
        let (slope, subject) = (pose.slope_for(TURN), depths.typical().unwrap_or(0.0));
        let misses =
            LaneSet::ALL.without(depths.solid).filter(|lane| depths.values[lane] > 1.5 * subject);
        // Rays that miss turn about the subject, so that its glow is not taken for detail in the sky.
        let nudge =
            Nudge::new(
                pose,
                slope,
                |lane| if misses.contains(lane) { slope * subject } else { 0.0 },
            );
        Self { shot: rig.shoot(sample, Some(&nudge)), subject, misses, nudge }
    }

    /// Replaces the depths of the points that do not explain their pixels' colours.
    pub fn correct(
        &self,
        depths: &mut Depths,
        rig: &mut Rig,
        sample: &Sample,
        still: &Shot,
        evidence: &Evidence,
    ) {
        let change = self.shot.colours.change(&still.colours);
        let sure = if evidence.sees_past_points() { LaneSet(0) } else { depths.solid };
        let doubtful = still.rays.lanes.without(sure).filter(|lane| change[lane] > FAINTEST);
        let is_guess = matches!(evidence.source, DepthSource::WholeMarch | DepthSource::Around(_));
        if is_guess || doubtful.is_empty() || self.subject == 0.0 {
            return;
        }
        // The second shot changes nothing where a miss is sky, or where a point is right.
        let mut nudge = self.nudge.clone();
        for lane in LaneSet::ALL.iter() {
            if self.misses.contains(lane) {
                nudge.slopes[lane] = 0.0;
            } else {
                nudge.shift[lane] = nudge.slopes[lane] * depths.values[lane];
            }
        }
        let second = rig.colours(sample, &nudge);
        for lane in doubtful.iter() {
            let [first, second] = [&self.shot.colours, &second]
                .map(|run| run.values[lane] - still.colours.values[lane]);
            let (turn, slide, assumed, least) = if self.misses.contains(lane) {
                (first - second, -second, self.subject, BEHIND_SUBJECT * self.subject)
            } else {
                (first, first - second, depths.values[lane], 0.0)
            };
            let nearness = turn.dot(slide) / turn.length_squared();
            if nearness.abs() < NEARNESS.start {
                depths.values[lane] = f32::INFINITY;
            } else if NEARNESS.contains(&nearness) {
                depths.values[lane] = (assumed / nearness).max(least);
            }
        }
    }
}

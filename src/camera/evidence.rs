//! What a trial showed, and how two such showings compare.

use std::rc::Rc;

use super::vote::{self, CONVINCING};
use crate::observe::{DepthSource, Nudge, Pose, Rig, Sample, Shot};

/// What a trial showed of a candidate that may be the camera.
#[derive(Clone)]
pub struct Evidence {
    /// From -1 to 1: how much of the change is undone.
    pub agreement: f32,
    /// The share of the points hit that were hit again, where the shader finds points.
    pub retraced: Option<f32>,
    /// How many pixels changed, and so had a say.
    pub witnesses: usize,
    pub pixels: usize,
    /// The share of the picture that changed when the eye moved.
    pub reach: f32,
    pub source: DepthSource,
    pub pose: Pose,
    pub depth: f32,

    /// Whether the shader was seen to step along these rays, or to find hits on them.
    pub traces: bool,
    pub marches: bool,
    /// Whether the picture only held together over a short move.
    pub fragile: bool,
    /// Whether any move at all changes the colours completely, as in a path tracer's single sample.
    pub noisy: bool,
    pub sample: Sample,
    /// The same moment, gathered round a subject that is small.
    pub closer: Option<Sample>,
    /// What the shader does with `sample` when left alone.
    pub shot: Rc<Shot>,
}

impl Evidence {
    /// The same findings, with a shot of other pixels or of another pass.
    pub fn retaken(&self, rig: &mut Rig, sample: Sample) -> Self {
        Self { shot: Rc::new(rig.shoot(&sample, None)), sample, ..self.clone() }
    }

    /// The sample that shows the subject best.
    pub fn closest_sample(&self) -> &Sample {
        self.closer.as_ref().unwrap_or(&self.sample)
    }

    /// Whether rays that were turned back found the same surfaces.
    pub fn retraces(&self) -> bool {
        self.retraced.is_some_and(|share| share >= vote::RETRACED)
    }

    /// A move of the eye that is long enough to tell what follows it. It turns about a depth short
    /// of the typical one, where a wall would seem not to follow.
    pub fn side_view(&self) -> Nudge {
        let slope = self.pose.slope_for(0.1);
        Nudge::new(&self.pose, slope, |_| 0.83 * slope * self.depth)
    }

    /// Whether the colours come from elsewhere than the points at which the rays stop.
    pub fn sees_past_points(&self) -> bool {
        self.source.is_solid()
            && !self.noisy
            && self.agreement < if self.retraces() { 0.1 } else { 0.9 }
    }

    /// Whether no other candidate need be tried.
    pub fn settles_it(&self) -> bool {
        self.traces && (self.agreement >= CONVINCING || self.noisy && self.retraces())
    }

    /// Whether this should replace an earlier candidate, which covers more of the shader's code.
    pub fn beats(&self, earlier: &Self) -> bool {
        let lead = self.agreement - earlier.agreement;
        let is_doubtful = earlier.agreement < CONVINCING / 2.0;
        let loses_points =
            earlier.retraces() && !self.retraces() && (self.retraced.is_some() || !self.marches);
        let is_better = self.agreement >= CONVINCING && lead >= 0.2 && !loses_points
            || is_doubtful
                && !(self.fragile && earlier.retraces())
                && self.retraces()
                && (lead >= 0.3 || !earlier.retraces() && lead > -0.05);
        // Colours that fit only over a short move count for less than surfaces that are all found.
        let is_firmer = earlier.fragile
            && earlier.agreement < CONVINCING
            && !earlier.retraces()
            && self.retraced > Some(0.9);
        let adds_geometry = !earlier.traces && (earlier.agreement < CONVINCING || lead > -0.2);
        let is_thin = !self.retraces() && self.witnesses < earlier.witnesses / 3;
        self.traces
            && !is_thin
            && (adds_geometry && self.reach > 0.3 * earlier.reach
                || (is_better || is_firmer) && self.reach > 0.6 * earlier.reach)
    }
}

//! Glances through a clip: as few as will do, and more where the scene keeps changing.

use super::depth::{Stereo, Window};
use super::ghosting::bearable_share;
use super::glance::Glance;
use super::track::{Keys, Track};
use crate::camera::Evidence;
use crate::observe::{Rig, Sample};
use crate::{Clip, Options};

/// The moments that are measured at first; fewer if that would take more than `STEPS`.
const MOMENTS: usize = 9;
const STEPS: u64 = 9_000_000;

/// Enough to choose the offsets when the focus is given.
const FEWEST_MOMENTS: usize = 3;

/// With this much agreement in the trial, the depths tell all that the views will show.
const FORETOLD: f32 = 0.8;

/// Otherwise the views themselves are compared, at up to this many moments.
const COMPARED_MOMENTS: usize = 5;

pub struct Film<'a> {
    pub rig: Rig<'a>,
    pub evidence: &'a Evidence,
    clip: Clip,
    /// In order of time.
    pub glances: Vec<Glance>,
    moments: usize,
    /// How many grids of pixels have been used, with or without a glance to show for it.
    grids: usize,
}

impl<'a> Film<'a> {
    pub fn shoot(rig: Rig<'a>, evidence: &'a Evidence, options: &Options) -> Self {
        let mut film = Self {
            rig,
            evidence,
            clip: options.clip,
            glances: Vec::new(),
            moments: FEWEST_MOMENTS,
            grids: 0,
        };
        if options.focus.is_none() {
            film.moments = film.affordable().clamp(FEWEST_MOMENTS, MOMENTS);
        }
        film.take((0..film.moments).map(|index| index as f32));
        film
    }

    fn affordable(&self) -> usize {
        (STEPS / (2 * self.evidence.shot.colours.steps).max(1)) as usize
    }

    fn interval(&self) -> f32 {
        self.clip.duration / self.moments as f32
    }

    /// Takes glances at these multiples of the interval.
    fn take(&mut self, positions: impl Iterator<Item = f32>) {
        for position in positions {
            self.grids += 1;
            // Off the middle of each interval, so as not to fall on a shader's own round times.
            let sample =
                Sample::new(self.clip.start + self.interval() * (position + 0.47), self.grids);
            self.glances.extend(Glance::take(&mut self.rig, &sample, self.evidence));
        }
        self.glances.sort_by(|a, b| a.time().total_cmp(&b.time()));
    }

    /// `None` if there is nothing to be seen in the clip.
    pub fn settle(
        &mut self,
        window: Window,
        focus: Option<f32>,
    ) -> Option<(Stereo, Option<Track>)> {
        let (steady, track) = self.follow_depths(window, focus)?;
        if self.evidence.agreement >= FORETOLD || self.evidence.noisy {
            return Some((steady, track));
        }
        let stereo_at = |time| track.as_ref().map_or(steady, |track| track.at(time, steady));
        let spaced = self.glances.iter().step_by(self.glances.len().div_ceil(COMPARED_MOMENTS));
        let moments = Vec::from_iter(spaced.map(|glance| (glance, stereo_at(glance.time()))));
        let spread = steady.spread * bearable_share(&mut self.rig, &moments, window);
        Some((Stereo { spread, ..steady }, track))
    }

    fn follow_depths(
        &mut self,
        window: Window,
        focus: Option<f32>,
    ) -> Option<(Stereo, Option<Track>)> {
        let mut interval = self.interval();
        let needs_track = |glances: &[Glance], steady| {
            interval > 0.0 && Keys::new(glances, window, focus).need_track(steady)
        };
        let steady = Keys::new(&self.glances, window, focus).steady()?;
        if !needs_track(&self.glances, steady) {
            self.test_clearance(|_| steady);
            let steady = Keys::new(&self.glances, window, focus).steady()?;
            if !needs_track(&self.glances, steady) {
                return Some((steady, None));
            }
        }
        if self.affordable() >= 3 * self.moments {
            self.take(
                (0..self.moments)
                    .flat_map(|index| [-1.0, 1.0].map(|third| index as f32 + third / 3.0)),
            );
            interval /= 3.0;
        }
        let draft = Keys::new(&self.glances, window, focus).track(steady, interval);
        self.test_clearance(|time| draft.at(time, steady));
        Some((steady, Some(Keys::new(&self.glances, window, focus).track(steady, interval))))
    }

    /// Tests every third glance, and the rest if any of those is blocked.
    fn test_clearance(&mut self, stereo_at: impl Fn(f32) -> Stereo) {
        for is_first_round in [true, false] {
            let due = self
                .glances
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| (index % 3 == 1) == is_first_round);
            for (_, glance) in due.filter(|(_, glance)| glance.is_open()) {
                let stereo = stereo_at(glance.time());
                glance.measure_clearance(
                    &mut self.rig,
                    self.evidence,
                    stereo.spread * stereo.focus,
                );
            }
            if self.glances.iter().all(Glance::is_open) {
                return;
            }
        }
    }
}

impl Track {
    /// The key nearest a time.
    fn at(&self, time: f32, steady: Stereo) -> Stereo {
        let key = self.keys
            [(((time - self.start) / self.interval).round() as usize).min(self.keys.len() - 1)];
        Stereo { focus: steady.focus * key.focus, spread: steady.spread * key.spread }
    }
}

//! One framing for the whole clip, or a smooth track where the scene's scale really changes.

use super::depth::{Profile, Stereo, Window};
use super::glance::{Glance, Spot};
use crate::observe::median;

/// With fewer moments than this, changes cannot be told from noise.
const MIN_KEYS: usize = 6;

/// Changes faster than this many seconds are smoothed away, so that the depth does not pump.
const SMOOTHING: f32 = 1.0;

/// Focus and spread over time, as multiples of the steady ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub start: f32,
    pub interval: f32,
    pub keys: Vec<Stereo>,
}

/// The glances of a clip, in order of time, each with its best framing.
pub struct Keys<'a> {
    keys: Vec<Key<'a>>,
    window: Window,
    given_focus: Option<f32>,
}

pub struct Key<'a> {
    pub glance: &'a Glance,
    pub profile: Profile,
    best: Stereo,
}

impl<'a> Keys<'a> {
    pub fn new(glances: &'a [Glance], window: Window, given_focus: Option<f32>) -> Self {
        let key = |glance: &'a Glance| {
            let profile = Profile::of(&glance.spots, window)?;
            let best = profile.stereo(given_focus, &glance.pose, window, glance.clearance);
            (best.spread > 0.0).then_some(Key { glance, profile, best })
        };
        let mut keys: Vec<Key> = glances.iter().filter_map(key).collect();
        // A near wall that fills some moments is a march that stopped at once.
        let is_flat = |key: &Key| key.glance.is_flat() == Some(true);
        let usual = median(keys.iter().filter(|key| !is_flat(key)).map(|key| key.profile.front));
        let is_sound = |key: &Key| {
            key.glance.loss.is_none()
                && (!is_flat(key) || usual.is_some_and(|usual| key.profile.front > usual))
        };
        if 3 * keys.iter().filter(|key| is_sound(key)).count() > keys.len() {
            keys.retain(is_sound);
        }
        Self { keys, window, given_focus }
    }

    /// The moment that is most like the clip as a whole.
    pub fn typical(&self) -> Option<&Key<'a>> {
        let focus = median(self.keys.iter().map(|key| key.profile.front))?;
        self.keys.iter().find(|key| key.profile.front == focus)
    }

    /// The depths of all moments together, which is far steadier than any one's.
    pub fn pooled(&self) -> Option<Profile> {
        let spots: Vec<Spot> =
            self.keys.iter().flat_map(|key| key.glance.spots.iter().copied()).collect();
        Profile::of(&spots, self.window)
    }

    /// The one framing that suits the most moments.
    pub fn steady(&self) -> Option<Stereo> {
        let (pooled, pose) = (self.pooled()?, &self.typical()?.glance.pose);
        let clearance = median(self.keys.iter().map(|key| key.glance.clearance))?;
        let whole = pooled.stereo(self.given_focus, pose, self.window, clearance);
        let usual = Stereo {
            focus: median(self.keys.iter().map(|key| key.best.focus))?,
            spread: median(self.keys.iter().map(|key| key.best.spread))?,
        };
        let shares = (1..=15).map(|step| 1.0 - 0.03 * step as f32);
        let narrower = shares.map(|share| Stereo { spread: whole.spread * share, ..whole });
        [whole, usual].into_iter().chain(narrower).min_by_key(|&stereo| self.misfits(stereo))
    }

    fn misfits(&self, stereo: Stereo) -> usize {
        let suits = |key: &&Key| {
            stereo.suits(
                &key.profile,
                key.best,
                &key.glance.pose,
                self.window,
                key.glance.clearance,
            )
        };
        self.keys.len() - self.keys.iter().filter(suits).count()
    }

    pub fn need_track(&self, steady: Stereo) -> bool {
        self.given_focus.is_none()
            && self.keys.len() >= MIN_KEYS
            && 6 * self.misfits(steady) > self.keys.len()
    }

    pub fn track(&self, steady: Stereo, interval: f32) -> Track {
        let (start, end) =
            (self.keys[0].glance.time(), self.keys[self.keys.len() - 1].glance.time());
        let times = (0..=((end - start) / interval).round() as usize)
            .map(|index| start + index as f32 * interval);
        let mut keys: Vec<Stereo> =
            times.map(|time| self.smoothed(time, SMOOTHING.max(0.6 * interval), steady)).collect();
        // Past the clip nothing is known. A steady drift is held, and anything else settles back.
        if !is_drifting(&keys) {
            keys.push(Stereo { focus: 1.0, spread: 1.0 });
        }
        Track { start, interval, keys }
    }

    /// A geometric mean of the keys near a time, relative to `steady`. Keys of quite another scale
    /// count for little, so that a cut stays a cut.
    fn smoothed(&self, time: f32, reach: f32, steady: Stereo) -> Stereo {
        let apart = |key: &Key| (key.glance.time() - time).abs() / reach;
        let nearest = self.keys.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)));
        let scale = nearest.map_or(steady.focus, |key| key.best.focus);
        let weight = |key: &Key| {
            (1.0 + apart(key).powi(2)).powi(-2) / (1.0 + (key.best.focus / scale).ln().powi(2))
        };
        let total: f32 = self.keys.iter().map(weight).sum();
        let mean = |value: fn(Stereo) -> f32| {
            (self.keys.iter().map(|key| weight(key) * value(key.best).ln()).sum::<f32>() / total)
                .exp()
        };
        let focus = mean(|stereo| stereo.focus);
        // A wall is not smoothed away.
        let clear = nearest.map_or(f32::INFINITY, |key| key.glance.clearance / focus);
        let spread = mean(|stereo| stereo.spread).min(clear);
        Stereo { focus: focus / steady.focus, spread: spread / steady.spread }
    }
}

fn is_drifting(track: &[Stereo]) -> bool {
    let steps = || track.windows(2).map(|pair| (pair[1].focus / pair[0].focus).ln());
    steps().sum::<f32>().abs() > 0.8 * steps().map(f32::abs).sum::<f32>()
}

//! Chooses the focus, and how far apart the eyes stand.
//!
//! Between the outermost views a point at depth z moves by `spread * (z - focus) / half_width(z)`
//! view widths, where the spread is the outermost eye's offset over the focus.

use glam::FloatExt;

use super::glance::{Spot, quantile};
use crate::observe::Pose;

/// In view widths between the outermost views: from the nearest depth to the farthest.
const BUDGET: f32 = 0.3;

/// A few very near or far spots may stretch the budget this far, so that the bulk is not flat.
const STRETCHED_BUDGET: f32 = 0.46;

/// The depth that the bulk of the picture should have.
const BULK: f32 = 0.16;

/// Content in front of the glass is less comfortable than content behind it.
const POP_OUT: f32 = 0.32;

/// At most this share of the picture's depth lies in front of the glass.
const IN_FRONT: f32 = 0.62;

/// The glass cuts the subject this far behind its front, in view widths between the outermost
/// views. Both sides of the glass are sharp, and the outline is then among what is.
const BEHIND_FRONT: f32 = 0.035;

/// In the same units, the depths of a scene that is a mere relief, and of one that is fully round.
const RELIEF: [f32; 2] = [0.03, 0.13];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stereo {
    pub focus: f32,
    pub spread: f32,
}

/// The depths of a picture.
#[derive(Clone, Copy)]
pub struct Profile {
    /// The front of what is near the middle.
    pub front: f32,
    pub extremes: [f32; 2],
    pub bulk: [f32; 2],
}

/// The part of the original picture that a view shows, and the limits to its depth.
#[derive(Clone, Copy)]
pub struct Window {
    /// As a share of the 16:9 width, or of a pane's.
    pub width: f32,
    /// Where its middle lies, from -1 to 1.
    pub middle: f32,
    pub max_spread: f32,
    /// The share of the usual depth that this scene can bear.
    pub budget: f32,
    /// The share of the depths at each end that is ignored, as likely to be mismeasured.
    pub strays: f32,
    /// From 0 to 1: how much of what is seen lies behind the surfaces.
    pub gloss: f32,
}

impl Profile {
    pub fn of(spots: &[Spot], window: Window) -> Option<Self> {
        let across = |spot: &Spot| (spot.place.x - window.middle) / window.width;
        let seen = |spot: &Spot| spot.detail * if across(spot).abs() < 1.2 { 1.0 } else { 0.02 };
        let central = |spot: &Spot| {
            let off_centre = across(spot).powi(2) + spot.place.y.powi(2);
            if spot.backdrop { 0.0 } else { spot.detail * (-0.9 * off_centre).exp().max(0.005) }
        };
        let range =
            |trim: f32| Some([quantile(spots, trim, seen)?, quantile(spots, 1.0 - trim, seen)?]);
        let (front, [near, far], bulk) =
            (quantile(spots, 0.4, central)?, range(window.strays)?, range(0.11 + window.strays)?);
        // A sliver that lies far in front of all else would flatten the rest.
        let near = near.max(0.5 * range(2.0 * window.strays)?[0].min(bulk[0]));
        let extremes = [near, far];
        // A subject far behind a near foreground would push all of that out of the glass.
        let balanced = ((1.0 - IN_FRONT) / near + IN_FRONT / far).recip();
        Some(Self { front: front.min(balanced.max(bulk[0].min(4.0 * near))), extremes, bulk })
    }

    /// The best framing, with this focus if one is given.
    pub fn stereo(
        &self,
        focus: Option<f32>,
        pose: &Pose,
        window: Window,
        clearance: f32,
    ) -> Stereo {
        let at_front = self.widest(focus.unwrap_or(self.front), pose, window, clearance);
        // A shallow relief is sharp all through, and shows its depth best from behind the glass.
        let [near, far] = at_front.shifts(self.extremes, pose, window);
        let roundness = ((far - near - RELIEF[0]) / (RELIEF[1] - RELIEF[0])).clamp(0.0, 1.0);
        let shift = near.min(0.0).lerp(BEHIND_FRONT * (1.0 + window.gloss), roundness);
        let behind = shift * pose.half_size_at(self.front).x.abs() * window.width / at_front.spread;
        let deeper = (self.front + behind.min(0.4 * self.front))
            .clamp(self.extremes[0].min(self.front), self.extremes[1].max(self.front));
        if focus.is_some() { at_front } else { self.widest(deeper, pose, window, clearance) }
    }

    /// The largest comfortable spread at a focus.
    fn widest(&self, focus: f32, pose: &Pose, window: Window, clearance: f32) -> Stereo {
        let unit = Stereo { focus, spread: 1.0 };
        let ([near, far], bulk) =
            (unit.shifts(self.extremes, pose, window), unit.shifts(self.bulk, pose, window));
        let whole = far.max(0.0) - near.min(0.0);
        let wanted = (BULK / (bulk[1] - bulk[0])).clamp(BUDGET / whole, STRETCHED_BUDGET / whole);
        let limits = [
            wanted * window.budget,
            POP_OUT / (-near).max(0.0),
            window.max_spread,
            clearance / focus,
        ];
        Stereo { focus, spread: limits.into_iter().fold(f32::INFINITY, f32::min) }
    }
}

impl Stereo {
    /// How far depths move between the outermost views, in view widths.
    pub fn shifts(self, depths: [f32; 2], pose: &Pose, window: Window) -> [f32; 2] {
        depths.map(|depth| {
            let depth = depth.min(if pose.is_orthographic() { 2.0 } else { 1e4 } * self.focus);
            self.spread * (depth - self.focus)
                / (pose.half_size_at(depth).x.abs().max(f32::MIN_POSITIVE) * window.width)
        })
    }

    /// Whether a viewer would have no complaint at one moment, whose own best framing is `best`.
    pub fn suits(
        self,
        profile: &Profile,
        best: Self,
        pose: &Pose,
        window: Window,
        clearance: f32,
    ) -> bool {
        let [near, far] = self.shifts(profile.extremes, pose, window);
        let [best_near, best_far] = best.shifts(profile.extremes, pose, window);
        // Narrower eyes would hide a wrong focus, but not mend it.
        let [front, back] =
            Self { focus: self.focus, ..best }.shifts(profile.extremes, pose, window);
        let in_scene = front < 0.06 && back > -0.03;
        let comfortable = near > -1.6 * POP_OUT && far < 1.2 * STRETCHED_BUDGET;
        in_scene
            && comfortable
            && far - near > 0.4 * (best_far - best_near)
            && self.spread * self.focus < 1.1 * clearance
    }
}

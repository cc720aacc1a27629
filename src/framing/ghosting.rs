//! Limits the depth by how much neighbouring views really differ.
//!
//! A display blends each view with the next. Reflections, glows and a busy sky change more between
//! the two than the depths of the surfaces foretell, and then show as ghosts.

use super::depth::{Stereo, Window};
use super::glance::Glance;
use crate::interpret::LaneSet;
use crate::observe::{Nudge, Rig};

/// The views may differ as much as if the whole picture moved this many view widths between the
/// outermost two.
const BEARABLE: f32 = 0.14;

/// The part of that way over which they are compared. Over more, all pictures differ alike.
const STEP: f32 = 1.0 / 14.0;

/// An excess below this may be the luck of the pixels.
const SLACK: f32 = 1.15;

/// A total change below this comes from too few pixels to go by.
const FAINT: f32 = 1.0;

/// The shares of the spread that are tried in turn.
const SHARES: [f32; 5] = [0.75, 0.55, 0.4, 0.3, 0.2];

/// The share of their spread that these moments can bear.
pub fn bearable_share(rig: &mut Rig, moments: &[(&Glance, Stereo)], window: Window) -> f32 {
    let mut change = |nudge: &dyn Fn(&Glance, Stereo) -> Nudge| {
        let of_moment = |&(glance, stereo): &(&Glance, Stereo)| {
            let moved = rig.colours(&glance.sample, &nudge(glance, stereo));
            moved.total_change(&glance.colours, LaneSet::ALL)
        };
        moments.iter().map(of_moment).sum::<f32>()
    };
    let bearable = change(&|glance, stereo| {
        let width = 2.0 * glance.pose.half_size_at(stereo.focus).x.abs() * window.width;
        let slide = STEP * BEARABLE * width;
        match glance.pose.is_orthographic() {
            true => Nudge::new(&glance.pose, 0.0, |_| slide),
            false => Nudge::new(&glance.pose, slide / stereo.focus, |_| 0.0),
        }
    });
    let mut next_view = |share: f32| {
        change(&|glance, stereo| {
            let slope = 2.0 * STEP * share * stereo.spread;
            Nudge::new(&glance.pose, slope, |_| slope * stereo.focus)
        })
    };
    let at_first = next_view(1.0);
    let (mut share, mut difference) = (1.0, at_first);
    for narrower in SHARES {
        if difference <= SLACK * bearable.max(FAINT) {
            break;
        }
        (share, difference) = (narrower, next_view(narrower));
    }
    // Noise differs from view to view however near the eyes stand.
    if difference < at_first * share.sqrt() { share } else { 1.0 }
}

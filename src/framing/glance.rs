//! What the camera sees at one moment: depths, and how much detail there is at each.

use glam::Vec2;

use super::clearance::Loss;
use super::turn::Turn;
use crate::camera::Evidence;
use crate::interpret::{LANES, LaneSet};
use crate::observe::{Colours, Depths, FEW, Pose, Rig, Sample, Shot};

/// A change of colour that counts as full detail.
const CONTRAST: f32 = 0.06;

/// The weight of a surface with no detail of its own. Its outline still shows.
const PLAIN: f32 = 0.015;

/// A scene whose depths differ by less than this share has none to show.
const FLAT: f32 = 0.012;

pub struct Glance {
    pub sample: Sample,
    pub depths: Depths,
    pub colours: Colours,
    /// The lanes that have something to show.
    pub detailed: LaneSet,
    pub pose: Pose,
    pub spots: Vec<Spot>,
    /// How far the eye can move sideways and still see the scene, as far as that was tested.
    pub clearance: f32,
    /// What even the smallest move of the eye loses.
    pub loss: Option<Loss>,
}

#[derive(Clone, Copy)]
pub struct Spot {
    lane: usize,
    /// On the 16:9 screen, from -1 to 1.
    pub place: Vec2,
    /// Infinite for sky.
    pub depth: f32,
    /// From 0 to 1: how much there is to see.
    pub detail: f32,
    /// How much of the screen it stands for, in cells of the grid.
    area: f32,
    pub solid: bool,
    /// Whether its ray missed, in a scene of surfaces.
    pub backdrop: bool,
}

impl Spot {
    pub fn is_seen(&self) -> bool {
        self.solid || !self.backdrop && self.detail > 0.5
    }
}

impl Glance {
    /// `None` if the camera is not running at that moment.
    pub fn take(rig: &mut Rig, sample: &Sample, evidence: &Evidence) -> Option<Self> {
        let shot = rig.shoot(sample, None);
        let pose = Pose::fit(&sample.places(), &shot.rays)?;
        let wide = Self::of(rig, sample, &shot, pose, evidence);
        let shown =
            LaneSet::of(|lane| wide.spots.iter().any(|spot| spot.lane == lane && spot.is_seen()));
        // A small subject may fall between the pixels. It is likely where the trial saw it.
        let last_seen = evidence.closer.as_ref().filter(|_| shown.is_empty());
        let shown = last_seen.map_or(shown, |closer| sample.nearest_to(closer.pixels[0]));
        let Some((closer, area)) = sample.closer_to(shown, FEW) else {
            return Some(wide);
        };
        let shot = rig.shoot(&closer, None);
        let mut glance = Self::of(rig, &closer, &shot, pose, evidence);
        glance.spots.iter_mut().for_each(|spot| spot.area = area);
        glance.spots.extend(wide.spots.into_iter().filter(|spot| !spot.is_seen()));
        Some(glance)
    }

    fn of(rig: &mut Rig, sample: &Sample, shot: &Shot, pose: Pose, evidence: &Evidence) -> Self {
        let places = sample.places();
        let mut depths = Depths::measure(evidence.source, rig, sample, shot, &pose);
        let turn = Turn::take(rig, sample, &pose, &depths);
        let beside = Depths::from_points(evidence.source, &turn.shot, &pose);
        let (change, subject) = (turn.shot.colours.change(&shot.colours), turn.subject);
        turn.correct(&mut depths, rig, sample, shot, evidence);
        let sees_nothing = depths.solid.is_empty();
        let spot = |lane: usize| {
            // An outline belongs to the nearer side.
            let meets_subject = beside.solid.without(depths.solid).contains(lane);
            let nearer = if meets_subject { 1.0 } else { 0.8 } * depths.values[lane];
            let depths = if beside.values[lane] < nearer { &beside } else { &depths };
            // A ray may stop in empty space, at the edge of a bounding sphere.
            let colour = shot.colours.values[lane];
            let is_blank = change[lane] == 0.0
                && shot.colours.values.iter().filter(|&&other| other == colour).count()
                    >= LANES / 4;
            let solid = depths.solid.contains(lane) && !is_blank;
            let detail =
                (change[lane] / CONTRAST).powi(2).clamp(if solid { PLAIN } else { 0.0 }, 1.0);
            let depth = depths.values[lane];
            let is_far = depth > 1.5 * subject || sees_nothing;
            let backdrop = !depth.is_finite() || evidence.retraces() && !solid && is_far;
            Spot { lane, place: places[lane], depth, detail, area: 1.0, solid, backdrop }
        };
        Self {
            sample: sample.clone(),
            pose,
            spots: shot.rays.lanes.iter().map(spot).collect(),
            detailed: depths.finite().filter(|lane| change[lane] > CONTRAST / 4.0),
            colours: shot.colours.clone(),
            depths,
            clearance: f32::INFINITY,
            loss: None,
        }
    }

    pub fn time(&self) -> f32 {
        self.sample.uniforms.time
    }

    /// Whether all that it shows lies at one depth. `None` if it shows too little to tell.
    pub fn is_flat(&self) -> Option<bool> {
        let [near, far] =
            [0.02, 0.98].map(|share| quantile(&self.spots, share, |spot| spot.detail));
        let shown = self.spots.iter().filter(|spot| spot.detail > 0.0).count();
        (shown > 6).then_some(far? <= near? * (1.0 + FLAT))
    }
}

/// The depth below which this share of the weight lies.
pub fn quantile(spots: &[Spot], share: f32, weight: impl Fn(&Spot) -> f32) -> Option<f32> {
    let mut weighted: Vec<(f32, f32)> = spots
        .iter()
        .map(|spot| (spot.depth, spot.area * weight(spot)))
        .filter(|pair| pair.1 > 0.0)
        .collect();
    weighted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut remaining = share * weighted.iter().map(|pair| pair.1).sum::<f32>();
    weighted.into_iter().find_map(|(depth, weight)| {
        remaining -= weight;
        (remaining <= 0.0).then_some(depth)
    })
}

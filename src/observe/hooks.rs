//! What happens at a site during a run: the ray there is noted, and moved.

use glam::Vec3;

use super::pose::Pose;
use super::site::{Part, Site};
use crate::interpret::{Glimpse, LANES, LaneSet, PerLane};

/// A shear of space along the camera's right axis. A point at depth z moves by `shift - slope * z`.
#[derive(Clone)]
pub struct Nudge {
    pub pose: Pose,
    pub slopes: PerLane<f32>,
    pub shift: PerLane<f32>,
    /// A further move of each origin, in any direction.
    pub advance: PerLane<Vec3>,
}

impl Nudge {
    pub fn new(pose: &Pose, slope: f32, shift: impl Fn(usize) -> f32) -> Self {
        let shift = std::array::from_fn(shift);
        Self { pose: *pose, slopes: [slope; LANES], shift, advance: [Vec3::ZERO; LANES] }
    }

    fn apply(&self, part: Part, lane: usize, value: Vec3, keep_length: bool) -> Vec3 {
        let right = self.pose.right;
        let sheared = || right * (self.shift[lane] - self.slopes[lane] * self.pose.depth_of(value));
        match part {
            Part::Direction if self.slopes[lane] == 0.0 => value,
            Part::Direction => {
                let turned = value - right * self.slopes[lane] * value.dot(self.pose.forward);
                if keep_length { turned * (value.length() / turned.length()) } else { turned }
            }
            Part::Origin | Part::Point => value + sheared() + self.advance[lane],
            Part::Reprojection => value - sheared(),
            Part::Travel => value + right * self.shift[lane] + self.advance[lane],
            Part::Lamp => value - right * self.shift[lane],
        }
    }
}

/// A ray per lane.
#[derive(Clone)]
pub struct Rays {
    /// The lanes that have a direction.
    pub lanes: LaneSet,
    /// The lanes that have an origin. In the others it is zero.
    pub with_origin: LaneSet,
    pub origins: PerLane<Vec3>,
    pub directions: PerLane<Vec3>,
}

impl Rays {
    const NONE: Self = Self {
        lanes: LaneSet(0),
        with_origin: LaneSet(0),
        origins: [Vec3::ZERO; LANES],
        directions: [Vec3::ZERO; LANES],
    };

    /// The unit direction that all lanes share, if they do.
    pub fn common_direction(&self) -> Option<Vec3> {
        let first = self.directions[self.lanes.iter().next()?].try_normalize()?;
        self.lanes
            .iter()
            .all(|lane| self.directions[lane].normalize_or_zero().dot(first) > 0.9995)
            .then_some(first)
    }

    /// Whether all directions are about equally long, as normalised ones are after sloppy rotations.
    pub fn have_even_length(&self) -> bool {
        let mut lengths = self.lanes.iter().map(|lane| self.directions[lane].length());
        let first = lengths.next().unwrap_or(1.0);
        lengths.all(|length| (length / first - 1.0).abs() < 0.08)
    }

    /// How nearly a lane's ray points at a point: 1 if that lies ahead on it.
    pub fn cosine_to(&self, lane: usize, point: Vec3) -> f32 {
        let toward = (point - self.origins[lane]).normalize_or_zero();
        toward.dot(self.directions[lane].normalize_or_zero())
    }

    /// Whether most origins are further than this from those of other rays.
    pub fn differ_in_origin(&self, other: &Self, distance: f32) -> bool {
        let shared = self.with_origin.and(other.with_origin);
        let apart =
            shared.filter(|lane| self.origins[lane].distance(other.origins[lane]) > distance);
        2 * apart.len() > shared.len()
    }

    /// Whether most directions are further than this angle from those of other rays.
    pub fn differ_in_direction(&self, other: &Self, angle: f32) -> bool {
        let shared = self.lanes.and(other.lanes);
        let unit = |rays: &Self, lane: usize| rays.directions[lane].normalize_or_zero();
        2 * shared.filter(|lane| unit(self, lane).distance(unit(other, lane)) > angle).len()
            > shared.len()
    }

    /// Notes a value, in every lane or only where the ray still lacks that part.
    fn note(&mut self, part: Part, lane: usize, value: Vec3, overwrite: bool) {
        let bit = LaneSet(1 << lane);
        match part {
            Part::Direction if overwrite || !self.lanes.contains(lane) => {
                (self.directions[lane], self.lanes) = (value, self.lanes.or(bit));
            }
            Part::Origin if overwrite || !self.with_origin.contains(lane) => {
                (self.origins[lane], self.with_origin) = (value, self.with_origin.or(bit));
            }
            Part::Point if !self.with_origin.contains(lane) => {
                self.note(Part::Origin, lane, value, false)
            }
            Part::Point if !self.lanes.contains(lane) && value != self.origins[lane] => {
                self.note(Part::Direction, lane, (value - self.origins[lane]).normalize(), false);
            }
            _ => {}
        }
    }
}

/// Answers the taps at a candidate's sites, which come first in the list of taps.
pub struct Hooks<'a> {
    pub sites: &'a [Site],
    nudge: Option<&'a Nudge>,
    keep_length: bool,
    /// How many of the sites, from the first, have their rays noted.
    pub recorded: usize,
    /// Each lane's first ray, as it reached the sites.
    pub first: Rays,
    /// Each lane's latest ray, as it left them.
    pub latest: Rays,
    /// How far each lane's further origins lay from its first.
    pub wander: PerLane<f32>,
}

impl<'a> Hooks<'a> {
    pub fn new(sites: &'a [Site], nudge: Option<&'a Nudge>, keep_length: bool) -> Self {
        // A ray with no origin of its own starts where zero has moved to.
        let zero = |lane| {
            nudge.map_or(Vec3::ZERO, |nudge| nudge.apply(Part::Travel, lane, Vec3::ZERO, false))
        };
        Self {
            sites,
            nudge,
            keep_length,
            recorded: sites.len(),
            first: Rays::NONE,
            latest: Rays { origins: std::array::from_fn(zero), ..Rays::NONE },
            wander: [0.0; LANES],
        }
    }

    /// Returns whether the tap was a site's.
    pub fn answer(&mut self, glimpse: &mut Glimpse) -> bool {
        let Some(site) = self.sites.get(glimpse.number()) else { return false };
        for lane in glimpse.lanes().iter() {
            let mut value = glimpse.vector(0, lane) * site.sign();
            if glimpse.number() < self.recorded {
                self.first.note(site.part, lane, value, false);
            }
            if site.part == Part::Origin && self.first.with_origin.contains(lane) {
                self.wander[lane] = self.wander[lane].max(value.distance(self.first.origins[lane]));
            }
            if let Some(nudge) = self.nudge {
                value = nudge.apply(site.part, lane, value, self.keep_length);
                glimpse.replace(lane, value * site.sign());
            }
            self.latest.note(site.part, lane, value, true);
        }
        true
    }
}

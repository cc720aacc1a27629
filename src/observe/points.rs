//! The points at which a shader asks about its scene along each camera ray.

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hooks::Rays;
use crate::flow::Flow;
use crate::front::ir::{BinaryOp, ExprId, ExprKind, Type};
use crate::interpret::{Glimpse, LANES, LaneSet, PerLane, Tap};

/// How far from the ray a point may lie, for its distance. Lenses jitter rays by about this much.
const SLACK: f32 = 0.01;

/// A tap that shows only other points this many times running is no longer watched.
const PATIENCE: u32 = 4;
const GIVEN_UP: u32 = u32::MAX;

/// What a tap shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Sum,
    /// The result of `o + d * t`.
    Step,
    /// The two sides of `p += d * t`.
    Stride,
}

impl Sight {
    pub fn of(flow: &Flow, tap: &Tap) -> Self {
        match *tap {
            Tap::Operands(_) => Self::Stride,
            Tap::Peek(expr) if flow.stride_of(expr).is_some() => Self::Step,
            _ => Self::Sum,
        }
    }
}

/// Every sum of vectors, and with `travels`, every multiple of one.
pub fn taps(flow: &Flow, travels: bool) -> impl Iterator<Item = Tap> {
    let makes_point = move |expr: &ExprId| match flow[*expr].kind {
        ExprKind::Binary(op, a, b) | ExprKind::Assign { op: Some(op), target: a, value: b } => {
            let scalars =
                [a, b].iter().filter(|&&side| matches!(flow[side].ty, Type::Scalar(_))).count();
            match op {
                BinaryOp::Add | BinaryOp::Sub => scalars == 0,
                _ => travels && scalars == 1,
            }
        }
        _ => false,
    };
    let tap = |expr: ExprId| match flow[expr].kind {
        ExprKind::Assign { op: Some(BinaryOp::Add), value, .. }
            if flow.scaled_vector(value).is_some() =>
        {
            Tap::Operands(expr)
        }
        _ => Tap::Peek(expr),
    };
    flow.expr_ids().filter(|&expr| flow[expr].ty.holds_vector()).filter(makes_point).map(tap)
}

#[derive(Default)]
pub struct Points {
    /// In the order in which they were first seen.
    pub tracks: Vec<Track>,
    positions: FxHashMap<usize, usize>,
    /// By tap, and for a step, by a hash of the calls that led there.
    misses: FxHashMap<(usize, u32), u32>,
    /// Those that have made points. A march's shadow rays go through other calls.
    makers: FxHashSet<(usize, u32)>,
    clock: u32,
}

/// The distances along the ray at which one expression put points.
pub struct Track {
    pub lanes: LaneSet,
    pub visits: u32,
    pub last: PerLane<f32>,
    /// The different distance before the last.
    pub previous: PerLane<f32>,
    pub nearest: PerLane<f32>,
    /// The distance at which the stride was first at its shortest, and that stride.
    pub slowest: PerLane<(f32, f32)>,
    /// When each lane's last point was seen.
    pub seen_at: PerLane<u32>,
}

impl Points {
    /// Returns whether the tap is worth watching further. A step, `o + d * t`, always is: its
    /// function may serve other rays before this one.
    pub fn note(&mut self, glimpse: &Glimpse, rays: &Rays, sight: Sight) -> bool {
        let is_step = sight != Sight::Sum;
        let key = (
            glimpse.number(),
            if is_step {
                glimpse.calls().fold(0, |hash, call| call.0.wrapping_add(hash).wrapping_mul(31))
            } else {
                0
            },
        );
        if self.misses.get(&key) == Some(&GIVEN_UP) {
            return true;
        }
        let active = glimpse.lanes().and(rays.lanes);
        if active.is_empty() {
            return true;
        }
        let (mut distances, mut off) = ([0.0; LANES], 0);
        let track = self.positions.get(&glimpse.number()).map(|&position| &self.tracks[position]);
        let on_ray = active.filter(|lane| {
            let stride = if sight == Sight::Stride { glimpse.vector(1, lane) } else { Vec3::ZERO };
            let (offset, direction) =
                (glimpse.vector(0, lane) + stride - rays.origins[lane], rays.directions[lane]);
            let along = offset.dot(direction) / direction.length_squared();
            let rounding = 1e-11 * rays.origins[lane].length_squared();
            let on = (offset - direction * along).length_squared()
                <= SLACK * SLACK * offset.length_squared() + rounding;
            // Where space wraps round, the point leaves the ray but the strides go on along it.
            if !on
                && sight == Sight::Stride
                && stride.normalize_or_zero().dot(direction.normalize_or_zero()) > 0.999_99
                && let Some(track) = track.filter(|track| track.lanes.contains(lane))
            {
                distances[lane] = track.last[lane] + stride.length() / direction.length();
                return true;
            }
            off += usize::from(!on);
            distances[lane] = along;
            on && along != 0.0
        });
        let known = self.makers.contains(&key);
        // A stray lane proves nothing, but an expression that has made points may go on with few.
        if 2 * off > active.len() && !known || on_ray.is_empty() {
            let misses = self.misses.entry(key).or_default();
            *misses += u32::from(off > 0);
            if *misses >= if known { 8 * PATIENCE } else { PATIENCE } {
                *misses = GIVEN_UP;
            }
            return is_step || *misses != GIVEN_UP;
        }
        // A shadow ray toward a light near the eye lies on the camera's ray too.
        let sets_out_from_hit = |track: &Track| {
            let at_hit =
                on_ray.filter(|lane| (0.9..1.05).contains(&(distances[lane] / track.last[lane])));
            track.is_march() && 2 * at_hit.len() > on_ray.len()
        };
        if !known && track.is_some_and(sets_out_from_hit) {
            self.misses.insert(key, GIVEN_UP);
            return true;
        }
        self.misses.remove(&key);
        self.makers.insert(key);
        self.clock += 1;
        let position = *self.positions.entry(glimpse.number()).or_insert_with(|| {
            self.tracks.push(Track::EMPTY);
            self.tracks.len() - 1
        });
        self.tracks[position].extend(on_ray, &distances, self.clock);
        true
    }

    /// The tracks whose points do not merely lie on a shell or a screen round the eye.
    pub fn probing(&self, rays: &Rays) -> impl Iterator<Item = &Track> + Clone {
        self.tracks.iter().filter(move |track| track.is_march() || !track.is_shell(rays))
    }
}

impl Track {
    const EMPTY: Self = Self {
        lanes: LaneSet(0),
        visits: 0,
        last: [0.0; LANES],
        previous: [0.0; LANES],
        nearest: [f32::INFINITY; LANES],
        slowest: [(0.0, f32::INFINITY); LANES],
        seen_at: [0; LANES],
    };

    fn extend(&mut self, lanes: LaneSet, distances: &PerLane<f32>, clock: u32) {
        self.lanes = self.lanes.or(lanes);
        self.visits += 1;
        for lane in lanes.iter() {
            let distance = distances[lane];
            if distance != self.last[lane] {
                let stride = (distance - self.last[lane]).abs();
                if stride < 0.9 * self.slowest[lane].1 {
                    self.slowest[lane] = (distance, stride);
                }
                self.previous[lane] = std::mem::replace(&mut self.last[lane], distance);
            }
            if distance > 0.0 {
                self.nearest[lane] = self.nearest[lane].min(distance);
            }
            self.seen_at[lane] = clock;
        }
    }

    /// Whether the points step along the ray, rather than landing at once.
    pub fn is_march(&self) -> bool {
        let travelled = |lane: usize| {
            self.last[lane].abs() > 1.05 * self.nearest[lane] || self.last[lane] < 0.0
        };
        self.visits >= 5 && 2 * self.lanes.filter(travelled).len() > self.lanes.len()
    }

    /// Whether most rays have stopped moving, as they do at a surface.
    pub fn converges(&self) -> bool {
        2 * self
            .lanes
            .filter(|lane| (self.last[lane] - self.previous[lane]).abs() < 1e-3 * self.last[lane])
            .len()
            > self.lanes.len()
    }

    /// The rays that take ever longer strides, as they do once they have missed the scene.
    pub fn runaways(&self) -> LaneSet {
        self.lanes.filter(|lane| {
            self.last[lane] > 1.15 * self.previous[lane]
                && self.previous[lane] > 1.9 * self.nearest[lane]
        })
    }

    fn is_shell(&self, rays: &Rays) -> bool {
        let even = |measure: &dyn Fn(usize) -> f32| {
            let first = self.lanes.iter().next().map_or(0.0, measure);
            self.lanes.iter().all(|lane| (measure(lane) / first - 1.0).abs() < 1e-3)
        };
        self.lanes.len() > 8
            && (even(&|lane| self.last[lane])
                || even(&|lane| self.last[lane] * rays.directions[lane].length()))
    }
}

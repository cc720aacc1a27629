//! Expressions whose values, across the screen, look like a camera ray in use.

use glam::{Vec2, Vec3};

use super::survey::{Look, Survey, Trail};
use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, Builtin, ExprId, ExprKind, StmtKind};
use crate::interpret::{LaneSet, PerLane};
use crate::observe::{Affine, Fan};

#[derive(Clone)]
pub struct Clue<'a> {
    pub kind: Kind,
    pub trail: &'a Trail,
    pub direction: Operand,
    /// What the direction is paired with.
    pub origin: Option<Operand>,
    /// `None` for an orthographic camera.
    pub fan: Option<Fan>,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub expr: ExprId,
    /// Its position among the trail's vectors.
    pub index: usize,
    /// Whether it is subtracted.
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// `o + d * t`, where `t` varies.
    Step,
    /// `d * t` used as a point.
    Travel,
    /// `dot(o - c, d)` and the like, as in analytic tracers.
    Projection,
    /// `o + d * k`, for a fixed `k`.
    Offset,
    /// A point that advances along rays with no direction in sight.
    Point,
    /// A direction with no partner.
    Lone,
}

impl Clue<'_> {
    /// Whether it is a step that is written as one, with a multiple of the direction.
    pub fn is_stride(&self) -> bool {
        self.kind == Kind::Step && self.trail.stride == Some(self.direction.index)
    }

    /// Whether it is only a sum that is met once, as the corners of a cell of noise are.
    pub fn is_bare_sum(&self) -> bool {
        self.kind == Kind::Step && self.trail.stride.is_none() && self.trail.looks.len() == 1
    }

    /// Whether it may be `point - eye` rather than a step, as no side is a multiple of a vector.
    pub fn is_difference(&self) -> bool {
        let subtracts = self.direction.negated || self.origin.is_some_and(|origin| origin.negated);
        subtracts && self.trail.stride != Some(self.direction.index)
    }

    /// Whether its next visit is off the line of its first, as for a sum within the scene. Rays that
    /// start on a screen hand the scene points that pass for a camera's at first.
    pub fn leaves_its_line(&self) -> bool {
        let [first, next, ..] = &self.trail.looks[..] else { return false };
        let (lanes, along) = (first.lanes.and(next.lanes), &first.vectors[self.direction.index]);
        let drifts = self.origin.is_some_and(|origin| {
            let drift: PerLane<Vec3> = std::array::from_fn(|lane| {
                next.vectors[origin.index][lane] - first.vectors[origin.index][lane]
            });
            let moved = lanes.filter(|lane| drift[lane] != Vec3::ZERO);
            2 * moved.len() > lanes.len() && !are_parallel(moved, along, &drift)
        });
        drifts || !are_parallel(lanes, along, &next.vectors[self.direction.index])
    }
}

impl Survey {
    /// The clues of a survey of pairings, in the order in which they ran.
    pub fn pairings<'a>(&'a self, flow: &'a Flow) -> impl Iterator<Item = Clue<'a>> + Clone {
        self.trails.iter().filter_map(|trail| self.pairing(flow, trail))
    }

    pub fn pairing<'a>(&self, flow: &Flow, trail: &'a Trail) -> Option<Clue<'a>> {
        let operand = |expr, index, negated| Operand { expr, index, negated };
        match flow[trail.expr].kind {
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), a, b) => {
                let (a, b) = (operand(a, 0, false), operand(b, 1, op == BinaryOp::Sub));

                let orders =
                    if trail.stride == Some(0) { [(b, a), (a, b)] } else { [(a, b), (b, a)] };
                orders
                    .into_iter()
                    .find_map(|(origin, direction)| self.sum(trail, origin, direction))
            }
            ExprKind::Assign { op: Some(op @ (BinaryOp::Add | BinaryOp::Sub)), target, value } => {
                self.sum(trail, operand(target, 0, false), operand(value, 1, op == BinaryOp::Sub))
            }
            ExprKind::Binary(BinaryOp::Mul, ..) => self.travel(flow, trail),
            ExprKind::Binary(BinaryOp::Div, a, b) => {
                self.projection(trail, operand(a, 0, false), operand(b, 1, false))
            }
            ExprKind::Builtin(Builtin::Dot | Builtin::Cross, ref sides) => {
                let (a, b) = (operand(sides[0], 0, false), operand(sides[1], 1, false));
                self.projection(trail, a, b).or_else(|| self.projection(trail, b, a))
            }
            _ => None,
        }
    }

    fn sum<'a>(&self, trail: &'a Trail, origin: Operand, direction: Operand) -> Option<Clue<'a>> {
        let fan = self.ray_model(&trail.looks[0], origin.index, direction.index)?;
        // Parallel rays reach a slanting plane after distances that vary evenly over the screen.
        let look = &trail.looks[0];
        let meets_plane =
            fan.is_none() && varies_in_length(look.lanes, &look.vectors[direction.index]);
        let kind = if meets_plane || self.advances(trail, direction.index) {
            Kind::Step
        } else {
            Kind::Offset
        };
        // These are a camera's ingredients: `forward + right * x`, and `screen - eye`.
        let builds_ray = kind == Kind::Offset && (fan.is_none() || origin.negated);
        // And this is `point - centre`, in a scene seen by an orthographic camera.
        let is_constant = || {
            trail.looks.iter().all(|look| {
                look.vectors[direction.index][0] == trail.looks[0].vectors[direction.index][0]
            })
        };
        let is_scene = fan.is_none()
            && trail.stride != Some(direction.index)
            && (direction.negated || is_constant());
        (!builds_ray && !is_scene).then_some(Clue {
            kind,
            trail,
            direction,
            origin: Some(origin),
            fan,
        })
    }

    fn projection<'a>(
        &self,
        trail: &'a Trail,
        origin: Operand,
        direction: Operand,
    ) -> Option<Clue<'a>> {
        let look = &trail.looks[0];
        let is_partner =
            Affine::fit(&self.places, look.lanes, |lane| look.vectors[origin.index][lane])
                .is_some_and(|model| {
                    let spread = model.matrix.x_axis.length() + model.matrix.y_axis.length();
                    model.is_sheet()
                        || spread + model.residual < 0.05 * model.matrix.z_axis.length()
                });
        let distinct = look.vectors[0] != look.vectors[1];
        let fan = (is_partner && distinct)
            .then(|| self.ray_model(look, origin.index, direction.index))??;
        Some(Clue { kind: Kind::Projection, trail, direction, origin: Some(origin), fan })
    }

    fn travel<'a>(&self, flow: &Flow, trail: &'a Trail) -> Option<Clue<'a>> {
        let look = &trail.looks[0];
        let is_result = matches!(flow[flow.statement_of(trail.expr)].kind, StmtKind::Return(value) if value == Some(trail.expr));
        let used = trail.calls.last().filter(|_| is_result).unwrap_or(&trail.expr);
        let is_point = !is_summed(flow, *used) && !flow.only_rescales(trail.expr);
        let fan = is_point.then(|| self.fan(look.lanes, &look.vectors[0]))??;
        let direction = Operand { expr: flow.scaled_vector(trail.expr)?, index: 0, negated: false };
        self.advances(trail, 0).then_some(Clue {
            kind: Kind::Travel,
            trail,
            direction,
            origin: None,
            fan: Some(fan),
        })
    }

    /// The clues of a survey of vectors: directions that are passed on first, then those read.
    pub fn lone_vectors<'a>(&'a self, flow: &'a Flow) -> Vec<Clue<'a>> {
        let mut clues: Vec<Clue> =
            self.trails.iter().filter_map(|trail| self.lone(flow, trail)).collect();
        let passed = |clue: &Clue| {
            flow.parent(clue.trail.expr)
                .is_some_and(|parent| matches!(flow[parent].kind, ExprKind::Call(..)))
        };
        clues.sort_by_key(|clue| (clue.kind, !passed(clue)));
        clues
    }

    fn lone<'a>(&self, flow: &Flow, trail: &'a Trail) -> Option<Clue<'a>> {
        let direction = Operand { expr: trail.expr, index: 0, negated: false };
        let clue = |kind, fan| Some(Clue { kind, trail, direction, origin: None, fan });
        if matches!(flow[trail.expr].kind, ExprKind::Construct(_))
            && let Some(fan) = self.line_model(trail)
        {
            return clue(Kind::Point, fan);
        }
        // In `rd = camera * rd` the direction is not finished yet.
        let mut outer = std::iter::successors(Some(trail.expr), |&inner| flow.parent(inner));
        let unfinished = outer.any(|outer| match flow[outer].kind {
            ExprKind::Assign { target, .. } => {
                flow.root_variable(target) == flow.root_variable(trail.expr)
            }
            _ => false,
        });
        let is_held = Path::of(flow, trail.expr).is_some()
            || !matches!(flow[trail.expr].kind, ExprKind::Construct(_));
        let look = &trail.looks[0];
        clue(
            Kind::Lone,
            Some((is_held && !unfinished).then(|| self.fan(look.lanes, &look.vectors[0]))??),
        )
    }

    /// The model of a perspective camera, or `Some(None)` for an orthographic one.
    fn ray_model(&self, look: &Look, origin: usize, direction: usize) -> Option<Option<Fan>> {
        self.rays(look.lanes, &look.vectors[origin], &look.vectors[direction])
    }

    fn rays(
        &self,
        lanes: LaneSet,
        origins: &PerLane<Vec3>,
        directions: &PerLane<Vec3>,
    ) -> Option<Option<Fan>> {
        let moving = lanes.filter(|lane| directions[lane] != Vec3::ZERO);
        let first = directions[moving.iter().next()?].normalize();
        if moving.iter().any(|lane| directions[lane].normalize().dot(first).abs() < 0.9995) {
            return self.fan(lanes, directions).map(Some);
        }
        let sheet = Affine::fit(&self.places, lanes, |lane| origins[lane]).filter(Affine::is_sheet);
        let facing = sheet.is_some_and(|sheet| {
            sheet.matrix.x_axis.cross(sheet.matrix.y_axis).normalize().dot(first).abs() > 0.3
        });
        if facing { Some(None) } else { self.fan(lanes, directions).map(Some) }
    }

    /// The rays along which a trail's successive values lie.
    fn line_model(&self, trail: &Trail) -> Option<Option<Fan>> {
        let [first, second, third] = &trail.looks[..] else { return None };
        let lanes = first.lanes.and(second.lanes).and(third.lanes);
        let stride = |from: &Look, to: &Look| {
            std::array::from_fn(|lane| to.vectors[0][lane] - from.vectors[0][lane])
        };
        let (early, late) = (stride(first, second), stride(second, third));
        are_parallel(lanes, &early, &late).then(|| self.rays(lanes, &first.vectors[0], &early))?
    }

    /// A step backward, from inside an object, flips some lanes.
    pub fn fan(&self, lanes: LaneSet, vectors: &PerLane<Vec3>) -> Option<Fan> {
        Fan::fit(&self.places, lanes, vectors).or_else(|| {
            let central = lanes
                .iter()
                .min_by(|&a, &b| self.places[a].length().total_cmp(&self.places[b].length()))?;
            let aligned = vectors.map(|vector| vector * vector.dot(vectors[central]).signum());
            (aligned != *vectors).then(|| Fan::fit(&self.places, lanes, &aligned))?
        })
    }

    /// Whether a vector keeps its line while its length varies, over time or over the screen.
    fn advances(&self, trail: &Trail, index: usize) -> bool {
        let (first, vectors) = (&trail.looks[0], &trail.looks[0].vectors[index]);
        let repeats = trail.looks[1..].iter().any(|later| {
            let lanes = first.lanes.and(later.lanes);
            let changed = |which: usize| {
                lanes.filter(|lane| {
                    later.vectors[which][lane].distance(first.vectors[which][lane])
                        > 0.02 * vectors[lane].length()
                })
            };
            are_parallel(lanes, vectors, &later.vectors[index])
                && (0..first.vectors.len()).any(|which| 2 * changed(which).len() > lanes.len())
        });
        repeats || is_uneven(&self.places, first.lanes, vectors)
    }
}

fn are_parallel(lanes: LaneSet, a: &PerLane<Vec3>, b: &PerLane<Vec3>) -> bool {
    let parallel = lanes
        .filter(|lane| a[lane].normalize_or_zero().dot(b[lane].normalize_or_zero()).abs() > 0.998);
    2 * parallel.len() > lanes.len()
}

fn varies_in_length(lanes: LaneSet, vectors: &PerLane<Vec3>) -> bool {
    let longest = longest(lanes, vectors);
    lanes.iter().any(|lane| 1.02 * vectors[lane].length() < longest)
}

fn longest(lanes: LaneSet, vectors: &PerLane<Vec3>) -> f32 {
    lanes.iter().map(|lane| vectors[lane].length()).fold(0.0, f32::max)
}

/// Whether the vectors end neither on a sphere nor on a screen.
fn is_uneven(places: &PerLane<Vec2>, lanes: LaneSet, vectors: &PerLane<Vec3>) -> bool {
    varies_in_length(lanes, vectors)
        && Affine::fit(places, lanes, |lane| vectors[lane])
            .is_none_or(|model| model.residual > 0.01 * longest(lanes, vectors))
}

/// Whether a product is only a part of a sum or of a larger product.
pub fn is_summed(flow: &Flow, product: ExprId) -> bool {
    flow.parent(product).is_some_and(|parent| {
        let adds = match flow[parent].kind {
            // A scalar cannot be moved as an origin, so then the product has to be.
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, a, b) => flow[a].ty == flow[b].ty,
            ref kind => matches!(kind, ExprKind::Assign { op: Some(_), .. }),
        };
        adds || flow.scaled_vector(parent).is_some()
    })
}

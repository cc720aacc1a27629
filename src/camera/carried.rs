//! Operands that go along when the eye moves, though they belong to the scene.

use glam::Vec3;

use super::kin::Family;
use super::survey::{Survey, Trail};
use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, ExprId, ExprKind};

/// Vectors with more than this cosine between them lie along one line.
const ALIGNED: f32 = 0.995;

pub struct Carried<'a> {
    pub trail: &'a Trail,
    index: usize,
    pub role: Role,
}

/// From the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// `lamp - point`
    Position,
    /// `dot(centre - eye, direction)`, which stands still as both of its terms move.
    Offset,
    /// `dot(normal, heading)`
    Heading,
    /// `point - eye`, at each step of a march. It may be mere fog, or the scene may be built on it.
    Eye,
}

impl Carried<'_> {
    /// Whether it stays put in the scene, in a survey with the eye moved.
    pub fn stays_in(&self, moved: &Survey) -> bool {
        let values = (self.trail.constant(self.index))
            .zip(moved.counterpart(self.trail).and_then(|other| other.constant(self.index)));
        values.is_some_and(|(still, moved)| is_same(still, moved) != (self.role == Role::Offset))
    }
}

impl<'a> Family<'a, '_> {
    pub(super) fn carried(&self, trail: &'a Trail, moved: &Survey) -> Option<Carried<'a>> {
        let flow = self.proposer.flow;
        let (index, value) = (0..2).find_map(|index| Some((index, trail.constant(index)?)))?;
        let follows = !is_same(value, moved.counterpart(trail)?.constant(index)?);
        let is_product = matches!(flow[trail.expr].kind, ExprKind::Builtin(..));
        let role = match (flow.subtracts(trail.expr), is_product, follows) {
            (true, _, true) => self.role_beside_points(trail, index),
            (false, true, true) => self.meets_normals(trail, index).then_some(Role::Heading),
            (false, true, false) => self.may_cancel(trail, index).then_some(Role::Offset),
            _ => None,
        };
        Some(Carried { trail, index, role: role? })
    }

    fn role_beside_points(&self, trail: &Trail, index: usize) -> Option<Role> {
        let (flow, expr) = (self.proposer.flow, trail.expr);
        let is_on_ray = |lane, point| self.rays.cosine_to(lane, point) > ALIGNED;
        if trail.stride == Some(1 - index) || !most_partners(trail, index, is_on_ray) {
            return None;
        }
        // As in `point - eye - ahead`.
        let goes_on = flow.parent(expr).is_some_and(|user| {
            matches!(flow[user].kind, ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, ..))
                && flow[expr].ty.holds_vector()
        });
        let operand = flow[expr].kind.operands()[index];
        let is_named = names_a_lamp(flow, operand) || names_a_lamp(flow, expr);
        if goes_on || is_named || !self.holds_origin(trail, index) {
            Some(Role::Position)
        } else {
            (trail.looks.len() > 2).then_some(Role::Eye)
        }
    }

    fn meets_normals(&self, trail: &Trail, index: usize) -> bool {
        most_partners(trail, index, |lane, partner| {
            let along = partner.dot(self.rays.directions[lane].normalize_or_zero());
            partner.is_normalized() && along.abs() < ALIGNED
        })
    }

    /// Whether an operand that meets the ray is the difference of two values that could move.
    fn may_cancel(&self, trail: &Trail, index: usize) -> bool {
        let flow = self.proposer.flow;
        let terms = self.proposer.terms(flow[trail.expr].kind.operands()[index], &trail.calls);
        // The last is the whole.
        terms.len() == 3
            && terms.iter().all(|&(term, _)| !flow.is_fixed_in_frame(term))
            && self.meets_ray(trail)
    }

    pub(super) fn meets_ray(&self, trail: &Trail) -> bool {
        let clue = self.proposer.survey.pairing(self.proposer.flow, trail);
        clue.is_some_and(|clue| self.shares_camera(&clue) && !clue.is_difference())
    }
}

/// Whether the other operand passes a test in most lanes.
fn most_partners(trail: &Trail, index: usize, test: impl Fn(usize, Vec3) -> bool) -> bool {
    let (lanes, partners) = (trail.looks[0].lanes, &trail.looks[0].vectors[1 - index]);
    2 * lanes.filter(|lane| test(lane, partners[lane])).len() > lanes.len()
}

/// But for rounding.
pub fn is_same(a: Vec3, b: Vec3) -> bool {
    a.distance(b) <= 1e-5 * (1.0 + a.length())
}

/// A light exactly at the eye differs from the eye only in name: its own, or its result's.
pub fn names_a_lamp(flow: &Flow, value: ExprId) -> bool {
    [Path::of(flow, value), flow.destination(value)].into_iter().flatten().any(|path| {
        let name = path.text(flow).to_lowercase();
        ["l", "lp", "lpos", "ld", "ldir"].contains(&name.as_str())
            || ["lig", "lamp"].iter().any(|part| name.contains(part))
    })
}

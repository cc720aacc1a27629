//! Lights and objects that are placed from the camera. They must stay where the middle view has
//! them, or shadows would swim between views, and the objects would lie at infinity.

use glam::Vec3;

use super::kin::Family;
use super::pivot::Likeness;
use super::placement::whole_expression;
use super::survey::{Survey, Trail};
use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, Builtin, ExprId, ExprKind};
use crate::interpret::{Tap, TooLarge};
use crate::observe::{Part, Site, reads_of_eye};

/// How many edits are tried for all of a shader's lamps together.
const MAX_ATTEMPTS: usize = 16;

/// Gains from fixing a read. Highlights blur that of a light; a ray that is fixed does far worse.
const NO_WORSE: f32 = -0.15;
const BETTER: f32 = 0.3;

/// An operand that seems to be carried along by the camera.
struct Carried<'a> {
    trail: &'a Trail,
    index: usize,
    role: Role,
}

/// From the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// `lamp - point`
    Position,
    /// `dot(centre - eye, direction)`, which stands still as both of its terms move.
    Offset,
    /// `dot(normal, heading)`
    Heading,
    /// `point - eye`, at each step of a march. It may be mere fog, or the scene may be built on it.
    Eye,
}

impl<'a> Family<'a, '_> {
    /// Gives the unmoved eye to the reads that place something. `moved` is a survey with the sites.
    pub(super) fn fix_lamps(&mut self, moved: &Survey) -> Result<(), TooLarge> {
        let (flow, survey) = (self.proposer.flow, self.proposer.survey);
        let mut carried =
            Vec::from_iter(survey.trails.iter().filter_map(|trail| self.carried(trail, moved)));
        if carried.is_empty() {
            return Ok(());
        }
        let reads = self.placing_reads(&carried)?;
        let together =
            reads.chunk_by(|&a, &b| whole_expression(flow, a) == whole_expression(flow, b));
        for reads in together.take(MAX_ATTEMPTS) {
            let sites = reads.iter().copied().fold(self.sites.clone(), with_unmoved_eye);
            let fixed = self.survey_with(&sites)?;
            let roles = carried.iter().filter(|one| one.stays_in(&fixed)).map(|one| one.role);
            let Some(role) = roles.min().filter(|_| !self.loses_rays(moved, &fixed)) else {
                continue;
            };
            let gain = |likeness| self.evidence.gain(self.pass, &self.sites, &sites, likeness);
            let is_sound = match role {
                Role::Position => true,
                // Of the two terms, the eye itself has to go on moving.
                Role::Offset => !flow.parent(reads[0]).is_some_and(|user| subtracts(flow, user)),
                Role::Heading => {
                    !is_copy(flow, reads[0])
                        && gain(Likeness::Depths)?.is_none()
                        && gain(Likeness::Colours)? > Some(NO_WORSE)
                }
                Role::Eye => gain(Likeness::Depths)? > Some(BETTER),
            };
            if is_sound {
                self.sites = sites;
                carried.retain(|one| !one.stays_in(&fixed));
            }
            if carried.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn carried(&self, trail: &'a Trail, moved: &Survey) -> Option<Carried<'a>> {
        let (flow, expr) = (self.proposer.flow, trail.expr);
        let (index, value) = (0..2).find_map(|index| Some((index, trail.constant(index)?)))?;
        let follows = !is_same(value, moved.counterpart(trail)?.constant(index)?);
        let (lanes, partners) = (trail.looks[0].lanes, trail.looks[0].vectors.get(1 - index)?);
        let mostly = |test: &dyn Fn(usize) -> bool| 2 * lanes.filter(test).len() > lanes.len();
        let operand = flow[expr].kind.operands()[index];
        let role = if subtracts(flow, expr) {
            let meets_points = trail.stride != Some(1 - index)
                && mostly(&|lane| self.rays.cosine_to(lane, partners[lane]) > 0.995);
            let goes_on = flow.parent(expr).is_some_and(|user| {
                matches!(flow[user].kind, ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, ..))
                    && flow[expr].ty.holds_vector()
            });
            let is_elsewhere = goes_on || !self.holds_origin(trail, index);
            if !follows || !meets_points {
                return None;
            } else if is_elsewhere || names_a_lamp(flow, operand) || names_a_lamp(flow, expr) {
                Role::Position
            } else {
                (trail.looks.len() > 2).then_some(Role::Eye)?
            }
        } else if !matches!(flow[expr].kind, ExprKind::Builtin(..)) {
            return None;
        } else if follows {
            let is_normal = |lane: usize| {
                let along = partners[lane].dot(self.rays.directions[lane].normalize_or_zero());
                partners[lane].is_normalized() && along.abs() < 0.995
            };
            mostly(&is_normal).then_some(Role::Heading)?
        } else {
            let terms = self.proposer.terms(operand, &trail.calls);
            let may_cancel =
                terms.len() == 3 && terms.iter().all(|&(term, _)| !flow.is_fixed_in_frame(term));
            (may_cancel && self.meets_ray(trail)).then_some(Role::Offset)?
        };
        Some(Carried { trail, index, role })
    }

    fn meets_ray(&self, trail: &Trail) -> bool {
        let clue = self.proposer.survey.pairing(self.proposer.flow, trail);
        clue.is_some_and(|clue| self.shares_camera(&clue) && !clue.is_difference())
    }

    /// Whether the camera's rays would start from the unmoved eye somewhere.
    fn loses_rays(&self, before: &Survey, after: &Survey) -> bool {
        self.proposer.survey.trails.iter().any(|trail| {
            let stays = |moved: &Survey, index| {
                let other = moved.counterpart(trail).and_then(|other| other.looks[0].shared(index));
                other.zip(trail.looks[0].shared(index)).is_some_and(|(a, b)| is_same(a, b))
            };
            (0..2).any(|index| stays(after, index) && !stays(before, index))
                && self.meets_ray(trail)
        })
    }

    /// The reads of the eye from which something may be placed, from the likeliest.
    fn placing_reads(&self, carried: &[Carried]) -> Result<Vec<ExprId>, TooLarge> {
        let (flow, survey) = (self.proposer.flow, self.proposer.survey);
        // Where the eye meets something that varies, it starts the ray or looks back along it.
        let may_place = |&read: &ExprId| {
            let is_user = |trail: &Trail| Some(trail.expr) == flow.parent(read);
            carried.iter().any(|one| is_user(one.trail)) || !survey.trails.iter().any(is_user)
        };
        let is_site =
            |&read: &ExprId| self.sites.contains(&Site::new(Tap::Value(read), Part::Origin));
        let reads = flow.expr_ids().filter(|&expr| flow.is_vector_read(expr)).filter(may_place);
        let (mut reads, others): (Vec<_>, Vec<_>) = reads.partition(is_site);
        let sample = &self.evidence.sample;
        reads.extend(reads_of_eye(self.pass, sample, &self.sites, &self.nudge, &others)?);
        reads.sort_by_key(|&read| is_copy(flow, read));
        Ok(reads)
    }
}

/// A mere copy of the eye is apt to serve for highlights too, which should move with it.
fn is_copy(flow: &Flow, read: ExprId) -> bool {
    flow.is_handed_on(read) && !names_a_lamp(flow, read)
}

fn subtracts(flow: &Flow, expr: ExprId) -> bool {
    matches!(
        flow[expr].kind,
        ExprKind::Binary(BinaryOp::Sub, ..)
            | ExprKind::Assign { op: Some(BinaryOp::Sub), .. }
            | ExprKind::Builtin(Builtin::Distance, _)
    )
}

impl Carried<'_> {
    /// Whether it stays put in the scene, in a survey with the eye moved.
    fn stays_in(&self, moved: &Survey) -> bool {
        let values = (self.trail.constant(self.index))
            .zip(moved.counterpart(self.trail).and_then(|other| other.constant(self.index)));
        values.is_some_and(|(still, moved)| is_same(still, moved) != (self.role == Role::Offset))
    }
}

/// But for rounding.
fn is_same(a: Vec3, b: Vec3) -> bool {
    a.distance(b) <= 1e-5 * (1.0 + a.length())
}

fn with_unmoved_eye(mut sites: Vec<Site>, read: ExprId) -> Vec<Site> {
    match sites.iter().position(|site| site.place == Tap::Value(read)) {
        Some(wrapped) => drop(sites.remove(wrapped)),
        None => sites.push(Site::new(Tap::Value(read), Part::Lamp)),
    }
    sites
}

/// A light exactly at the eye differs from the eye only in name: its own, or that of what it becomes.
fn names_a_lamp(flow: &Flow, value: ExprId) -> bool {
    [Path::of(flow, value), flow.destination(value)].into_iter().flatten().any(|path| {
        let name = path.text(flow).to_lowercase();
        ["l", "lp", "lpos", "ld", "ldir"].contains(&name.as_str())
            || ["lig", "lamp"].iter().any(|part| name.contains(part))
    })
}

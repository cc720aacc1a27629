//! Shaders with no origin: the eye is at zero, and multiples of the direction serve as points.

use super::candidate::{Candidate, Proposer};
use super::clue::{Clue, Kind, is_summed};
use super::kin::is_unmoved;
use super::lineage::Link;
use super::survey::{Scope, Survey};
use crate::flow::{Flow, Path};
use crate::front::ir::{ExprId, ExprKind};
use crate::interpret::{Tap, TooLarge};
use crate::observe::{Nudge, Part, Pass, Pose, Rig, Sample, Site, median};

impl Proposer<'_> {
    /// Every multiple of this clue's direction that serves as a point.
    pub(super) fn travels(&self, clue: &Clue) -> Vec<Site> {
        let flow = self.flow;
        let is_sibling = |other: &Clue| {
            other.kind == Kind::Travel
                && other.fan.zip(clue.fan).is_some_and(|(a, b)| a.matches(&b))
        };
        let mut products: Vec<_> =
            self.survey.pairings(flow).filter(is_sibling).map(|other| other.trail.expr).collect();
        // Those that too few pixels reached are told by their operand.
        let function = flow.function_of(clue.trail.expr);
        let held = Path::of(flow, clue.direction.expr);
        products.extend(flow.expr_ids().filter(|&expr| {
            let same_operand = held.is_some()
                && flow.scaled_vector(expr).is_some_and(|v| Path::of(flow, v) == held);
            let unseen = !self.survey.trails.iter().any(|trail| trail.expr == expr);
            same_operand
                && unseen
                && flow.function_of(expr) == function
                && !is_summed(flow, expr)
                && !flow.only_rescales(expr)
        }));
        products.sort();
        products.dedup();
        products.into_iter().map(|expr| Site::new(Tap::Value(expr), Part::Travel)).collect()
    }

    /// With the eye at zero, `p - centre` looks like a step, but would move one object alone.
    pub(super) fn is_already_a_point(&self, clue: &Clue) -> bool {
        let earlier =
            self.survey.trails.iter().take_while(|trail| !std::ptr::eq(*trail, clue.trail));
        let mut products = earlier.filter(|trail| self.flow.scaled_vector(trail.expr).is_some());
        clue.kind == Kind::Step
            && clue.trail.stride != Some(clue.direction.index)
            && products.any(|trail| {
                let travel = self
                    .survey
                    .pairing(self.flow, trail)
                    .filter(|other| other.kind == Kind::Travel);
                travel.and_then(|other| other.fan.zip(clue.fan)).is_some_and(|(a, b)| a.matches(&b))
            })
    }
}

/// The origins in calls such as `trace(vec3(0), rd)`, where the shader leaves it out elsewhere.
pub(super) fn zeros_passed_with(flow: &Flow, direction: &Link) -> Vec<Site> {
    let is_zero = |expr: &ExprId| match &flow[*expr].kind {
        ExprKind::Construct(parts) => {
            flow[*expr].ty.holds_vector()
                && parts.iter().all(|&part| matches!(flow[part].kind, ExprKind::Literal(0)))
        }
        _ => false,
    };
    let is_direction =
        |expr: &ExprId| Path::of(flow, *expr).is_some_and(|path| Some(path) == direction.path);
    let calls = flow.expr_ids().filter_map(|expr| match &flow[expr].kind {
        ExprKind::Call(_, arguments) if arguments.iter().any(is_direction) => Some(arguments),
        _ => None,
    });
    let zeros = calls.filter_map(|arguments| arguments.iter().copied().find(is_zero));
    zeros.map(|zero| Site::new(Tap::Value(zero), Part::Origin)).collect()
}

impl Candidate {
    /// Leaves out the products that are made from a point which has moved already, as when the scene
    /// scales its space.
    pub(super) fn moving_each_point_once(
        mut self,
        pass: Pass,
        sample: &Sample,
    ) -> Result<Self, TooLarge> {
        let products =
            |sites: &[Site]| sites.iter().filter(|site| site.part == Part::Travel).count();
        if self.kind != Kind::Travel || products(&self.sites) < 2 {
            return Ok(self);
        }
        let rays = Rig::new(pass, self.sites.clone())?.rays(sample, None);
        let Some(pose) = Pose::fit(&sample.places(), &rays) else { return Ok(self) };
        let still = Survey::take(pass, sample, Scope::Pairings, &[], None)?;
        let mut earlier: Vec<Site> = Vec::new();
        for trail in &still.trails {
            let site = Site::new(Tap::Value(trail.expr), Part::Travel);
            if !self.sites.contains(&site) || earlier.contains(&site) {
                continue;
            }
            let look = &trail.looks[0];
            let reach = median(look.lanes.iter().map(|lane| look.vectors[0][lane].length()));
            let nudge = Nudge::new(&pose, 0.0, |_| 0.05 * reach.unwrap_or(1.0));
            let moved = Survey::take(pass, sample, Scope::Pairings, &earlier, Some(&nudge))?;
            if moved.counterpart(trail).is_none_or(|other| is_unmoved(trail, other, 0)) {
                earlier.push(site);
            } else {
                self.sites.retain(|kept| *kept != site);
            }
        }
        Ok(self)
    }
}

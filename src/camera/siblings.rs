//! Where to move the camera's further rays: neighbours, other samples, and copies of its origin.

use super::candidate::extend;
use super::clue::{Clue, Kind, Operand};
use super::kin::{Family, is_unmoved, moves_once};
use super::lineage::Link;
use super::placement::{initialises_constant, where_finished};
use super::survey::{Survey, Trail};
use crate::front::ir::{BinaryOp, ExprKind};
use crate::interpret::{Tap, TooLarge};
use crate::observe::{Part, Rig, Site};

impl<'a> Family<'a, '_> {
    /// Adds the sites of one more ray of this camera, if there is one.
    pub(super) fn adopt_sibling(&mut self, moved: &Survey) -> Result<bool, TooLarge> {
        let neighbours =
            self.proposer.survey.trails.iter().filter_map(|trail| self.neighbour(trail, moved));
        let clues: Vec<_> = self
            .partly_unmoved(moved)
            .chain(neighbours)
            .filter(|(clue, _)| self.shares_camera(clue))
            .collect();
        for (clue, still) in clues {
            let choices = if still[clue.direction.index] {
                self.direction_sites(&clue)
            } else if clue.kind == Kind::Projection {
                vec![self.eye_in_projection(&clue)?]
            } else {
                vec![self.origin_sites(&clue)]
            };
            for more in choices {
                if self.adopt(more)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn adopt(&mut self, mut more: Vec<Site>) -> Result<bool, TooLarge> {
        let is_known = |site: &Site| self.sites.iter().any(|known| known.place == site.place);
        if more.iter().all(is_known) || self.tried.contains(&more) {
            return Ok(false);
        }
        self.tried.push(more.clone());
        if more[0].part == Part::Direction && self.runs_backward(&more)? {
            more.iter_mut().for_each(|site| site.reversed = !site.reversed);
        }
        let mut sites = self.sites.clone();
        extend(&mut sites, more);
        let is_sound = moves_once(self.pass, self.evidence, &self.sites, &sites)?;
        if is_sound {
            self.sites = sites;
        }
        Ok(is_sound)
    }

    /// Where a direction is finished, or else where it is used, as the camera's may be made from it.
    fn direction_sites(&self, clue: &Clue) -> Vec<Vec<Site>> {
        let links = self.proposer.direction(clue, false);
        let Some(root) =
            links.last().filter(|root| clue.kind != Kind::Offset || root.path.is_some())
        else {
            return Vec::new();
        };
        let finished = root.sites(Part::Direction, where_finished(self.proposer.flow, root));
        let leaves_eye = clue.trail.stride == Some(clue.direction.index)
            && clue.origin.is_some_and(|origin| self.holds_origin(clue.trail, origin.index));
        let meets_scene = clue.is_stride() || leaves_eye || clue.kind == Kind::Projection;
        let used = meets_scene.then(|| self.outermost_sites(&links, Part::Direction));
        [finished].into_iter().chain(used).collect()
    }

    fn runs_backward(&self, directions: &[Site]) -> Result<bool, TooLarge> {
        let rays = Rig::new(self.pass, directions.to_vec())?.rays(&self.evidence.sample, None);
        let sign = |lane: usize| rays.directions[lane].dot(self.rays.directions[lane]).signum();
        Ok(rays.lanes.iter().map(sign).sum::<f32>() < 0.0)
    }

    /// The copy of the eye in `dot(centre - eye, d)`, where that did not follow the ray.
    fn eye_in_projection(&self, clue: &Clue) -> Result<Vec<Site>, TooLarge> {
        let mut terms = self.proposer.origin_operands(clue, &[]);
        // The last is the whole, and a normal may well equal the eye.
        terms.pop();
        for (term, calls) in terms {
            let sites = self
                .outermost_sites(&self.proposer.origin(clue, term, &calls, false), Part::Origin);
            if self.stays_behind(&sites)? {
                return Ok(sites);
            }
        }
        Ok(Vec::new())
    }

    /// Adds the writes with which a loop makes the ray ready for its next sample.
    pub(super) fn adopt_renewals(&mut self) -> Result<(), TooLarge> {
        let flow = self.proposer.flow;
        for site in self.sites.clone() {
            let Some((path, function)) = site.place.path().zip(site.place.function(flow)) else {
                continue;
            };
            for definition in flow.definitions(path, function) {
                let is_later = definition.tokens.start > site.place.position(flow);
                let repeats = flow.loops_running(definition.statement).next().is_some();
                let value = definition.value.filter(|(_, steps)| steps.is_empty());
                if let Some((value, _)) = value.filter(|_| definition.afresh && is_later && repeats)
                {
                    let renewal = [Site { place: Tap::Value(value), ..site.clone() }];
                    if self.stays_behind(&renewal)? {
                        extend(&mut self.sites, renewal);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether further sites meet the camera's own origin or direction, though that has been moved.
    fn stays_behind(&self, sites: &[Site]) -> Result<bool, TooLarge> {
        let mut rig = Rig::new(self.pass, [sites, &self.sites].concat())?;
        rig.recorded = sites.len();
        let theirs = rig.shoot(&self.evidence.sample, Some(&self.nudge)).rays;
        let is_met = !theirs.with_origin.and(self.rays.with_origin).or(theirs.lanes).is_empty();
        Ok(is_met
            && !theirs.differ_in_origin(&self.rays, 1e-3 * self.evidence.depth)
            && !theirs.differ_in_direction(&self.rays, 0.1 * self.nudge.slopes[0]))
    }

    fn origin_sites(&self, clue: &Clue) -> Vec<Site> {
        let Some(mut origin) = clue.origin.filter(|_| clue.is_stride()) else { return Vec::new() };
        let mut part = Part::Origin;
        if !self.holds_origin(clue.trail, origin.index) {
            // In an object's own frame it has no depth to be sheared by.
            part = Part::Travel;
            let Some(own) = self.step_alongside(clue.trail) else { return Vec::new() };
            origin.negated ^= own.direction.negated != clue.direction.negated;
        }
        self.outermost_sites(&self.proposer.origin(clue, origin, &clue.trail.calls, false), part)
    }

    /// A copy that is edited where it is passed or used cannot disturb the camera's own code.
    fn outermost_sites(&self, links: &[Link], part: Part) -> Vec<Site> {
        let flow = self.proposer.flow;
        let outermost = links.last().map(|root| root.calls.len());
        let Some(link) = links.iter().find(|link| Some(link.calls.len()) == outermost) else {
            return Vec::new();
        };
        let is_plain_read = flow[link.at].ty.holds_vector()
            && !flow.is_target(link.at)
            && !matches!(flow[link.at].kind, ExprKind::Call(..) if link.path.is_some());
        let places = if is_plain_read && !initialises_constant(flow, link.at) {
            vec![Tap::Value(link.at)]
        } else {
            where_finished(flow, link)
        };
        link.sites(part, places)
    }

    /// In `rdx - rd` both sides are rays, and the first may be the one that stayed behind.
    fn neighbour(&self, trail: &'a Trail, moved: &Survey) -> Option<(Clue<'a>, [bool; 2])> {
        let ExprKind::Binary(BinaryOp::Sub, expr, _) = self.proposer.flow[trail.expr].kind else {
            return None;
        };
        let (look, other) = (&trail.looks[0], moved.counterpart(trail)?);
        let still = [0, 1].map(|index| is_unmoved(trail, other, index));
        let fan = (still == [true, false])
            .then(|| self.proposer.survey.fan(look.lanes, &look.vectors[0]))??;
        let direction = Operand { expr, index: 0, negated: false };
        Some((Clue { kind: Kind::Lone, trail, direction, origin: None, fan: Some(fan) }, still))
    }
}

//! Lights and objects that are placed from the camera. They must stay where the middle view has
//! them, or shadows would swim between views, and the objects would lie at infinity.

use super::carried::{Carried, Role, is_same, names_a_lamp};
use super::kin::Family;
use super::placement::whole_expression;
use super::survey::{Survey, Trail};
use crate::flow::Flow;
use crate::front::ir::ExprId;
use crate::interpret::{Tap, TooLarge};
use crate::observe::{Part, Site, reads_of_eye};

/// How many edits are tried for all of a shader's lamps together.
const MAX_ATTEMPTS: usize = 16;

/// The least gain from fixing a light's heading. Highlights hide it, but a fixed ray loses far more.
const NO_WORSE: f32 = -0.15;

/// The least gain in depth that shows the scene to be built on the eye.
const BETTER: f32 = 0.3;

impl Family<'_, '_> {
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
            let gain = || self.evidence.gain(self.pass, &self.sites, &sites);
            let is_sound = match role {
                Role::Position => true,
                // Of the two terms, the eye itself has to go on moving.
                Role::Offset => !flow.parent(reads[0]).is_some_and(|user| flow.subtracts(user)),
                Role::Heading if is_copy(flow, reads[0]) => false,
                Role::Heading => {
                    let gain = gain()?;
                    gain.depths.is_none() && gain.colours > Some(NO_WORSE)
                }
                Role::Eye => gain()?.depths > Some(BETTER),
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

fn with_unmoved_eye(mut sites: Vec<Site>, read: ExprId) -> Vec<Site> {
    match sites.iter().position(|site| site.place == Tap::Value(read)) {
        Some(wrapped) => drop(sites.remove(wrapped)),
        None => sites.push(Site::new(Tap::Value(read), Part::Lamp)),
    }
    sites
}

//! What else has to change once a ray is moved, and what else goes on unmoved.
//!
//! A second survey, with the ray moved, shows which values followed it. A ray that did not is
//! either the same camera's, such as a neighbour for texture filtering, or another camera's.

use super::candidate::{Candidate, Proposer};
use super::clue::{Clue, Kind};
use super::evidence::Evidence;
use super::survey::{Scope, Survey, Trail};
use crate::flow::Path;
use crate::front::ir::ExprKind;
use crate::interpret::{TooLarge, shared_value};
use crate::observe::{Fan, Nudge, Pass, Rays, Rig, Site};

const MAX_SIBLINGS: usize = 32;

pub struct Kin<'a> {
    /// The candidate's sites, with those of its siblings and lamps.
    pub sites: Vec<Site>,
    /// Marches along rays that are not this camera's and do not follow it.
    pub strangers: Vec<Clue<'a>>,
    /// Steps that follow its direction from an origin of their own, as a sky's may.
    pub other_eyes: Vec<Clue<'a>>,
}

/// The sites with those of the camera's steps that only a few pixels take, as to shade a small
/// subject.
pub fn with_rare_kin(
    pass: Pass,
    sites: Vec<Site>,
    proposer: &Proposer,
    evidence: &Evidence,
) -> Result<Vec<Site>, TooLarge> {
    let Some(sample) = proposer.survey.closer_look(&evidence.sample) else {
        return Ok(sites);
    };
    let survey = Survey::take(pass, &sample, Scope::Pairings, &[], None)?;
    let closer = evidence.retaken(&mut Rig::new(pass, sites.clone())?, sample);
    Ok(find_kin(pass, &sites, &Proposer { survey: &survey, ..*proposer }, &closer)?.sites)
}

/// The proposer's survey must be of the evidence's sample.
pub fn find_kin<'a>(
    pass: Pass,
    sites: &[Site],
    proposer: &Proposer<'a>,
    evidence: &Evidence,
) -> Result<Kin<'a>, TooLarge> {
    let mut family = Family::new(pass, sites, proposer, evidence);
    family.adopt_renewals()?;
    loop {
        let moved = family.survey_with(&family.sites)?;
        if family.sites.len() >= sites.len() + MAX_SIBLINGS || !family.adopt_sibling(&moved)? {
            family.fix_lamps(&moved)?;
            // A step along this camera's own ray that could not be adopted lies upstream of it.
            let is_stranger = |clue: &Clue| {
                clue.kind <= Kind::Travel && (!family.shares_camera(clue) || clue.is_stride())
            };
            let strangers = family.unmoved_rays(&moved).filter(is_stranger).collect();
            let other_eyes = family.other_eyes(&moved).collect();
            return Ok(Kin { sites: family.sites, strangers, other_eyes });
        }
    }
}

/// A camera's sites so far, and the move by which their effects are told.
pub struct Family<'a, 'p> {
    pub pass: Pass<'p>,
    pub proposer: &'p Proposer<'a>,
    pub evidence: &'p Evidence,
    pub nudge: Nudge,
    pub rays: Rays,
    fan: Option<Fan>,
    pub sites: Vec<Site>,
    pub tried: Vec<Vec<Site>>,
}

impl<'a, 'p> Family<'a, 'p> {
    pub(super) fn new(
        pass: Pass<'p>,
        sites: &[Site],
        proposer: &'p Proposer<'a>,
        evidence: &'p Evidence,
    ) -> Self {
        let rays = evidence.shot.rays.clone();
        let fan = Fan::fit(&evidence.sample.places(), rays.lanes, &rays.directions);
        let (nudge, sites) = (evidence.side_view(), sites.to_vec());
        Self { pass, proposer, evidence, nudge, rays, fan, sites, tried: Vec::new() }
    }

    /// A survey with the ray moved at these sites.
    pub(super) fn survey_with(&self, sites: &[Site]) -> Result<Survey, TooLarge> {
        Survey::take(self.pass, &self.evidence.sample, Scope::Pairings, sites, Some(&self.nudge))
    }

    pub(super) fn shares_camera(&self, clue: &Clue) -> bool {
        match (clue.fan, self.fan) {
            (Some(theirs), Some(ours)) => theirs.matches(&ours),
            (None, None) => {
                let look = &clue.trail.looks[0];
                let lane = look.lanes.iter().next().unwrap_or(0);
                look.vectors[clue.direction.index][lane]
                    .normalize_or_zero()
                    .dot(self.evidence.pose.forward)
                    .abs()
                    > 0.99
            }
            _ => false,
        }
    }

    /// The clues in which one side or the other kept its value when the ray moved.
    pub(super) fn partly_unmoved(
        &self,
        moved: &Survey,
    ) -> impl Iterator<Item = (Clue<'a>, [bool; 2])> {
        let (flow, survey) = (self.proposer.flow, self.proposer.survey);
        survey.trails.iter().filter_map(move |trail| {
            let other = moved.counterpart(trail)?;
            let still = [0, 1].map(|index| is_unmoved(trail, other, index));
            let varies = |index: usize| {
                trail.looks[0]
                    .vectors
                    .get(index)
                    .is_some_and(|v| shared_value(v, trail.looks[0].lanes).is_none())
            };
            let is_origin = |index: usize| {
                self.holds_origin(trail, index)
                    || self.step_alongside(trail).is_some()
                    || matches!(flow[trail.expr].kind, ExprKind::Builtin(..))
            };
            let suspect = (0..2).any(|index| still[index] && (varies(index) || is_origin(index)));
            Some((suspect.then(|| survey.pairing(flow, trail))??, still))
        })
    }

    fn unmoved_rays(&self, moved: &Survey) -> impl Iterator<Item = Clue<'a>> {
        self.partly_unmoved(moved)
            .filter(|(clue, still)| {
                still[clue.direction.index]
                    && (clue.fan.is_some() || still[1 - clue.direction.index])
            })
            .map(|(clue, _)| clue)
    }

    fn other_eyes(&self, moved: &Survey) -> impl Iterator<Item = Clue<'a>> {
        let (flow, survey) = (self.proposer.flow, self.proposer.survey);
        let stays = move |trail: &&Trail| {
            let (Some(stride), Some(other)) = (trail.stride, moved.counterpart(trail)) else {
                return false;
            };
            is_unmoved(trail, other, 1 - stride) && !is_unmoved(trail, other, stride)
        };
        let clues = survey.trails.iter().filter(stays).filter_map(|t| survey.pairing(flow, t));
        let is_eye = |clue: &Clue| clue.origin.is_some_and(|origin| !origin.negated);
        clues.filter(move |clue| clue.is_stride() && is_eye(clue) && self.shares_camera(clue))
    }

    pub(super) fn holds_origin(&self, trail: &Trail, index: usize) -> bool {
        let look = &trail.looks[0];
        let lanes = look.lanes.and(self.rays.with_origin);
        let slack = 1e-3 * self.evidence.depth;
        !lanes.is_empty()
            && look.vectors.get(index).is_some_and(|v| {
                lanes.iter().all(|lane| v[lane].distance(self.rays.origins[lane]) < slack)
            })
    }

    /// The camera's own step that takes the very same stride as this one, from another origin. A
    /// scene that is written inside the march has one such origin for each object.
    pub(super) fn step_alongside(&self, trail: &Trail) -> Option<Clue<'a>> {
        let (flow, survey) = (self.proposer.flow, self.proposer.survey);
        let stride = |trail: &Trail| {
            let ExprKind::Binary(_, a, b) = flow[trail.expr].kind else { return None };
            let direction = Path::of(flow, flow.scaled_vector([a, b][trail.stride?])?)?;
            Some((direction, trail.looks[0].vectors[trail.stride?]))
        };
        let own = stride(trail)?;
        let alongside = survey.trails.iter().find(|other| {
            other.stride.is_some_and(|index| self.holds_origin(other, 1 - index))
                && other.calls == trail.calls
                && stride(other).as_ref() == Some(&own)
        })?;
        survey.pairing(flow, alongside)
    }
}

/// Whether, with `all` sites moved, the ray that reaches the `first` of them is still the shader's
/// own. It is not if a further site is one of its ingredients.
pub fn moves_once(
    pass: Pass,
    evidence: &Evidence,
    first: &[Site],
    all: &[Site],
) -> Result<bool, TooLarge> {
    let last_ray = |sites: &[Site]| -> Result<Rays, TooLarge> {
        let mut rig = Rig::new(pass, sites.to_vec())?;
        rig.recorded = first.len();
        Ok(rig.rays(&evidence.sample, Some(&evidence.side_view())))
    };
    let (before, after) = (last_ray(first)?, last_ray(all)?);
    Ok(before.directions == after.directions && before.origins == after.origins)
}

pub fn is_unmoved(trail: &Trail, other: &Trail, index: usize) -> bool {
    let (look, other) = (&trail.looks[0], &other.looks[0]);
    let lanes = look.lanes.and(other.lanes);
    let (Some(before), Some(after)) = (look.vectors.get(index), other.vectors.get(index)) else {
        return false;
    };
    // The distance along an unmoved direction changes if its origin has moved.
    let same_line = |lane: usize| {
        before[lane].normalize_or_zero().cross(after[lane].normalize_or_zero()).length() < 1e-5
    };
    let varies = shared_value(before, lanes).is_none();
    lanes.len() >= 8
        && lanes.iter().all(|lane| before[lane] == after[lane] || varies && same_line(lane))
}

impl Candidate {
    /// Whether two candidates would move the same direction.
    pub fn shares_direction(&self, sites: &[Site]) -> bool {
        sites.iter().any(|site| site.place == self.sites[0].place)
    }
}

//! Finds the camera of one pass: survey, propose, try, and weigh against any other camera.

use super::candidate::{Candidate, Proposer};
use super::clue::{Clue, Kind};
use super::evidence::Evidence;
use super::fluke::find_fault;
use super::hint::Hints;
use super::miss::{Miss, Share};
use super::shape;
use super::survey::{Scope, Survey};
use super::trial::{Failure, run_trial};
use super::vote::CONVINCING;
use crate::flow::Flow;
use crate::interpret::TooLarge;
use crate::observe::{Part, Pass, Rays, Rig, Sample, Site};

/// A shader may open on a title card, so at least this many moments are surveyed before giving up.
/// The rest are too, unless a ray has been seen to disagree.
const SURVEYED_MOMENTS: usize = 3;

const MAX_TRIALS: usize = 24;

/// How many candidates are tried in all once one has passed, without being convincing.
const SECOND_OPINIONS: usize = 4;

/// Steps after which no further candidate is tried.
const MAX_STEPS: u64 = 25_000_000;

/// A camera that has passed its trial.
#[derive(Clone)]
pub struct Found {
    pub candidate: Candidate,
    pub evidence: Evidence,
    pub keep_length: bool,
    /// Whether its picture is mirrored or repeated across the screen at some moments.
    pub folds: bool,
    /// The samples in which it does not run.
    pub absences: Vec<Sample>,
    /// Whether it fills several panes that look different ways, as a mirror's halves do.
    pub mirrored: bool,
    /// Lesser cameras, which are left alone.
    pub others: Vec<Share>,
    /// The candidates that were tried first.
    pub rejected: Vec<(Candidate, Failure)>,
}

impl Found {
    /// Whether a run of its sites met less of the ray than its trial did.
    pub(super) fn is_absent_from(&self, rays: &Rays) -> bool {
        rays.lanes.is_empty()
            || rays.with_origin.is_empty() != self.evidence.shot.rays.with_origin.is_empty()
    }

    fn displaces(&self, earlier: &Self, flow: &Flow) -> bool {
        // A helper's own copy of the origin shows its points better, but moves only what it draws.
        let holder = |found: &Self| {
            found
                .candidate
                .sites
                .iter()
                .find(|site| site.part == Part::Origin)
                .map(|site| site.place.function(flow))
        };
        let is_narrower = self.candidate.shares_direction(&earlier.candidate.sites)
            && holder(self) != holder(earlier);
        let holds_up =
            earlier.candidate.kind == Kind::Step && earlier.evidence.agreement > CONVINCING / 2.0;
        self.evidence.beats(&earlier.evidence) && !(is_narrower && holds_up)
            || self.is_subject_before(earlier)
    }

    /// Whether this marches along a direction by which the other only looks up a backdrop or a haze.
    pub(super) fn is_subject_before(&self, other: &Self) -> bool {
        self.candidate.shares_direction(&other.candidate.sites)
            && self.evidence.marches
            && (!other.evidence.marches || self.evidence.retraces() && !other.evidence.retraces())
            && self.evidence.agreement >= CONVINCING.max(other.evidence.agreement - 0.1)
            && self.evidence.pose.eye != other.evidence.pose.eye
    }
}

pub fn search(pass: Pass, samples: &[Sample], hints: &Hints) -> Result<Found, Miss> {
    let step_limit = pass.studio.steps() + MAX_STEPS;
    let mut search = Search {
        pass,
        hints,
        step_limit,
        samples: samples.to_vec(),
        tried: Vec::new(),
        rejected: Vec::new(),
        unconfirmed: Vec::new(),
    };
    let mut oddity = None;
    for moment in 0..samples.len() {
        let is_spent = search.was_tried() || oddity.is_some() || pass.studio.steps() > step_limit;
        if moment >= SURVEYED_MOMENTS && is_spent {
            break;
        }
        let survey = Survey::take(pass, &search.samples[0], Scope::Pairings, &[], None)?;
        if survey.endless {
            return Err(Miss::Endless);
        }
        let proposer = Proposer { flow: pass.flow, survey: &survey, hints };
        if let Some(found) = search.among_all(&proposer)? {
            let surer = match search.overturn(&found)? {
                None => search.with_surfaces(&found)?,
                rival => rival,
            };
            return match surer {
                Some(surer) => search.settle_afresh(surer),
                None => search.settle(&proposer, found),
            };
        }
        oddity = oddity.or_else(|| shape::of_unfitted_rays(pass.flow, &survey));
        search.samples.rotate_left(1);
    }
    if let Some(found) = search.appeal()? {
        return search.settle_afresh(found);
    }
    Err(oddity.filter(|_| !search.was_tried()).unwrap_or(Miss::Unverified(search.rejected)))
}

pub struct Search<'a> {
    pub pass: Pass<'a>,
    pub hints: &'a Hints,
    step_limit: u64,
    /// The first is the one that was surveyed.
    pub samples: Vec<Sample>,
    tried: Vec<Vec<Site>>,
    pub rejected: Vec<(Candidate, Failure)>,
    /// Those of them that passed a first trial, with how much of the picture they moved.
    unconfirmed: Vec<(Candidate, f32)>,
}

impl Search<'_> {
    /// Whether a likely ray has had a full trial.
    fn was_tried(&self) -> bool {
        self.rejected.iter().any(|(candidate, failure)| {
            candidate.kind <= Kind::Offset && matches!(failure, Failure::Disagrees(_))
        })
    }

    /// Settles on a ray that passed at another moment than the one surveyed.
    fn settle_afresh(self, found: Found) -> Result<Found, Miss> {
        let (pass, hints) = (self.pass, self.hints);
        let survey = Survey::take(pass, &self.samples[0], Scope::Pairings, &[], None)?;
        self.settle(&Proposer { flow: pass.flow, survey: &survey, hints }, found)
    }

    fn among_all(&mut self, proposer: &Proposer) -> Result<Option<Found>, TooLarge> {
        let mut best = None;
        // Clues are worked out as needed, since the first usually settles it.
        let (mut doubtful, mut weaker) = (Vec::new(), Vec::new());
        let steps = proposer.survey.pairings(proposer.flow).filter_map(|clue| {
            if clue.kind > Kind::Travel || clue.is_difference() {
                weaker.push(clue);
            } else if clue.fan.is_none() || clue.leaves_its_line() || clue.is_bare_sum() {
                // `x * right + y * up + z * forward` passes for a step of parallel rays.
                doubtful.push(clue);
            } else {
                return Some(clue);
            }
            None
        });
        self.among(proposer, steps.take(MAX_TRIALS / 3), &mut best)?;
        doubtful.sort_by_key(Clue::leaves_its_line);
        self.among(proposer, doubtful.into_iter().take(MAX_TRIALS / 3), &mut best)?;
        weaker.sort_by_key(|clue| clue.kind);
        self.among(proposer, weaker.into_iter().take(MAX_TRIALS / 3), &mut best)?;
        if best.as_ref().is_none_or(|found| !found.evidence.traces) {
            self.among_lone_vectors(proposer, &mut best)?;
        }
        Ok(best)
    }

    pub(super) fn among_lone_vectors(
        &mut self,
        proposer: &Proposer,
        best: &mut Option<Found>,
    ) -> Result<(), TooLarge> {
        let vectors = Survey::take(self.pass, &self.samples[0], Scope::Vectors, &[], None)?;
        self.among(proposer, vectors.lone_vectors(proposer.flow).into_iter(), best)
    }

    /// Tries candidates until one is convincing, keeping the best.
    fn among<'c>(
        &mut self,
        proposer: &Proposer,
        mut clues: impl Iterator<Item = Clue<'c>>,
        best: &mut Option<Found>,
    ) -> Result<(), TooLarge> {
        let start = self.tried.len();
        let is_over = |search: &Self, best: &Option<Found>| {
            best.as_ref().is_some_and(|found| found.evidence.settles_it())
                || search.tried.len() >= start + MAX_TRIALS / 2
                || search.tried.len() >= SECOND_OPINIONS
                    && best.as_ref().is_some_and(|found| found.evidence.traces)
                || search.pass.studio.steps() > search.step_limit
        };
        while !is_over(self, best) {
            let Some(clue) = clues.next() else { break };
            for candidate in proposer.candidates(&clue) {
                if is_over(self, best) || self.tried.contains(&candidate.sites) {
                    continue;
                }
                if let Some(found) = self.try_candidate(candidate)?
                    && best.as_ref().is_none_or(|best| found.displaces(best, self.pass.flow))
                    && self.confirms(&found)?
                {
                    *best = Some(found);
                }
            }
        }
        Ok(())
    }

    fn confirms(&mut self, found: &Found) -> Result<bool, TooLarge> {
        let is_part = |(whole, reach): &(Candidate, f32)| {
            found.candidate.shares_direction(&whole.sites) && found.evidence.reach < 0.6 * reach
        };
        // An object's centre is no eye, though it may fit better than the eye that moves far more.
        let failure = if !found.evidence.traces && self.unconfirmed.iter().any(is_part) {
            Some(Failure::Partial)
        } else {
            find_fault(self.pass, found, self.samples.len())?
        };
        self.unconfirmed.extend(failure.map(|_| (found.candidate.clone(), found.evidence.reach)));
        self.rejected.extend(failure.map(|failure| (found.candidate.clone(), failure)));
        Ok(failure.is_none())
    }

    pub(super) fn try_candidate(
        &mut self,
        candidate: Candidate,
    ) -> Result<Option<Found>, TooLarge> {
        self.tried.push(candidate.sites.clone());
        let candidate = candidate.moving_each_point_once(self.pass, &self.samples[0])?;
        let mut rig = Rig::new(self.pass, candidate.sites.clone())?;
        let verdict = run_trial(&mut rig, &self.samples);
        Ok(match verdict {
            Ok(evidence) => {
                let candidate = Candidate { sites: rig.sites, ..candidate };
                Some(Found {
                    candidate,
                    evidence,
                    keep_length: rig.keep_length,
                    folds: false,
                    absences: Vec::new(),
                    mirrored: false,
                    others: Vec::new(),
                    rejected: Vec::new(),
                })
            }
            Err(Failure::Steers)
                if let Some(later) = candidate.aimed_with_its_origin(self.pass.flow) =>
            {
                return self.try_candidate(later);
            }
            Err(failure) => {
                self.rejected.push((candidate, failure));
                None
            }
        })
    }
}

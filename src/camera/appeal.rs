//! The likeliest ray may have been tried at a bad moment, as when the eye passes through a wall.

use super::candidate::Proposer;
use super::clue::Kind;
use super::fluke::find_fault_on_appeal;
use super::search::{Found, Search};
use super::survey::{Scope, Survey};
use super::trial::{Failure, promises_surfaces};
use crate::interpret::TooLarge;
use crate::observe::Rig;

/// A ray that has failed must then pass at this many other moments.
const PASSES: usize = 2;

/// How many other moments may improve on a winner that has nothing but colours in its favour.
const SECOND_THOUGHTS: usize = 2;

impl Search<'_> {
    /// When nothing has passed, tries the first ray again at the next moments.
    pub(super) fn appeal(&mut self) -> Result<Option<Found>, TooLarge> {
        let Some((candidate, Failure::Disagrees(_))) = self.rejected.first().cloned() else {
            return Ok(None);
        };
        let mut passed = None;
        for _ in 0..PASSES {
            self.samples.rotate_left(1);
            let Some(found) = self.try_candidate(candidate.clone())? else { return Ok(None) };
            if find_fault_on_appeal(self.pass, &found, self.samples.len())?.is_some() {
                return Ok(None);
            }
            passed = Some(found);
        }
        Ok(passed)
    }

    /// A ray whose depths were only estimated may find its surfaces at another moment. The whole
    /// clip is measured in the way that was tried.
    pub(super) fn with_surfaces(&mut self, winner: &Found) -> Result<Option<Found>, TooLarge> {
        if winner.evidence.source.is_solid() || !winner.evidence.marches {
            return Ok(None);
        }
        let mut rig = Rig::new(self.pass, winner.candidate.sites.clone())?;
        rig.keep_length = winner.keep_length;
        let mut others = self.samples.iter().skip(1).take(SECOND_THOUGHTS);
        let Some(skipped) = others.position(|sample| promises_surfaces(&mut rig, sample)) else {
            return Ok(None);
        };
        let is_surer = |found: &Found| {
            found.evidence.retraces() && found.evidence.agreement > winner.evidence.agreement - 0.1
        };
        self.samples.rotate_left(skipped + 1);
        let surer = self.try_candidate(winner.candidate.clone())?.filter(is_surer);
        if surer.is_none() {
            self.samples.rotate_right(skipped + 1);
        }
        Ok(surer)
    }

    /// Among many unlikely candidates one may well fit the colours. It gives way to a step that
    /// finds its surfaces again at another moment.
    pub(super) fn overturn(&mut self, winner: &Found) -> Result<Option<Found>, TooLarge> {
        let was_likeliest = self.rejected.is_empty() && winner.candidate.kind <= Kind::Projection;
        if was_likeliest || winner.evidence.retraces() {
            return Ok(None);
        }
        let samples = self.samples.clone();
        for _ in 0..SECOND_THOUGHTS {
            self.samples.rotate_left(1);
            let survey = Survey::take(self.pass, &self.samples[0], Scope::Pairings, &[], None)?;
            let proposer = Proposer { flow: self.pass.flow, survey: &survey, hints: self.hints };
            let steps = survey.pairings(proposer.flow).filter(|clue| clue.is_stride());
            let likeliest = steps.flat_map(|clue| proposer.candidates(&clue)).next();
            let Some(rival) = likeliest else { continue };
            if rival.sites == winner.candidate.sites {
                break;
            }
            let is_surer = |rival: &Found| {
                let evidence = &rival.evidence;
                evidence.traces
                    && evidence.retraces()
                    && evidence.agreement > 0.0
                    && evidence.reach > 0.5 * winner.evidence.reach
            };
            if let Some(rival) = self.try_candidate(rival)?.filter(is_surer) {
                return Ok(Some(rival));
            }
        }
        self.samples = samples;
        Ok(None)
    }
}

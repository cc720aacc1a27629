//! Completes a camera that has passed its trial, and weighs it against any other in the picture.

use super::candidate::{Candidate, Proposer};
use super::evidence::Evidence;
use super::hint::Hints;
use super::kin::{find_kin, with_rare_kin};
use super::miss::{Miss, Share};
use super::search::{Found, Search};
use super::shape;
use super::survey::{Scope, Survey};
use super::trial::run_trial;
use super::vote::CONVINCING;
use crate::interpret::{LaneSet, TooLarge};
use crate::observe::{Nudge, Pose, Rig};

/// A camera with this share of what changes on the screen is clearly the main one.
const DOMINANT: f32 = 0.7;

/// How many further origins of one direction are tried.
const MAX_EYES: usize = 6;

/// A camera with its kin, and the other cameras that it leaves unmoved.
struct Settled {
    found: Found,
    strangers: Vec<Candidate>,
    other_eyes: Vec<Candidate>,
}

impl Search<'_> {
    pub(super) fn settle(mut self, proposer: &Proposer, found: Found) -> Result<Found, Miss> {
        let Settled { found, strangers, .. } = self.with_main_eye(proposer, found)?;
        let mut cameras = vec![found];
        for stranger in strangers.into_iter().take(3) {
            if cameras.iter().any(|found| stranger.shares_direction(&found.candidate.sites)) {
                continue;
            }
            let is_sound = |rival: &Found| {
                rival.evidence.traces
                    && (rival.evidence.noisy || rival.evidence.agreement > CONVINCING / 2.0)
            };
            let Some(rival) = self.try_candidate(stranger)?.filter(is_sound) else { continue };
            let rival = self.with_main_eye(proposer, rival)?;
            // It may be this same camera before a change of frame, and so move everything.
            if rival.strangers.is_empty()
                && self.effect(&rival.found)? >= self.effect(&cameras[0])?
            {
                cameras = vec![rival.found];
                break;
            }
            cameras.push(rival.found);
        }
        let found = if cameras.len() == 1 {
            cameras.swap_remove(0)
        } else {
            self.choose(proposer, cameras)?
        };
        if let Some(oddity) = shape::of_camera(self.pass, proposer, &found) {
            return Err(oddity);
        }
        self.through_the_clip(found)
    }

    /// Notes the moments at which the camera's picture folds, or is drawn by another.
    fn through_the_clip(self, mut found: Found) -> Result<Found, Miss> {
        let mut rig = Rig::new(self.pass, found.candidate.sites.clone())?;
        let mut folds = 0;
        for sample in &self.samples {
            let rays = rig.rays(sample, None);
            folds += usize::from(shape::is_folded(sample, &rays));
            if found.is_absent_from(&rays) {
                found.absences.push(sample.clone());
            }
        }
        if 2 * folds >= self.samples.len() {
            return Err(Miss::SplitScreen(found.candidate.clue));
        }
        Ok(Found { rejected: self.rejected, folds: folds > 0, ..found })
    }

    /// A backdrop may be traced first, from an origin of its own. The eye is the origin that moves
    /// most of the picture, and the others go along if they see surfaces too.
    fn with_main_eye(&mut self, proposer: &Proposer, found: Found) -> Result<Settled, TooLarge> {
        let mut settled = self.with_kin(proposer, found)?;
        let mut others = Vec::new();
        for other in settled.other_eyes.iter().rev().take(MAX_EYES) {
            if !others.iter().any(|known: &Found| known.candidate.sites == other.sites) {
                others.extend(self.try_candidate(other.clone())?);
            }
        }
        let is_main = |other: &Found| {
            let (theirs, ours) = (&other.evidence, &settled.found.evidence);
            theirs.traces && theirs.agreement > CONVINCING / 2.0 && theirs.reach > ours.reach
                || other.is_subject_before(&settled.found)
        };
        if let Some(main) = others.iter().position(is_main) {
            let main = self.with_kin(proposer, others.remove(main))?;
            others.push(std::mem::replace(&mut settled, main).found);
        }
        for other in &others {
            settled.found.add_layer(self.pass, other)?;
        }
        Ok(settled)
    }

    fn with_kin(&self, proposer: &Proposer, mut found: Found) -> Result<Settled, TooLarge> {
        let (sample, retaken);
        sample = &found.evidence.sample;
        let survey = if sample.uniforms == self.samples[0].uniforms
            && sample.pixels == self.samples[0].pixels
        {
            proposer.survey
        } else {
            retaken = Survey::take(self.pass, sample, Scope::Pairings, &[], None)?;
            &retaken
        };
        let proposer = Proposer { survey, hints: &Hints::default(), ..*proposer };
        let mut kin = find_kin(self.pass, &found.candidate.sites, &proposer, &found.evidence)?;
        kin.sites = with_rare_kin(self.pass, kin.sites, &proposer, &found.evidence)?;
        let [strangers, other_eyes] = [kin.strangers, kin.other_eyes].map(|clues| {
            Vec::from_iter(
                clues.iter().filter_map(|clue| proposer.candidates(clue).into_iter().next()),
            )
        });
        if kin.sites != found.candidate.sites
            && !(found.evidence.retraces() && found.evidence.agreement >= CONVINCING)
        {
            // The first trial saw only part of the scene move, and may have misjudged its depths.
            let verdict = run_trial(&mut Rig::new(self.pass, kin.sites.clone())?, &self.samples);
            let bar = if found.evidence.retraces() { found.evidence.agreement + 0.1 } else { 0.0 };
            let is_better = |whole: &Evidence| whole.retraces() && whole.agreement > bar;
            found.evidence = verdict.ok().filter(is_better).unwrap_or(found.evidence);
        }
        found.candidate.sites = kin.sites;
        found.add_points(self.pass)?;
        found.add_hits(self.pass, &proposer, &self.samples)?;
        Ok(Settled { found, strangers, other_eyes })
    }

    fn choose(&mut self, proposer: &Proposer, mut cameras: Vec<Found>) -> Result<Found, Miss> {
        let effects =
            cameras.iter().map(|found| self.effect(found)).collect::<Result<Vec<_>, _>>()?;
        let total: f32 = effects.iter().sum();
        let mut shares: Vec<Share> = cameras
            .iter()
            .zip(&effects)
            .map(|(found, effect)| Share {
                candidate: found.candidate.clone(),
                share: effect / total,
            })
            .collect();
        if !self.hints.name_a_ray() {
            let mut ancestor = None;
            self.among_lone_vectors(proposer, &mut ancestor)?;
            if let Some(ancestor) = ancestor.filter(|found| found.evidence.agreement >= CONVINCING)
            {
                let settled = self.with_kin(proposer, ancestor)?;
                if settled.strangers.is_empty() {
                    return Ok(settled.found);
                }
            }
        }
        let main = if self.hints.name_a_ray() {
            Some(0)
        } else {
            shares.iter().position(|camera| camera.share >= DOMINANT)
        };
        let Some(main) = main else {
            return Err(shape::of_rivals(self.pass, &cameras)?.unwrap_or(Miss::Ambiguous(shares)));
        };
        shares.remove(main);
        Ok(Found { others: shares, ..cameras.swap_remove(main) })
    }

    /// How much the picture changes when a camera turns.
    fn effect(&self, found: &Found) -> Result<f32, TooLarge> {
        let mut rig = Rig::new(self.pass, found.candidate.sites.clone())?;
        let mut effect = 0.0;
        for sample in self.samples.iter().take(3) {
            let shot = rig.shoot(sample, None);
            if let Some(pose) = Pose::fit(&sample.places(), &shot.rays) {
                let turned = rig.colours(sample, &Nudge::new(&pose, pose.slope_for(0.1), |_| 0.0));
                effect += turned.total_change(&shot.colours, LaneSet::ALL);
            }
        }
        Ok(effect)
    }
}

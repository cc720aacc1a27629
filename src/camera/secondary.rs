//! Further passes that build the same camera's ray, to light a G-buffer or to add a sky.

use glam::Vec2;

use super::Rigging;
use super::candidate::Proposer;
use super::clue::Clue;
use super::evidence::Evidence;
use super::hint::Hints;
use super::kin::Family;
use super::placement::where_finished;
use super::search::Found;
use super::stored::are_stored;
use super::survey::{Scope, Survey};
use crate::interpret::TooLarge;
use crate::observe::{Part, Pass, Pose, Rig, Site};

/// How many candidates are looked at in a pass that could not verify one on its own.
const MAX_CANDIDATES: usize = 6;

/// The sites in a pass that are the main camera's. `found` is the pass's own verified camera,
/// and `drawn` says in which of its channels the main one has a hand.
pub fn rigging(
    pass: Pass,
    found: Option<Found>,
    main: &Evidence,
    drawn: [bool; 4],
) -> Result<Option<Rigging>, TooLarge> {
    let sites = match found.filter(|found| found.evidence.traces || !main.traces) {
        // Each pass measures its own axes, so only the lens has to be the same.
        Some(found) => {
            let misfit = found.evidence.pose.tangent.distance(main.pose.tangent);
            (misfit <= 0.15 * main.pose.tangent.length()).then_some(found.candidate.sites)
        }
        None => unverified_sites(pass, main, drawn)?,
    };
    Ok(sites.map(|sites| Rigging { tab: pass.tab, sites }))
}

/// A pass that takes its depths from a buffer fails the trial alone, but its ray gives it away.
fn unverified_sites(
    pass: Pass,
    main: &Evidence,
    drawn: [bool; 4],
) -> Result<Option<Vec<Site>>, TooLarge> {
    let mut sample = &main.sample;
    let mut survey = Survey::take(pass, sample, Scope::Pairings, &[], None)?;
    // It may build its ray only where there is something to shade.
    let closer = survey.closer_look(sample).filter(|_| survey.pairings(pass.flow).next().is_none());
    if let Some(closer) = &closer {
        (sample, survey) = (closer, Survey::take(pass, closer, Scope::Pairings, &[], None)?);
    }
    let vectors = Survey::take(pass, sample, Scope::Vectors, &[], None)?;
    let proposer = Proposer { flow: pass.flow, survey: &survey, hints: &Hints::default() };
    let is_main = |clue: &Clue| {
        clue.fan.is_some_and(|fan| fan.at(Vec2::ZERO).dot(main.pose.middle.normalize()) > 0.99)
    };
    let mut clues: Vec<Clue> =
        survey.pairings(pass.flow).chain(vectors.lone_vectors(pass.flow)).filter(is_main).collect();
    clues.sort_by_key(|clue| clue.kind);
    let whole = clues
        .iter()
        .flat_map(|clue| proposer.candidates(clue))
        .take(MAX_CANDIDATES)
        .map(|candidate| candidate.sites);
    let direction_only =
        clues.iter().take(2).filter_map(|clue| proposer.direction(clue, false).pop());
    let direction_only =
        direction_only.map(|root| root.sites(Part::Direction, where_finished(pass.flow, &root)));
    for sites in whole.chain(direction_only) {
        let mut rig = Rig::new(pass, sites.clone())?;
        let rays = rig.rays(sample, None);
        let needs_origin = sites.iter().any(|site| site.part == Part::Origin);
        let is_same = |pose: Pose| {
            pose.faces_like(&main.pose)
                && (!needs_origin || pose.eye.distance(main.pose.eye) < 0.05 * main.depth)
        };
        if Pose::fit(&sample.places(), &rays).is_some_and(is_same)
            && !are_stored(pass, &sites, sample, drawn, main.depth)?
        {
            // Only an origin can carry a lamp.
            if !needs_origin {
                return Ok(Some(sites));
            }
            let evidence = main.retaken(&mut rig, sample.clone());
            let mut family = Family::new(pass, &sites, &proposer, &evidence);
            family.fix_lamps(&family.survey_with(&sites)?)?;
            return Ok(Some(family.sites));
        }
    }
    Ok(None)
}

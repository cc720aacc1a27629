//! Of many candidates, one may pass its trial by chance. Those with thin evidence must pass again.

use super::clue::Kind;
use super::search::Found;
use super::slice::is_slice;
use super::trial::{Failure, run_trial, upward_agreement};
use super::vote::CONVINCING;
use crate::interpret::TooLarge;
use crate::observe::{Pass, Rig};

/// Points on a far plane, such as `vec3(uv, time)`, fan out from zero by less than this tangent.
const LONGEST_LENS: f32 = 0.1;

/// Agreement over a move upward: less than the first refutes a ray, and the second confirms it.
const UPWARD: [f32; 2] = [0.05, 0.3];

/// Why a candidate that has passed is no camera after all. Grids from `fresh` on are still unused.
pub fn find_fault(pass: Pass, found: &Found, fresh: usize) -> Result<Option<Failure>, TooLarge> {
    if is_slice(pass, found)? {
        return Ok(Some(Failure::NoParallax));
    }
    let (evidence, kind) = (&found.evidence, found.candidate.kind);
    let is_plain = match kind {
        // In `point - centre` the centre passes for an eye, but moves only what is built round it.
        Kind::Step if pass.flow.stride_of(found.candidate.clue).is_none() => {
            evidence.traces && evidence.agreement >= CONVINCING / 2.0
        }
        Kind::Step | Kind::Travel | Kind::Point => {
            evidence.traces
                && (evidence.marches || evidence.retraces() || evidence.agreement >= CONVINCING)
        }
        // A cut through a solid has points on a screen too, but nothing travels from them.
        Kind::Projection if evidence.pose.is_orthographic() && !evidence.traces => {
            return Ok(Some(Failure::NotACamera));
        }
        // A mirror's colours disagree, but all of its points are found again.
        Kind::Projection => evidence.retraced > Some(0.9),
        Kind::Offset | Kind::Lone if evidence.pose.tangent.x < LONGEST_LENS => {
            return Ok(Some(Failure::NotACamera));
        }
        Kind::Offset | Kind::Lone => false,
    };
    // Vectors that never meet in the code are paired in dozens of ways, so some do fairly well.
    let bar = if kind == Kind::Lone { 2.0 * CONVINCING } else { CONVINCING };
    if is_plain || evidence.retraces() && evidence.agreement > bar / 2.0 {
        return Ok(None);
    }
    let mut rig = Rig::new(pass, found.candidate.sites.clone())?;
    match upward_agreement(&mut rig, evidence) {
        Some(agreement) if agreement < UPWARD[0] => {
            return Ok(Some(Failure::Disagrees(agreement)));
        }
        Some(agreement) if agreement >= UPWARD[1] => return Ok(None),
        _ => {}
    }
    Ok(match run_trial(&mut rig, &evidence.sample.grids(fresh..fresh + 3)) {
        Ok(again) if again.noisy && again.marches => None,
        Ok(again) => Some(again.agreement.min(evidence.agreement))
            .filter(|&agreement| agreement <= bar / 3.0)
            .map(Failure::Disagrees),
        Err(failure) => Some(failure),
    })
}

/// The same for a candidate that is tried at several moments, which is test enough of a likely one.
pub fn find_fault_on_appeal(
    pass: Pass,
    found: &Found,
    fresh: usize,
) -> Result<Option<Failure>, TooLarge> {
    if found.candidate.kind <= Kind::Projection {
        Ok(is_slice(pass, found)?.then_some(Failure::NoParallax))
    } else {
        find_fault(pass, found, fresh)
    }
}

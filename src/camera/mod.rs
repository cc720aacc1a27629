//! Finds the camera ray by watching the shader run. Names only break ties.
//!
//! A *survey* notes the values of vector expressions across the screen. Those that look like a ray
//! in use are *clues*. Data flow leads from a clue back to the *sites* where that ray is finished,
//! which make a *candidate*, and a *trial* moves the ray there to see whether the picture behaves
//! as a 3D scene must.

mod account;
mod appeal;
mod candidate;
mod carried;
mod clue;
mod cuts;
mod evidence;
mod fluke;
mod hint;
mod kin;
mod lamp;
mod lineage;
mod miss;
mod naming;
mod origin;
mod panes;
mod pivot;
mod placement;
mod reprojection;
mod rivals;
mod search;
mod secondary;
mod shape;
mod siblings;
mod slice;
mod stored;
mod stragglers;
mod survey;
mod switches;
mod travel;
mod trial;
mod vote;

pub use evidence::Evidence;
pub use hint::Hints;
pub use switches::{Variant, variants};

use crate::Clip;
use crate::diagnostic::Diagnostic;
use crate::interpret::TooLarge;
use crate::observe::{Pass, Rig, Sample, Site, Studio, Wiring};
use crate::shader::{Shader, TabId, TabKind};
use miss::Miss;
use search::{Found, search};

/// A shader's camera, in every pass that casts its rays.
pub struct Camera {
    /// The pass in which it was seen best.
    pub tab: TabId,
    found: Found,
    /// That pass comes first.
    pub passes: Vec<Rigging>,
}

/// Where one pass's ray is to be moved.
#[derive(Clone)]
pub struct Rigging {
    pub tab: TabId,
    pub sites: Vec<Site>,
}

pub fn find_camera(
    shader: &Shader,
    studio: &Studio,
    wiring: &Wiring,
    samples: &[Sample],
    clip: Clip,
    hints: &Hints,
) -> Result<Camera, Diagnostic> {
    hints.check(studio)?;
    wiring.aim(studio);
    let (mut verified, mut misses) = (Vec::new(), Vec::new());
    for pass in wiring.on_screen.iter().map(|&tab| studio.pass(tab)) {
        match search_every_way(pass, samples, hints) {
            Ok(found) => verified.push((pass, found)),
            Err(miss) => misses.push((pass, miss)),
        }
    }
    stored::drop_followers(&mut verified, wiring)?;
    let merit =
        |(_, found): &(Pass, Found)| found.evidence.agreement + f32::from(found.evidence.traces);
    verified.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let blocking = misses.iter().rev().max_by_key(|(_, miss)| miss.weight());
    if let Some((pass, miss)) =
        blocking.filter(|(_, miss)| verified.is_empty() || matches!(miss, Miss::Ambiguous(_)))
    {
        let is_bare = hints.name_a_ray() && miss.weight() == 0;
        return Err(if is_bare { hints.led_nowhere() } else { miss.explain(pass.flow, shader) });
    }
    for (pass, found) in &mut verified {
        cuts::add_cuts(*pass, found, clip, hints)?;
    }
    let (pass, found) = verified.remove(0);
    let mut camera = Camera {
        tab: pass.tab,
        passes: vec![Rigging { tab: pass.tab, sites: found.candidate.sites.clone() }],
        found,
    };
    let unread = wiring.unread.iter().map(|&tab| studio.pass(tab));
    let others = (verified.into_iter().map(|(pass, found)| (pass, Some(found))))
        .chain(misses.into_iter().map(|(pass, _)| (pass, None)))
        .chain(unread.map(|pass| (pass, search(pass, samples, hints).ok())));
    for (pass, found) in others {
        let drawn = wiring.channels_from(pass.tab, &camera.tabs());
        camera.passes.extend(secondary::rigging(pass, found, camera.evidence(), drawn)?);
    }
    stored::refuse_resumed_march(shader, studio, wiring, &camera)?;
    reprojection::keep_reads_in_place(studio, wiring, &mut camera)?;
    Ok(camera)
}

fn search_every_way(pass: Pass, samples: &[Sample], hints: &Hints) -> Result<Found, Miss> {
    let whole = search(pass, samples, hints).or_else(|miss| drawn_once(pass, samples, hints, miss));
    match whole {
        Ok(Found { folds: true, .. }) | Err(Miss::SplitScreen(_)) => {
            panes::search_panes(pass, samples, hints).map_or(whole, Ok)
        }
        _ => whole,
    }
}

/// A buffer may cast its rays in the first frame only, and keep what they found.
fn drawn_once(pass: Pass, samples: &[Sample], hints: &Hints, miss: Miss) -> Result<Found, Miss> {
    if !matches!(pass.kind, TabKind::Buffer(_)) || miss.weight() > 0 {
        return Err(miss);
    }
    pass.in_first_frame(|| search(pass, samples, hints).ok().filter(|found| found.evidence.traces))
        .ok_or(miss)
}

impl Camera {
    pub fn evidence(&self) -> &Evidence {
        &self.found.evidence
    }

    /// The passes that cast its rays.
    pub fn tabs(&self) -> Vec<TabId> {
        self.passes.iter().map(|rigging| rigging.tab).collect()
    }

    /// Whether one part of the screen mirrors another.
    pub fn is_mirrored(&self) -> bool {
        self.found.mirrored
    }

    /// Whether a sheared direction gets its old length back.
    pub fn keeps_length(&self) -> bool {
        self.found.keep_length
    }

    /// A rig for one of the camera's passes.
    pub fn rig<'a>(&self, studio: &'a Studio, rigging: &Rigging) -> Result<Rig<'a>, TooLarge> {
        let mut rig = Rig::new(studio.pass(rigging.tab), rigging.sites.clone())?;
        rig.keep_length = self.keeps_length();
        Ok(rig)
    }
}

//! The places at which a shader reads its camera's position, by whatever name it got there.

use super::hooks::{Hooks, Nudge};
use super::sample::Sample;
use super::site::Site;
use super::studio::Pass;
use crate::front::ir::ExprId;
use crate::interpret::{Glimpse, Tap, TooLarge, Watcher};

/// Those of `reads` that always give the origin as the sites have moved it, in order of running.
pub fn reads_of_eye(
    pass: Pass,
    sample: &Sample,
    sites: &[Site],
    nudge: &Nudge,
    reads: &[ExprId],
) -> Result<Vec<ExprId>, TooLarge> {
    let places = sites.iter().map(|site| site.place.clone());
    let taps: Vec<Tap> = places.chain(reads.iter().map(|&read| Tap::Peek(read))).collect();
    let mut lookout = Lookout { hooks: Hooks::new(sites, Some(nudge), true), reads, found: vec![] };
    pass.run(&mut pass.machine(&taps)?, sample, &mut lookout);
    Ok(lookout.found)
}

struct Lookout<'a> {
    hooks: Hooks<'a>,
    reads: &'a [ExprId],
    found: Vec<ExprId>,
}

impl Watcher for Lookout<'_> {
    fn see(&mut self, mut glimpse: Glimpse) -> bool {
        if self.hooks.answer(&mut glimpse) {
            return true;
        }
        let (read, rays) =
            (self.reads[glimpse.number() - self.hooks.sites.len()], &self.hooks.latest);
        let is_eye = glimpse.lanes().iter().all(|lane| {
            rays.with_origin.contains(lane) && glimpse.vector(0, lane) == rays.origins[lane]
        });
        if !is_eye {
            self.found.retain(|&other| other != read);
        } else if !self.found.contains(&read) {
            self.found.push(read);
        }
        is_eye
    }
}

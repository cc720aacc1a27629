//! Parts of the scene that a camera's sites would leave behind, as they have points of their own.

use super::candidate::{Candidate, Proposer, extend};
use super::clue::Kind;
use super::kin::moves_once;
use super::search::Found;
use super::survey::{Scope, Survey};
use super::trial::run_trial;
use super::vote::CONVINCING;
use crate::front::ir::ExprKind;
use crate::interpret::{Tap, TooLarge};
use crate::observe::{Part, Pass, Rig, Sample, Site};

/// Surfaces nearer than this share of the camera's own are a backdrop on a smaller scale, which
/// would stand out in front of what hides it.
const NEAREST_LAYER: f32 = 0.3;

impl Found {
    /// Takes in a march along the same direction from another origin, if it finds surfaces too.
    pub(super) fn add_layer(&mut self, pass: Pass, layer: &Self) -> Result<(), TooLarge> {
        let theirs = &layer.evidence;
        if !theirs.marches
            || !theirs.retraces()
            || theirs.depth < NEAREST_LAYER * self.evidence.depth
        {
            return Ok(());
        }
        let origins = layer.candidate.sites.iter().filter(|site| site.part == Part::Origin);
        let mut sites = self.candidate.sites.clone();
        extend(&mut sites, origins.map(|site| Site { part: Part::Travel, ..site.clone() }));
        if moves_once(pass, &self.evidence, &self.candidate.sites, &sites)? {
            self.candidate.sites = sites;
        }
        Ok(())
    }

    /// With no direction, each place that spells out a point on the ray has to move it.
    pub(super) fn add_points(&mut self, pass: Pass) -> Result<(), TooLarge> {
        if self.candidate.kind != Kind::Point {
            return Ok(());
        }
        let (sample, rays) = (&self.evidence.sample, &self.evidence.shot.rays);
        let nudge = self.evidence.side_view();
        let moved =
            Survey::take(pass, sample, Scope::Vectors, &self.candidate.sites, Some(&nudge))?;
        let left_behind = moved.trails.iter().filter(|trail| {
            let look = &trail.looks[0];
            let on_old_ray =
                look.lanes.filter(|lane| rays.cosine_to(lane, look.vectors[0][lane]) > 0.9995);
            matches!(pass.flow[trail.expr].kind, ExprKind::Construct(_))
                && 4 * on_old_ray.len() > 3 * look.lanes.len()
        });
        let sites = left_behind.map(|trail| Site::new(Tap::Value(trail.expr), Part::Point));
        extend(&mut self.candidate.sites, sites);
        Ok(())
    }

    /// A march with no origin may pass for one from the scene's centre, `d * t - centre`. Its hit is
    /// then often worked out again as `d * t`, and the colours agree only once that moves too.
    pub(super) fn add_hits(
        &mut self,
        pass: Pass,
        proposer: &Proposer,
        samples: &[Sample],
    ) -> Result<(), TooLarge> {
        if self.candidate.kind != Kind::Step || self.evidence.agreement >= CONVINCING {
            return Ok(());
        }
        let mut clues =
            proposer.survey.pairings(pass.flow).filter(|clue| clue.kind == Kind::Travel);
        let is_ours = |other: &Candidate| other.shares_direction(&self.candidate.sites);
        let Some(hits) =
            clues.find_map(|clue| proposer.candidates(&clue).into_iter().find(is_ours))
        else {
            return Ok(());
        };
        let mut sites = self.candidate.sites.clone();
        extend(&mut sites, hits.sites);
        if let Ok(whole) = run_trial(&mut Rig::new(pass, sites.clone())?, samples)
            && whole.retraces()
            && whole.agreement >= CONVINCING.max(self.evidence.agreement + CONVINCING / 2.0)
        {
            (self.candidate.sites, self.evidence) = (sites, whole);
        }
        Ok(())
    }
}

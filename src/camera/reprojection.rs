//! Keeps a pass's reads of the last frame in place.
//!
//! Temporal filters project a hit point back through the camera to find its old pixel. That
//! camera knows nothing of the shear, so the point has to be sheared back first.

use glam::Vec3Swizzles;

use super::survey::{Scope, Survey};
use super::{Camera, Rigging};
use crate::diagnostic::{Code, Diagnostic};
use crate::interpret::{LaneSet, Read, Tap, TooLarge};
use crate::observe::{Depths, Nudge, Part, Pose, Rig, Sample, Site, Studio, Wiring, median};

/// How many points are tried as the one that is projected.
const MAX_POINTS: usize = 24;

/// A read that moves by less than this share of the screen has stayed in place.
const STILL: f32 = 0.004;

pub fn keep_reads_in_place(
    studio: &Studio,
    wiring: &Wiring,
    camera: &mut Camera,
) -> Result<(), Diagnostic> {
    let mut kept = Vec::new();
    for rigging in &camera.passes {
        let mut rig = camera.rig(studio, rigging)?;
        let Some(test) = Test::new(&mut rig, wiring, camera) else {
            kept.push(rigging.clone());
            continue;
        };
        let mut sites = rigging.sites.clone();
        let mut displaced = test.displaced(&mut rig);
        while let Some((read, error)) = displaced.first() {
            let Some(site) = test.correction(&rig, read, *error)? else { break };
            sites.push(site);
            rig = camera.rig(studio, &Rigging { tab: rigging.tab, sites: sites.clone() })?;
            displaced = test.displaced(&mut rig);
        }
        match displaced.first() {
            None => kept.push(Rigging { tab: rigging.tab, sites }),
            // The shader's own ray is exact for a still camera.
            Some(_) if rigging.tab != camera.tab => {}
            Some((read, _)) => {
                let flow = rig.pass.flow;
                return Err(Diagnostic::error(
                    Code::UnsupportedBufferRead,
                    "this read of a buffer would land on the wrong pixel in the side views",
                )
                .label(
                    flow.span(flow[read.expr].tokens),
                    "its place follows the camera ray in a way that cannot be undone",
                )
                .help("switch the shader's temporal filter or motion blur off, and convert that"));
            }
        }
    }
    camera.passes = kept;
    Ok(())
}

/// A pass's reads of pictures that the camera drew, before and after the ray is moved.
struct Test {
    sample: Sample,
    nudge: Nudge,
    channels: [bool; 4],
    before: Vec<Read>,
    /// The lanes that hit a surface. The sky may stay in place while they do not.
    subject: LaneSet,
}

impl Test {
    fn new(rig: &mut Rig, wiring: &Wiring, camera: &Camera) -> Option<Self> {
        let channels = wiring.channels_from(rig.pass.tab, &camera.tabs());
        let sample = camera.evidence().sample.clone();
        let shot = channels.contains(&true).then(|| rig.shoot_reads(&sample, None, channels))?;
        let pose = Pose::fit(&sample.places(), &shot.rays)?;
        // A focus well in front of the scene makes everything in it move.
        let slope = pose.slope_for(0.1);
        let nudge = Nudge::new(&pose, slope, |_| slope * 0.3 * camera.evidence().depth);
        let before = shot.reads.into_iter().filter(|read| read.follows_screen(&sample)).collect();
        let seen = camera.evidence();
        let subject = Depths::from_points(seen.source, &seen.shot, &seen.pose).solid;
        Some(Self { sample, nudge, channels, before, subject })
    }

    /// The reads that the nudge moves, and how far.
    fn displaced(&self, rig: &mut Rig) -> Vec<(Read, f32)> {
        let after = rig.shoot_reads(&self.sample, Some(&self.nudge), self.channels).reads;
        let mut displaced: Vec<(Read, f32)> = Vec::new();
        for (index, read) in self.before.iter().enumerate() {
            let is_first = !self.before[..index].iter().any(|earlier| earlier.expr == read.expr);
            let Some(other) = after.iter().find(|other| {
                is_first && other.expr == read.expr && other.follows_screen(&self.sample)
            }) else {
                continue;
            };
            let scale = if read.in_texels { self.sample.uniforms.resolution.x } else { 1.0 };
            // Only a common drift counts: blurs that vary with depth move reads both ways.
            let drift_of = |lanes: LaneSet| {
                let lanes = lanes.and(read.lanes).and(other.lanes);
                let moves =
                    lanes.iter().map(|lane| (other.at[lane] - read.at[lane]).xy().x / scale);
                median(moves).unwrap_or(0.0).abs()
            };
            let drift = drift_of(LaneSet::ALL).max(drift_of(self.subject));
            if drift > 5.0 * STILL {
                displaced.push((read.clone(), drift));
            }
        }
        displaced
    }

    /// The last point before a read that, sheared back, puts the read where it was.
    fn correction(&self, rig: &Rig, read: &Read, error: f32) -> Result<Option<Site>, TooLarge> {
        let pass = rig.pass;
        let rays = Rig::new(pass, rig.sites.clone())?.rays(&self.sample, None);
        let survey = Survey::take(pass, &self.sample, Scope::Vectors, &[], None)?;
        let mut points: Vec<_> = survey
            .trails
            .iter()
            .filter(|trail| {
                let look = &trail.looks[0];
                let along = |lane: usize| rays.cosine_to(lane, look.vectors[0][lane]);
                let is_single_use =
                    survey.trails.iter().filter(|other| other.expr == trail.expr).count() <= 2
                        && trail.looks.len() < 3;
                is_single_use
                    && 4 * look.lanes.filter(|lane| along(lane) > 0.9999).len()
                        > 3 * look.lanes.len()
            })
            .map(|trail| trail.expr)
            .collect();
        points.dedup();
        for point in points.into_iter().rev().take(MAX_POINTS) {
            let site = Site::new(Tap::Value(point), Part::Reprojection);
            if rig.sites.iter().any(|known| known.place == site.place) {
                continue;
            }
            let mut corrected =
                Rig::new(pass, rig.sites.iter().cloned().chain([site.clone()]).collect())?;
            corrected.keep_length = rig.keep_length;
            if self
                .displaced(&mut corrected)
                .iter()
                .all(|(other, left)| other.expr != read.expr || *left < 0.2 * error)
            {
                return Ok(Some(site));
            }
        }
        Ok(None)
    }
}

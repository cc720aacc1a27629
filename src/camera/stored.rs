//! Rays that are made from what the camera has drawn, such as stored hit points. Those have moved
//! with the eye already.

use super::Camera;
use super::search::Found;
use crate::diagnostic::{Code, Diagnostic};
use crate::interpret::{TooLarge, shared_value};
use crate::observe::{Pass, Rig, Sample, Site, Studio, Wiring};
use crate::shader::Shader;

/// Jitter that a picture seeds turns a ray by less than this angle, and moves its origin by less
/// than this share of the scene's depth.
const JITTER: f32 = 0.1;

/// Whether the rays at some sites change when the pictures in these channels are black.
pub fn are_stored(
    pass: Pass,
    sites: &[Site],
    sample: &Sample,
    channels: [bool; 4],
    depth: f32,
) -> Result<bool, TooLarge> {
    if !channels.contains(&true) {
        return Ok(false);
    }
    let mut rig = Rig::new(pass, sites.to_vec())?;
    let (rays, blind) = (rig.rays(sample, None), rig.rays_without_pictures(sample, channels));
    let has_own_origins = shared_value(&rays.origins, rays.with_origin).is_none();
    Ok(rays.differ_in_direction(&blind, JITTER)
        || has_own_origins && rays.differ_in_origin(&blind, JITTER * depth))
}

/// Leaves out the passes that aim their rays at points which another of these has found.
pub fn drop_followers(verified: &mut Vec<(Pass, Found)>, wiring: &Wiring) -> Result<(), TooLarge> {
    for index in (0..verified.len()).rev() {
        let (pass, Found { candidate, evidence, .. }) = &verified[index];
        let others = Vec::from_iter(
            verified.iter().map(|(other, _)| other.tab).filter(|&tab| tab != pass.tab),
        );
        let channels = wiring.channels_from(pass.tab, &others);
        if are_stored(*pass, &candidate.sites, &evidence.sample, channels, evidence.depth)? {
            verified.remove(index);
        }
    }
    Ok(())
}

/// Refuses a march that goes on each frame from the point that it stored in the last.
pub fn refuse_resumed_march(
    shader: &Shader,
    studio: &Studio,
    wiring: &Wiring,
    camera: &Camera,
) -> Result<(), Diagnostic> {
    let (evidence, channels) =
        (camera.evidence(), wiring.channels_from(camera.tab, &camera.tabs()));
    let (pass, sites) = (studio.pass(camera.tab), &camera.passes[0].sites);
    if !are_stored(pass, sites, &evidence.sample, channels, evidence.depth)? {
        return Ok(());
    }
    let (name, span) = camera.subject(studio, shader);
    Err(Diagnostic::error(
        Code::UnsupportedBufferRead,
        "this ray goes on from where a buffer left it",
    )
    .label(
        span,
        format!("the ray of `{name}` has moved with the eye already, and would move again"),
    )
    .help("keep the distance along the ray in the buffer, rather than the point"))
}

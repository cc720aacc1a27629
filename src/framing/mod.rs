//! Frames the hologram from measured depths: focus, depth, zoom and pan.

mod clearance;
mod depth;
mod film;
mod fixed;
mod flaw;
mod ghosting;
mod glance;
mod lens;
mod probes;
mod subject;
mod track;
mod turn;

pub use depth::Stereo;
pub use lens::{Lens, Probes};
pub use track::Track;

use crate::camera::{Camera, Evidence};
use crate::diagnostic::{Code, Diagnostic};
use crate::flow::Flow;
use crate::front::ir::{Builtin, ExprKind};
use crate::interpret::TooLarge;
use crate::observe::{DepthSource, Studio, WIDESCREEN};
use crate::report::Framing;
use crate::{CameraMode, Options};
use depth::{Profile, Window};
use film::Film;
use flaw::{Flaw, find_flaw};
use track::Keys;

pub struct Frame {
    pub framing: Framing,
    pub stereo: Stereo,
    pub track: Option<Track>,
    pub lens: Lens,
    pub flaw: Option<Flaw>,
    pub warning: Option<Diagnostic>,
}

pub fn frame(studio: &Studio, camera: &Camera, options: &Options) -> Result<Frame, TooLarge> {
    let mut film = Film::shoot(camera.rig(studio, &camera.passes[0])?, camera.evidence(), options);
    let (zoom, pan, window) = choose_window(&film, camera, options);
    let measured = film.settle(window, options.focus);
    let (stereo, track) = measured
        .clone()
        .unwrap_or_else(|| (assumed(camera.evidence(), window, options.focus), None));
    let keys = Keys::new(&film.glances, window, options.focus);
    let profile =
        if track.is_some() { keys.typical().map(|key| key.profile) } else { keys.pooled() };
    let pose = keys.typical().map_or(&camera.evidence().pose, |key| &key.glance.pose);
    let fixed = match options.camera {
        CameraMode::Follow => None,
        CameraMode::Fixed(given) => {
            Some(fixed::measure(given, pose, profile, stereo.focus, window))
        }
    };
    let (depth, layout) = (options.depth.unwrap_or(1.0), &options.layout);
    let shown = Stereo { spread: (stereo.spread * depth).min(window.max_spread), ..stereo };
    let pixels_per_width = layout.tile_size()[0] as f32 / (layout.views().max(2) - 1) as f32;
    let shift = |profile: Profile| {
        shown.shifts(profile.extremes, pose, window).map(|shift| shift * pixels_per_width)
    };
    let framing = Framing {
        focus: stereo.focus,
        baseline: stereo.spread * stereo.focus,
        depth,
        zoom,
        pan,
        follows_scene: track.is_some(),
        depth_range: profile.map(|profile| profile.extremes),
        shift: profile.filter(|_| fixed.is_none()).map(shift),
        fixed,
    };
    let warning = measured.is_none().then(|| depth_assumed(stereo));
    Ok(Frame {
        framing,
        stereo,
        track,
        lens: Lens::measure(&mut film.rig, camera.evidence()),
        flaw: find_flaw(&film.glances, options),
        warning,
    })
}

fn choose_window(film: &Film, camera: &Camera, options: &Options) -> (f32, [f32; 2], Window) {
    let (glances, evidence) = (&film.glances, film.evidence);
    let width = options.layout.aspect / WIDESCREEN;
    // The subject of a mirrored screen spans its panes, where it cannot be aimed at.
    let (fitted_zoom, fitted_pan) =
        if camera.is_mirrored() { (1.0, 0.0) } else { subject::fit(glances, width) };
    let zoom = options.zoom.unwrap_or(fitted_zoom);
    let pan = options.pan.unwrap_or([fitted_pan * zoom / fitted_zoom, 0.0]);
    let is_guess = matches!(evidence.source, DepthSource::Around(_));
    let budget = if evidence.fragile || is_guess { 0.5 } else { 1.0 };
    let is_rough = matches!(evidence.source, DepthSource::Parallax { .. } | DepthSource::Slowest);
    let strays = if is_rough { 0.13 } else { 0.04 };
    let gloss = gloss(film.rig.pass.flow, evidence);
    let max_spread = (options.layout.view_cone.to_radians() / 2.0).tan();
    (
        zoom,
        pan,
        Window {
            width: width * film.rig.pass.pane().grid.x as f32 / zoom,
            middle: 2.0 * pan[0] * width / zoom,
            max_spread,
            budget,
            strays,
            gloss,
        },
    )
}

/// What a mirror or glass shows lies behind it, and its colours agree the less for that.
fn gloss(flow: &Flow, evidence: &Evidence) -> f32 {
    let bends_rays = flow.expr_ids().any(|expr| {
        matches!(flow[expr].kind, ExprKind::Builtin(Builtin::Reflect | Builtin::Refract, _))
    });
    let is_glossy = bends_rays && evidence.retraces() && !evidence.noisy;
    if is_glossy { (4.0 * (1.0 - evidence.agreement)).min(1.0) } else { 0.0 }
}

/// For a clip in which nothing is to be seen: a scene from the trial's depth to the horizon.
fn assumed(evidence: &Evidence, window: Window, focus: Option<f32>) -> Stereo {
    let range = [evidence.depth, f32::INFINITY];
    let profile = Profile { front: evidence.depth, extremes: range, bulk: range };
    profile.stereo(focus, &evidence.pose, window, f32::INFINITY)
}

fn depth_assumed(stereo: Stereo) -> Diagnostic {
    let message = format!(
        "no depth could be measured in this clip; assumed a scene that runs from {:.3} units to the horizon",
        stereo.focus
    );
    Diagnostic::warning(Code::DepthAssumed, message)
        .help("choose another clip with --time and --duration, or set --focus and --depth")
}

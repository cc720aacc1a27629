//! The whole conversion, stage by stage.

use crate::camera::{Hints, find_camera, variants};
use crate::diagnostic::{Code, Diagnostic};
use crate::framing::frame;
use crate::front::token::Switches;
use crate::input::{dialect, explain_failure, licence_warning};
use crate::observe::{Sample, Studio, Unbound, Wiring};
use crate::report::Report;
use crate::rewrite::{Names, Plan, enter_through_vr, find_main_vr, recognise_quilt, vr_ray};
use crate::shader::{Tab, TabKind};
use crate::verify::write_verified;
use crate::{CameraMode, Entry, Options, Shader};

/// How many moments of the clip the camera is looked for in.
const MOMENTS: usize = 6;

/// A verified quilt shader.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// The shader that draws the quilt. It has the input's tabs, in the same order, and then a
    /// Common tab if several passes had none.
    pub quilt: Shader,
    /// What was found and chosen.
    pub report: Report,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
    /// The text that spans point into: the input in Shadertoy's dialect, line for line.
    pub source_text: Shader,
}

/// Why a shader was not converted.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .diagnostic.message)]
pub struct Refusal {
    /// The reason.
    pub diagnostic: Box<Diagnostic>,
    /// The text that spans point into: the input in Shadertoy's dialect, line for line.
    pub source_text: Shader,
}

/// Converts a shader into one that draws a quilt.
pub fn convert(shader: &Shader, options: &Options) -> Result<Conversion, Refusal> {
    let refuse = |text: &Shader, diagnostic| Refusal {
        diagnostic: Box::new(explain_failure(text, diagnostic)),
        source_text: text.clone(),
    };
    options.check().and_then(|()| not_a_quilt(shader)).map_err(|error| refuse(shader, error))?;
    let source = with_common(dialect::to_shadertoy(shader).map_err(|error| refuse(shader, error))?);
    let hints = Hints::gather(&source, options).map_err(|error| refuse(&source, error))?;
    let main_vr = find_main_vr(&source);
    let entries: &[Entry] = match (hints.entry, main_vr, options.camera) {
        (Some(Entry::Vr), None, _) => return Err(refuse(&source, no_main_vr())),
        (Some(Entry::Vr), ..) => &[Entry::Vr],
        (Some(_), ..) | (_, None, _) => &[Entry::Image],
        (_, _, CameraMode::Fixed(_)) => &[Entry::Vr, Entry::Image],
        (_, _, CameraMode::Follow) => &[Entry::Image, Entry::Vr],
    };
    let mut refusals = Vec::new();
    for &entry in entries {
        let text = if entry == Entry::Vr { enter_through_vr(&source) } else { source.clone() };
        // The fixed camera stands in mainVR's own coordinates, whatever that does with them.
        let feeds_vr = entry == Entry::Vr && matches!(options.camera, CameraMode::Fixed(_));
        let fed = (feeds_vr && !hints.name_a_ray()).then(|| Hints::naming(&text, vr_ray(&text)));
        match convert_entry(&text, options, fed.as_ref().unwrap_or(&hints)) {
            Ok(converted) => {
                return Ok(Conversion {
                    report: Report { entry, main_vr, ..converted.report },
                    ..converted
                });
            }
            Err(error) if error.code == Code::AmbiguousCameraRay => {
                return Err(refuse(&text, error));
            }
            Err(error) => refusals.push(refuse(&text, error)),
        }
    }
    refusals.sort_by_key(|refusal| refusal.diagnostic.code == Code::NoEntryPoint);
    Err(refusals.swap_remove(0))
}

fn convert_entry(
    shader: &Shader,
    options: &Options,
    hints: &Hints,
) -> Result<Conversion, Diagnostic> {
    let samples = Sample::spread_over(options.clip, MOMENTS);
    let mut studio = Studio::new(shader, &Switches::default())?;
    let unbound = Unbound::guess(shader, &studio, &samples)?;
    let wired = unbound.wire(shader);
    if let Some(wired) = &wired {
        studio = Studio::new(wired, &Switches::default())?;
    }
    let mut wiring = Wiring::observe(shader, &studio, &samples)?;
    let camera = find_camera(shader, &studio, &wiring, &samples, options.clip, hints)
        .map_err(|failure| unbound.explain(failure))?;
    wiring.find_untiled(&studio, &samples[0], &camera.tabs(), options.layout.tile_size())?;
    let frame = frame(&studio, &camera, options)?;
    if let Some(flaw) = frame.flaw {
        return Err(unbound.explain(flaw.explain(&camera, &studio, shader)));
    }
    let variants = variants(wired.as_ref().unwrap_or(shader), &studio, &camera);
    let cameras: Vec<_> = variants
        .iter()
        .map(|variant| find_camera(shader, &variant.studio, &wiring, &samples, options.clip, hints))
        .collect();
    let names = Names::avoiding(shader);
    let plan = Plan {
        shader,
        options,
        studio: &studio,
        wiring: &wiring,
        camera: &camera,
        variants: Vec::new(),
        frame: &frame,
        names,
    };
    let (quilt, unconverted) = write_verified(plan, &variants, &cameras)?;
    let warnings = [licence_warning(shader), camera.second_camera(&studio, shader), frame.warning];
    let evidence = vec![camera.explain(&studio, shader)];
    let report = Report {
        entry: Entry::Image,
        main_vr: None,
        ray: camera.ray_sites(&studio, shader),
        framing: frame.framing,
        evidence,
    };
    Ok(Conversion {
        quilt,
        report,
        diagnostics: warnings.into_iter().flatten().chain(unconverted).collect(),
        source_text: shader.clone(),
    })
}

fn not_a_quilt(shader: &Shader) -> Result<(), Diagnostic> {
    let Some(quilt) = recognise_quilt(shader) else { return Ok(()) };
    Err(Diagnostic::error(Code::AlreadyAQuilt, "this shader already draws a quilt")
        .label(quilt.span, "its grid of views")
        .help("tune its settings in place, render it as it is, or convert the original again"))
}

fn no_main_vr() -> Diagnostic {
    Diagnostic::error(Code::NoEntryPoint, "`--entry vr` needs a `mainVR`, and this shader has none")
        .help("leave `--entry` out")
}

/// Several passes need one place for their settings.
fn with_common(mut shader: Shader) -> Shader {
    let drawing = shader.tabs.iter().filter(|tab| tab.kind != TabKind::Sound).count();
    if drawing > 1 && shader.find(TabKind::Common).is_none() {
        shader.tabs.push(Tab {
            kind: TabKind::Common,
            code: String::new(),
            channels: Default::default(),
        });
    }
    shader
}

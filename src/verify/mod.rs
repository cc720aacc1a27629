//! Checks a conversion before anything is written: it must compile, naga must accept whatever it
//! accepted of the input, and when run, its views must be what the camera's trial promised.

mod attempts;
pub mod naga;
mod tile;
mod views;

pub use attempts::write_verified;

use crate::camera::Camera;
use crate::diagnostic::{Code, Diagnostic};
use crate::flow::Flow;
use crate::front::token::Switches;
use crate::observe::{Pane, Pass, Studio};
use crate::rewrite::Plan;
use crate::shader::{Shader, TabKind};

/// What is wrong with an edited pass.
pub enum Fault {
    Invalid(String),
    ChangedPicture,
    WrongSideView,
    /// A read left the view's tile.
    Leak,
    /// The fixed camera sees nothing, or nothing with depth.
    NothingInView,
}

/// Checks the quilt under one setting of the shader's switches. Returns the misfit of its worst side
/// view, which noise keeps above zero.
fn verify(
    plan: &Plan,
    quilt: &Shader,
    switches: &Switches,
    studio: &Studio,
    camera: &Camera,
) -> Result<f32, Diagnostic> {
    studio.passes().try_fold(0.0, |worst: f32, pass| {
        let misfit = check_pass(plan, quilt, switches, pass, camera);
        Ok(worst.max(misfit.map_err(|fault| fault.explain(plan, pass, camera))?))
    })
}

fn check_pass(
    plan: &Plan,
    quilt: &Shader,
    switches: &Switches,
    pass: Pass,
    camera: &Camera,
) -> Result<f32, Fault> {
    let compile = |switches| {
        crate::front::compile(quilt, pass.tab, switches)
            .map_err(|error| Fault::Invalid(error.message))
    };
    let module = compile(switches)?;
    if let Err(error) = naga::validate(&module)
        && naga::validate(pass.flow).is_ok()
    {
        return Err(Fault::Invalid(error));
    }
    match pass.kind {
        TabKind::Image | TabKind::Buffer(_) => {
            // Only a single sample draws the original's very pixels.
            let mut single = switches.clone();
            single.macros.push((plan.names.spell("QUILT_SAMPLES").into(), Some(1)));
            let edited =
                Flow::new(if plan.options.samples == 1 { module } else { compile(&single)? });
            Pane::all(pass.pane().grid).try_fold(0.0, |worst: f32, pane| {
                Ok(worst.max(pass.within(pane, || views::check(plan, &edited, pass, camera))?))
            })
        }
        _ => Ok(0.0),
    }
}

impl Fault {
    fn explain(&self, plan: &Plan, pass: Pass, camera: &Camera) -> Diagnostic {
        let reason = match self {
            Self::Invalid(error) => format!("does not compile ({error})"),
            Self::ChangedPicture => "draws a middle view that is not the original picture".into(),
            Self::WrongSideView => "draws side views that are not where they should be".into(),
            Self::Leak => "reads a buffer outside its own view".into(),
            Self::NothingInView => {
                return Diagnostic::error(Code::NothingInView, "the fixed camera sees nothing that has depth")
                    .help("aim it with --offset and --camera-size, or leave those out to have them measured")
                    .help("the default camera, `--camera follow`, keeps the shader's own view");
            }
        };
        let error = Diagnostic::error(
            Code::EditFailed,
            format!("the camera was found, but the edited {} tab {reason}", pass.kind),
        );
        let sites = camera.ray_sites(pass.studio, plan.shader);
        let error =
            sites.iter().take(2).fold(error, |error, site| error.label(site.span, "edited here"));
        error.help("put the ray's origin and direction in plain variables, outside any macro, and convert again")
    }
}

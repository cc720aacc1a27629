//! Scenes that have a true camera, and still make no hologram.

use super::clearance::Loss;
use super::glance::Glance;
use crate::camera::Camera;
use crate::diagnostic::{Code, Diagnostic};
use crate::observe::Studio;
use crate::{Options, Shader};

#[derive(Clone, Copy)]
pub enum Flaw {
    /// Every depth that was seen is the same.
    Flat,
    /// The side views would not show what the middle one does.
    LostFromTheSide,
}

pub fn find_flaw(glances: &[Glance], options: &Options) -> Option<Flaw> {
    let is_flat = glances.iter().filter_map(Glance::is_flat).reduce(|all, one| all && one);
    let lost = glances.iter().filter(|glance| glance.loss >= Some(Loss::Picture)).count();
    let is_lost = options.focus.is_none() && 2 * lost > glances.len();
    (is_flat == Some(true)).then_some(Flaw::Flat).or(is_lost.then_some(Flaw::LostFromTheSide))
}

impl Flaw {
    pub fn explain(self, camera: &Camera, studio: &Studio, shader: &Shader) -> Diagnostic {
        let (name, span) = camera.subject(studio, shader);
        let error = |message| Diagnostic::error(Code::UnverifiedCameraRay, message);
        match self {
            Self::Flat => error("this shader's scene is flat")
                .label(span, format!("all that `{name}` sees lies at one depth"))
                .help(
                    "a hologram needs things at different distances; try another clip with --time",
                ),
            Self::LostFromTheSide => error("the depth of this shader's scene cannot be measured")
                .label(
                    span,
                    format!(
                        "what `{name}` shows is not where it stops, so the side views would miss it"
                    ),
                )
                .help("give the distance to the subject with --focus"),
        }
    }
}

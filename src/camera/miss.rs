//! Why no camera was found, and the words for it.

use super::candidate::Candidate;
use super::trial::Failure;
use crate::diagnostic::{Code, Diagnostic};
use crate::flow::Flow;
use crate::front::ir::ExprId;
use crate::interpret::{STEP_LIMIT, TooLarge};
use crate::shader::{Shader, Span, TabKind};

/// How many failed candidates a refusal shows.
const SHOWN: usize = 3;

pub enum Miss {
    /// With the candidates that were tried, of which there may be none.
    Unverified(Vec<(Candidate, Failure)>),
    Ambiguous(Vec<Share>),
    Panorama(ExprId),
    SplitScreen(ExprId),
    Stereo(ExprId),
    Endless,
    TooLarge,
}

/// One of several independent cameras.
#[derive(Clone)]
pub struct Share {
    pub candidate: Candidate,
    /// Its part in what changes on the screen when cameras turn.
    pub share: f32,
}

impl From<TooLarge> for Miss {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

impl Miss {
    /// How much it says. Of several passes' misses, the most telling is reported.
    pub fn weight(&self) -> usize {
        match self {
            Self::Unverified(rejected) => {
                usize::from(rejected.iter().any(|(_, failure)| *failure != Failure::NotACamera))
            }
            _ => 2,
        }
    }

    pub fn explain(&self, flow: &Flow, shader: &Shader) -> Diagnostic {
        let at = |expr: &ExprId| flow.span(flow[*expr].tokens);
        match self {
            Self::Unverified(rejected) if self.weight() > 0 => unverified(flow, shader, rejected),
            Self::Unverified(_) => no_camera(flow),
            Self::Ambiguous(cameras) => {
                let error = Diagnostic::error(
                    Code::AmbiguousCameraRay,
                    format!("{} independent cameras share this picture", cameras.len()),
                );
                cameras.iter().fold(error, |error, camera| camera.describe(flow, shader, error))
            }
            Self::Panorama(expr) => Diagnostic::error(
                Code::Panorama,
                "this shader draws a panorama",
            )
            .label(
                at(expr),
                "these rays also point behind the eye, where depth would come out inside out",
            )
            .help("give the shader an ordinary perspective camera, and convert that"),
            Self::SplitScreen(expr) => {
                Diagnostic::error(Code::SplitScreen, "this shader shows several views side by side")
                    .label(
                        at(expr),
                        "these rays come from a different camera in each part of the screen",
                    )
                    .help("make one view fill the screen, and convert that")
            }
            Self::Stereo(expr) => {
                Diagnostic::error(Code::AlreadyStereo, "this shader already draws for two eyes")
                    .label(at(expr), "this runs for a left and a right eye")
                    .help("switch the shader's stereo mode off, and convert that")
            }
            Self::Endless => Diagnostic::error(
                Code::LimitExceeded,
                format!("this shader does not finish a pixel within {STEP_LIMIT} steps"),
            )
            .label(entry_span(flow), "called for each pixel")
            .help("look for a loop that never ends, or lower the shader's iteration counts"),
            Self::TooLarge => TooLarge.into(),
        }
    }
}

impl Share {
    /// Adds a label for this camera, and the flags that pick it.
    pub fn describe(&self, flow: &Flow, shader: &Shader, diagnostic: Diagnostic) -> Diagnostic {
        let (name, span) = self.candidate.subject(flow, shader);
        let label = format!("`{name}` draws {:.0}% of the picture", 100.0 * self.share);
        diagnostic
            .label(span, label)
            .help(format!("to take `{name}`, pass {}", self.candidate.flags(flow, shader)))
    }
}

fn entry_span(flow: &Flow) -> Span {
    let entry = flow.entry_point(TabKind::Image);
    entry.map(|entry| flow.tokens[flow[entry].signatures[0].name as usize].site).unwrap_or_default()
}

fn no_camera(flow: &Flow) -> Diagnostic {
    Diagnostic::error(Code::NoCameraRay, "this shader has no camera ray")
        .label(
            entry_span(flow),
            "no vector computed from here fans out across the screen as a camera's rays do",
        )
        .help("a hologram needs a 3D scene; a 2D shader would look the same from every side")
}

fn unverified(flow: &Flow, shader: &Shader, rejected: &[(Candidate, Failure)]) -> Diagnostic {
    let error = Diagnostic::error(
        Code::UnverifiedCameraRay,
        "no ray in this shader behaves like a camera's",
    );
    label_rejected(flow, shader, rejected, error).help("if the scene is 3D, name its ray with --origin and --direction; otherwise it cannot become a hologram")
}

/// Labels the most promising of the candidates that failed, one per direction.
pub fn label_rejected(
    flow: &Flow,
    shader: &Shader,
    rejected: &[(Candidate, Failure)],
    mut diagnostic: Diagnostic,
) -> Diagnostic {
    let mut nearest: Vec<_> = rejected.iter().collect();
    nearest.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap_or(std::cmp::Ordering::Equal));
    let limit = diagnostic.labels.len() + SHOWN;
    for (candidate, failure) in nearest {
        let (name, span) = candidate.subject(flow, shader);
        if diagnostic.labels.len() < limit
            && diagnostic.labels.iter().all(|label| label.span != span)
        {
            let origin = candidate
                .origin
                .last()
                .map(|link| format!(" from `{}`", link.name(flow, shader)))
                .unwrap_or_default();
            diagnostic = diagnostic.label(span, format!("`{name}`{origin}: {}", failure.reason()));
        }
    }
    diagnostic
}

impl Failure {
    fn reason(self) -> String {
        match self {
            Self::NotACamera => "it does not fan out as a camera's rays do".into(),
            Self::NoEffect => "moving it does not change the picture".into(),
            Self::Partial => "turning it does not turn the picture".into(),
            Self::MovesOthers => "moving it also moves shadow or bounce rays".into(),
            Self::Steers => "one half of it is made from the other, and would move twice".into(),
            Self::NoParallax => "moving it shows no depth".into(),
            Self::Disagrees(agreement) => format!(
                "seen from the side, only {:.0}% of the picture is where it should be",
                100.0 * agreement.max(0.0)
            ),
        }
    }
}

//! Tells a person which ray was taken, and why.

use super::Camera;
use super::clue::Kind;
use super::miss::label_rejected;
use crate::diagnostic::{Code, Diagnostic};
use crate::observe::{DepthSource, Studio};
use crate::report::RaySite;
use crate::shader::{Shader, Span};

impl Camera {
    pub fn ray_sites(&self, studio: &Studio, shader: &Shader) -> Vec<RaySite> {
        let mut sites = Vec::new();
        for rigging in &self.passes {
            for site in
                rigging.sites.iter().map(|site| site.report(studio.pass(rigging.tab).flow, shader))
            {
                if !sites.contains(&site) {
                    sites.push(site);
                }
            }
        }
        sites
    }

    /// What was observed, on the annotated source.
    pub fn explain(&self, studio: &Studio, shader: &Shader) -> Diagnostic {
        let (flow, candidate, evidence) =
            (studio.pass(self.tab).flow, &self.found.candidate, self.evidence());
        let (name, span) = candidate.subject(flow, shader);
        let fan = match evidence.pose.tangent.x {
            0.0 => "parallel rays, as from an orthographic camera".into(),
            tangent => format!(
                "fans out over {:.0} degrees across the screen",
                2.0 * tangent.atan().to_degrees()
            ),
        };
        let mut note = Diagnostic::note(Code::CameraRay, format!("the camera ray is `{name}`"))
            .label(span, fan);
        if let Some(origin) = candidate.origin.last() {
            note = note.label(origin.span(flow), "its origin");
        }
        note = note.label(
            flow.span(flow[candidate.clue].tokens),
            match candidate.kind {
                Kind::Step | Kind::Travel | Kind::Point | Kind::Offset => {
                    "points along the ray are made here"
                }
                Kind::Projection => "the ray meets the scene here",
                Kind::Lone => "the ray is used here",
            },
        );
        let depths = match evidence.source {
            DepthSource::Parallax { .. } | DepthSource::Around(_) => "parallax",
            DepthSource::Slowest => "where its march slows down",
            DepthSource::WholeMarch => "the length of its march",
            _ => "the points that it hits",
        };
        let noise = if evidence.noisy { ", which noise keeps low" } else { "" };
        label_rejected(flow, shader, &self.found.rejected, note).help(format!(
            "with the eye moved sideways and depths from {depths}, {} of {} pixels changed; reprojection undid {:.0}% of that{noise}",
            evidence.witnesses, evidence.pixels, 100.0 * evidence.agreement.max(0.0)
        ))
    }

    /// The direction's name and place.
    pub fn subject(&self, studio: &Studio, shader: &Shader) -> (String, Span) {
        self.found.candidate.subject(studio.pass(self.tab).flow, shader)
    }

    /// The warning for cameras that were left alone.
    pub fn second_camera(&self, studio: &Studio, shader: &Shader) -> Option<Diagnostic> {
        let warning = Diagnostic::warning(
            Code::SecondCamera,
            "part of the picture comes from another camera, and stays flat on the glass",
        );
        let flow = studio.pass(self.tab).flow;
        let others = &self.found.others;
        (!others.is_empty()).then(|| {
            others.iter().fold(warning, |warning, other| other.describe(flow, shader, warning))
        })
    }
}

//! Writes the quilt shader, as edits to the original text: a prelude before it, a call at each
//! camera site, and a harness after it.

mod buffer_reads;
mod entry;
mod exit;
mod harness;
mod inactive;
mod prelude;
mod recognise;
mod screen;
mod sites;
mod template;
mod tokens;
mod vr;

pub use recognise::{Quilt, recognise_quilt};
pub use template::Names;
pub use tokens::Style;
pub use vr::{enter_through_vr, find_main_vr, vr_ray};

use crate::Options;
use crate::camera::Camera;
use crate::diagnostic::Diagnostic;
use crate::framing::{Frame, Probes};
use crate::observe::{Part, Pass, Site, Studio, Wiring};
use crate::shader::{EditSet, Shader, Span, TabId, TabKind};
use buffer_reads::ReadWriter;
use exit::{Exits, ProbeNeeds};
use sites::{Needs, SiteWriter};
use tokens::TokenEdits;

/// All that has been decided about a conversion.
pub struct Plan<'a> {
    pub shader: &'a Shader,
    pub options: &'a Options,
    pub studio: &'a Studio,
    pub wiring: &'a Wiring,
    pub camera: &'a Camera,
    /// The shader under other `#if` switches, each with its own camera.
    pub variants: Vec<(&'a Studio, &'a Camera)>,
    pub frame: &'a Frame,
    pub names: Names,
}

impl Plan<'_> {
    pub fn write(&self, style: Style) -> Result<EditSet, Diagnostic> {
        let (mut edits, mut needs) = (EditSet::default(), Needs::default());
        for (version, (studio, camera)) in self.versions().enumerate() {
            let camera = style.only_version.is_none_or(|only| only == version).then_some(camera);
            for pass in studio.passes() {
                edits.merge(self.edit_pass(pass, camera, &mut needs, style)?);
            }
        }
        let drawing: Vec<Pass> =
            self.studio.passes().filter(|pass| pass.kind != TabKind::Sound).collect();
        let prototype = drawing.iter().find_map(|pass| {
            entry::missing_prototype(*pass, &self.names, self.takes_ray(pass.tab))
        });
        let (place, mid_line) = prelude::place(
            self.shader,
            self.shader.find(TabKind::Common).unwrap_or(drawing[0].tab),
        );
        let prelude = self.prelude(&needs, &prototype.unwrap_or_default());
        edits.insert_first(place, if mid_line { format!("\n{prelude}") } else { prelude });
        for pass in drawing {
            let code = &self.shader[pass.tab].code;
            let harness = self.harness(pass, self.takes_ray(pass.tab), &mut edits);
            edits
                .replace(Span::new(pass.tab, code.len()..code.len()), on_new_line(code) + &harness);
        }
        Ok(edits)
    }

    /// The shader as it is, then its variants.
    pub fn versions(&self) -> impl Iterator<Item = (&Studio, &Camera)> {
        [(self.studio, self.camera)].into_iter().chain(self.variants.iter().copied())
    }

    fn edit_pass(
        &self,
        pass: Pass,
        camera: Option<&Camera>,
        needs: &mut Needs,
        style: Style,
    ) -> Result<EditSet, Diagnostic> {
        let (names, takes_ray, mut tokens) =
            (&self.names, self.takes_ray(pass.tab), TokenEdits::default());
        let reads = ReadWriter { pass, shader: self.shader, names };
        if self.has_buffers() {
            reads.write(&mut tokens)?;
        }
        screen::rename_uses(pass, names, self.has_buffers(), &mut tokens);
        let is_called =
            pass.kind != TabKind::Sound && entry::rename(pass, names, takes_ray, &mut tokens);
        let sites = camera.map(|camera| self.sites(camera, pass.tab)).unwrap_or_default();
        let shares_ray = is_called && takes_ray
            || sites.iter().any(|site| site.place.function(pass.flow) != Some(pass.entry));
        if shares_ray {
            entry::share_ray(pass, names, &mut tokens);
        }
        let mut directives = EditSet::default();
        let exits = Exits {
            flow: pass.flow,
            shader: self.shader,
            names,
            probe: self.probe_needs(&sites),
            directives: &mut directives,
        };
        SiteWriter { pass, names, exits, needs, edits: &mut tokens }.write(&sites);
        needs.shared_ray |= shares_ray;
        let mut edits = tokens.lower(pass.flow, self.shader, style);
        edits.merge(directives);
        entry::rename_inactive(pass, self.shader, names, takes_ray, &mut edits);
        if self.has_buffers() {
            reads.write_inactive(&mut edits);
        }
        Ok(edits)
    }

    /// The fixed camera has no middle view of the shader's own for lamps or reprojection to keep to.
    fn sites(&self, camera: &Camera, tab: TabId) -> Vec<Site> {
        let sites = camera
            .passes
            .iter()
            .filter(|rigging| rigging.tab == tab)
            .flat_map(|rigging| &rigging.sites);
        sites
            .filter(|site| {
                self.frame.framing.fixed.is_none()
                    || !matches!(site.part, Part::Lamp | Part::Reprojection)
            })
            .cloned()
            .collect()
    }

    pub fn takes_ray(&self, tab: TabId) -> bool {
        self.versions().any(|(_, camera)| camera.passes.iter().any(|rigging| rigging.tab == tab))
    }

    pub fn has_buffers(&self) -> bool {
        self.shader.tabs.iter().any(|tab| matches!(tab.kind, TabKind::Buffer(_)))
    }

    /// Whether the harness asks the camera for its rays.
    fn has_probes(&self) -> bool {
        matches!(self.frame.lens.probes, Probes::Pair { .. }) && self.frame.framing.fixed.is_none()
    }

    fn probe_needs(&self, sites: &[Site]) -> Option<ProbeNeeds> {
        let is_pinhole = matches!(self.frame.lens.probes, Probes::Pair { pinhole: true, .. });
        let needs_eye = !is_pinhole || sites.iter().any(|site| site.part == Part::Reprojection);
        self.has_probes().then_some(if needs_eye {
            ProbeNeeds::WholeRay
        } else {
            ProbeNeeds::Direction
        })
    }
}

/// What must come before text that is appended to `code`. A last line may end in a continuation.
fn on_new_line(code: &str) -> String {
    if code.ends_with('\n') && !code.ends_with("\\\n") { String::new() } else { "\n".into() }
}

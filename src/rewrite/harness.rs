//! The new entry point that follows each pass's code.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::template::{exact, glsl, rounded, vec2};
use super::{Plan, screen};
use crate::flow::Flow;
use crate::framing::Probes;
use crate::front::ir::{Storage, VariableId};
use crate::observe::Pass;
use crate::shader::{EditSet, Filter, TabKind};

/// State sits in the texels along a buffer's edges. A read further in is of the picture.
const STATE_MARGIN: f32 = 8.0;

/// The mutable globals of a pass, which each call of the scene must find as they started.
pub struct Globals {
    save: String,
    restore: String,
}

impl Plan<'_> {
    pub(super) fn harness(&self, pass: Pass, takes_ray: bool, edits: &mut EditSet) -> String {
        let names = &self.names;
        let globals = if takes_ray || pass.kind == TabKind::Image {
            self.globals(pass, edits)
        } else {
            Globals { save: String::new(), restore: String::new() }
        };
        let is_fixed = self.frame.framing.fixed.is_some();
        let mut aim = String::new();
        if takes_ray && !is_fixed {
            aim.extend(self.has_probes().then(|| self.probes(pass, &globals)));
            let change = names.spell(if self.frame.track.is_some() {
                "quiltTrack(iTime)"
            } else {
                "vec2(1)"
            });
            aim += &names.fill(glsl!("harness/aim"), &[("change", &change)]);
        }
        let when =
            |condition: bool, code: &str| if condition { names.spell(code) } else { String::new() };
        let values = [
            ("channels", self.channels(pass)),
            ("save", globals.save),
            ("restore", globals.restore),
            ("aim", aim),
            ("aim_sample", when(takes_ray && is_fixed, glsl!("harness/aim-sample"))),
            ("state", self.state_guard(pass).filter(|_| takes_ray).unwrap_or_default()),
            ("ray", when(takes_ray, ", _ro, _rd")),
            (
                "texel",
                names.spell(if self.wiring.untiled.contains(&pass.tab) {
                    "fragCoord"
                } else {
                    "quiltTexel"
                }),
            ),
        ];
        let template = match pass.kind {
            TabKind::Image => glsl!("harness/image"),
            TabKind::Cubemap => glsl!("harness/cubemap"),
            _ => glsl!("harness/buffer"),
        };
        let mut values: Vec<(&str, &str)> =
            values.iter().map(|(hole, value)| (*hole, value.as_str())).collect();
        let code = names.fill(template, &values);
        let undefine = screen::undefines(names, self.has_buffers()) + &names.undefine_for(&code);
        values.push(("undefine", &undefine));
        names.fill(template, &values)
    }

    /// Asks the scene for the rays that give the camera's axes.
    fn probes(&self, pass: Pass, globals: &Globals) -> String {
        let pixel = self.names.spell(&match pass.shown.get() {
            Vec2::ONE => "quiltStartProbe(probe)".into(),
            shown => format!("quiltMoveTo(quiltStartProbe(probe) * {})", vec2(shown, rounded)),
        });
        let template = match self.frame.lens.probes {
            Probes::Pair { patchy: true, .. } => glsl!("harness/patchy-probe"),
            _ => glsl!("harness/probe"),
        };
        self.names.fill(template, &[("pixel", &pixel), ("restore", &globals.restore)])
    }

    /// Says what each channel holds.
    fn channels(&self, pass: Pass) -> String {
        let mut text = String::new();
        for (index, channel) in self.shader[pass.tab].channels.iter().enumerate() {
            let Some((channel, source)) =
                channel.as_ref().zip(self.wiring.sources(pass.tab)[index])
            else {
                continue;
            };

            let flags = [
                (true, "QUILT_BUFFER"),
                (channel.repeat, "QUILT_REPEAT"),
                (channel.filter == Filter::Nearest, "QUILT_NEAREST"),
                (channel.filter == Filter::Mipmap, "QUILT_MIPMAP"),
                (self.wiring.untiled.contains(&source), "QUILT_UNTILED"),
            ];
            let flags: Vec<&str> =
                flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
            text += &format!("quiltChannel{index} = {};\n", flags.join(" + "));
        }
        if self.has_buffers() && self.mentions(|word| word == "iChannelResolution") {
            text += glsl!("harness/channel-sizes");
        }
        self.names.spell(&text)
    }

    /// Keeps the texels that hold state out of the shear.
    fn state_guard(&self, pass: Pass) -> Option<String> {
        let size = self.camera.evidence().sample.uniforms.resolution;
        let texels = self
            .wiring
            .state
            .iter()
            .filter(|(tab, _)| *tab == pass.tab)
            .map(|(_, texel)| (*texel + STATE_MARGIN) % size - STATE_MARGIN);
        let on_edge = texels.filter(|texel| {
            texel.min_element() < STATE_MARGIN && texel.max_element() < size.y / 2.0 - STATE_MARGIN
        });
        let (low, high) = on_edge.fold(None, |bounds: Option<(Vec2, Vec2)>, texel| {
            Some(bounds.map_or((texel, texel), |(low, high)| (low.min(texel), high.max(texel))))
        })?;
        let values = [
            ("margin", exact(STATE_MARGIN)),
            ("low", vec2(low, exact)),
            ("high", vec2(high + 1.0, exact)),
        ];
        Some(self.names.fill(
            glsl!("harness/state"),
            &values.each_ref().map(|(hole, value)| (*hole, value.as_str())),
        ))
    }

    fn globals(&self, pass: Pass, edits: &mut EditSet) -> Globals {
        let mut globals = Globals { save: String::new(), restore: String::new() };
        let mut seen = FxHashSet::default();
        for pass in
            [pass].into_iter().chain(self.variants.iter().map(|(studio, _)| studio.pass(pass.tab)))
        {
            let mut written: Vec<VariableId> =
                pass.flow.written_globals(pass.entry).iter().copied().collect();
            written.sort();
            for variable in written
                .into_iter()
                .filter(|&variable| pass.flow[variable].storage == Storage::Global)
            {
                let (name, ty) =
                    (&pass.flow[variable].name, pass.flow.type_name(pass.flow[variable].ty));
                if seen.insert(name) {
                    let copy = format!("{}{}", self.names.spell("quiltSaved"), seen.len());
                    let (open, close) = self.guard(pass.flow, variable, edits);
                    globals.save += &format!("{open}{ty} {copy} = {name};\n{close}");
                    globals.restore += &format!("{open}{name} = {copy};\n{close}");
                }
            }
        }
        globals
    }

    /// A global that is declared under an `#if` may not exist once that is flipped, so its branch
    /// gets a macro to say that it does.
    fn guard(
        &self,
        flow: &Flow,
        variable: VariableId,
        edits: &mut EditSet,
    ) -> (String, &'static str) {
        let declared = flow[variable].token.map(|token| flow.tokens[token as usize].site);
        let branches = flow.conditionals.iter().flat_map(|conditional| &conditional.branches);
        let holding = branches
            .filter(|branch| declared.is_some_and(|declared| branch.body.contains(declared)));
        let Some(branch) = holding.max_by_key(|branch| branch.body.start) else {
            return (String::new(), "");
        };
        let marker = format!(
            "{}_{}_{}",
            self.names.spell("QUILT_BRANCH"),
            branch.directive.tab.index(),
            self.shader.line(branch.directive)
        );
        edits.replace_once(branch.directive.after(), &format!("\n#define {marker}"));
        (format!("#ifdef {marker}\n"), "#endif\n")
    }
}

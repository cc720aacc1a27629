//! The block that goes before the shader's code: settings, the view's screen, and the camera.
//!
//! It names no uniform, so it is as valid in a sound pass as in any other.

use glam::{Vec2, Vec3};

use super::buffer_reads::RARER_READS;
use super::sites::Needs;
use super::template::{Names, exact, glsl, rounded, vec2, vec3, words_of};
use super::{Plan, screen};
use crate::FixedCamera;
use crate::framing::{Probes, Track};
use crate::front::lex::{LexemeKind, lex};
use crate::shader::{Channel, Filter, Shader, Source, Span, TabId};

impl Plan<'_> {
    pub(super) fn prelude(&self, needs: &Needs, prototype: &str) -> String {
        let (names, layout, has_buffers) = (&self.names, &self.options.layout, self.has_buffers());
        let credit = self.shader.credit.as_ref().map(|credit| credit.comment()).unwrap_or_default();
        let [columns, rows, samples] =
            [layout.columns, layout.rows, self.options.samples].map(|number| number.to_string());
        let settings = [
            ("credit", &*credit),
            ("columns", &columns),
            ("rows", &rows),
            ("aspect", &exact(layout.aspect)),
            ("samples", &samples),
        ];
        // With buffers, one unit of `fragCoord` has to be one texel.
        let size = if has_buffers {
            "tile".into()
        } else {
            format!("QUILT_ENABLED ? vec2(round(tile.y * {}), tile.y) : tile", self.screen_aspect())
        };
        let view = names.fill(glsl!("view"), &[("screen", &names.spell(&size))]);
        let (camera_settings, camera) = match self.frame.framing.fixed {
            Some(fixed) => self.fixed_camera(fixed, needs),
            None => self.following_camera(needs),
        };
        let mut text = names.fill(glsl!("settings"), &settings)
            + &camera_settings
            + &view
            + &camera
            + &self.conveniences(needs);
        if has_buffers {
            text += &self.buffer_reads();
        }
        text = text + "\n" + prototype + &screen::defines(names, has_buffers);
        if self.has_probes()
            && !names.is_macro("discard")
            && self.mentions(|word| word == "discard")
        {
            text += &names.spell(glsl!("discard"));
        }
        text + glsl!("end")
    }

    /// The shape of the screen that the shader is told it has, as GLSL.
    fn screen_aspect(&self) -> &'static str {
        if self.has_buffers() {
            "quiltResolution.x / quiltResolution.y"
        } else if self.frame.lens.is_regular() || self.frame.framing.fixed.is_some() {
            "QUILT_ASPECT"
        } else {
            "16.0 / 9.0"
        }
    }

    /// Compilers copy these into every read, so only the kinds that some channel needs are there.
    fn buffer_reads(&self) -> String {
        let bound = self.shader.tabs.iter().flat_map(|tab| tab.channels.iter().flatten());
        let buffers: Vec<&Channel> =
            bound.filter(|channel| matches!(channel.source, Source::Buffer(_))).collect();
        let (mut reads, mut cases, mut level) = (String::new(), String::new(), "0.0");
        if buffers.iter().any(|channel| channel.filter == Filter::Mipmap) {
            reads += glsl!("buffers/mipmap");
            cases += "if (quiltHas(flags, QUILT_MIPMAP)) return quiltMipmapped(flags, channel, uv, level);\n";
            level = "quiltLevel(channel, dFdx(uv), dFdy(uv)) + bias";
        }
        if buffers.iter().any(|channel| channel.filter == Filter::Linear && channel.repeat) {
            reads += glsl!("buffers/repeat");
            cases +=
                "if (flags == QUILT_BUFFER + QUILT_REPEAT) return quiltWrapped(channel, uv);\n";
        }
        let [reads, cases, level] = [&reads, &cases, level].map(|code| self.names.spell(code));
        let text = self.names.fill(
            glsl!("buffers/reads"),
            &[("special_reads", &reads), ("special_cases", &cases), ("level", &level)],
        );
        let rarer = if self.mentions(|word| RARER_READS.contains(&word)) {
            glsl!("buffers/rarer-reads")
        } else {
            ""
        };
        text + &self.names.spell(rarer)
    }

    pub(super) fn mentions(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.shader.tabs.iter().any(|tab| words_of(&tab.code).any(|word| is_wanted(word.raw)))
    }

    fn following_camera(&self, needs: &Needs) -> (String, String) {
        let (names, frame, options) = (&self.names, self.frame, self.options);
        let number = |given: bool| if given { exact } else { rounded };
        let settings = names.fill(
            glsl!("follow/settings"),
            &[
                ("focus", &number(options.focus.is_some())(frame.stereo.focus)),
                ("depth", &exact(frame.framing.depth)),
                ("zoom", &number(options.zoom.is_some())(frame.framing.zoom)),
                ("pan", &vec2(Vec2::from_array(frame.framing.pan), number(options.pan.is_some()))),
            ],
        );
        let lens = &frame.lens;
        let max_spread = (options.layout.view_cone.to_radians() / 2.0).tan();
        let mut text = names.fill(
            glsl!("follow/camera"),
            &[
                ("spread", &rounded(frame.stereo.spread)),
                ("max_spread", &rounded(max_spread)),
                ("wide_powers", &vec2(lens.wide_powers, rounded)),
                ("tall_powers", &vec2(lens.tall_powers, rounded)),
                ("drift", &vec2(lens.drift, rounded)),
                ("height", &rounded(lens.height)),
                ("canvas_aspect", &names.spell(self.screen_aspect())),
            ],
        );
        text.extend(lens.panes.map(|grid| {
            names.fill(glsl!("follow/panes"), &[("panes", &vec2(grid.as_vec2(), exact))])
        }));
        text += &self.axes();
        text.extend(frame.track.as_ref().map(|track| track_table(names, track)));
        for (function, code) in
            [("quiltLamp", glsl!("follow/lamp")), ("quiltUnshear", glsl!("follow/reprojection"))]
        {
            text.extend(needs.calls(function).then(|| names.spell(code)));
        }
        (settings, text)
    }

    /// The code that finds the camera's axes.
    fn axes(&self) -> String {
        let pose = &self.camera.evidence().pose;
        // There a lens's jitter cancels out.
        let on_focal_plane = self.names.spell("slide + turn * (QUILT_FOCUS / length(middle))");
        // Panes are stretched about the camera's axis, so that mirrored ones still meet.
        let [place, lean] = match self.frame.lens.panes {
            Some(_) => ["quiltInPane(place)", "0.0"],
            None => ["place", "dot(middle, quiltRight) / reach"],
        }
        .map(|code| self.names.spell(code));
        match self.frame.lens.probes {
            Probes::Still(pose) => self.names.fill(
                glsl!("follow/still"),
                &[
                    ("eye", &vec3(pose.eye, exact)),
                    ("forward", &vec3(pose.forward, exact)),
                    ("right", &vec3(pose.right, exact)),
                    ("half_width", &vec2(Vec2::new(pose.half_size.x, pose.tangent.x), rounded)),
                ],
            ),
            Probes::Pair { middle, reach, off_axis, pinhole, .. } => self.names.fill(
                glsl!("follow/probes"),
                &[
                    ("probes", if off_axis && !pose.is_orthographic() { "3" } else { "2" }),
                    ("middle", &vec2(middle, rounded)),
                    ("reach", &rounded(reach)),
                    ("place", &place),
                    ("lean", &lean),
                    ("pinhole", &pinhole.to_string()),
                    (
                        "across",
                        if pose.is_orthographic() {
                            "slide - middle * (dot(slide, middle) / dot(middle, middle))"
                        } else {
                            &on_focal_plane
                        },
                    ),
                    (
                        "sheared",
                        if self.camera.keeps_length() {
                            "sheared * (length(direction) / length(sheared))"
                        } else {
                            "sheared"
                        },
                    ),
                ],
            ),
        }
    }

    fn fixed_camera(&self, camera: FixedCamera, needs: &Needs) -> (String, String) {
        let names = &self.names;
        let settings = names.fill(
            glsl!("fixed/settings"),
            &[
                ("size", &exact(camera.size.unwrap_or_default())),
                ("fov", &exact(camera.fov)),
                ("view_cone", &exact(self.options.layout.view_cone)),
                ("offset", &vec3(Vec3::from_array(camera.offset.unwrap_or_default()), exact)),
                ("near", &exact(camera.near.unwrap_or_default())),
                ("depth", &exact(self.frame.framing.depth)),
            ],
        );
        let replaced =
            names.spell(if self.camera.keeps_length() { "_rd * length(direction)" } else { "_rd" });
        let mut text = names.fill(glsl!("fixed/camera"), &[("replaced", &replaced)]);
        text.extend(needs.calls("quiltOffset").then(|| names.spell(glsl!("fixed/offset"))));
        (settings, text)
    }

    fn conveniences(&self, needs: &Needs) -> String {
        let names = &self.names;
        let probing = names.spell(if self.has_probes() { "quiltProbing" } else { "false" });
        let mut packed: Vec<_> = needs
            .functions
            .iter()
            .filter(|(_, packed)| *packed)
            .map(|(function, _)| names.spell(function))
            .collect();
        packed.sort();
        packed.dedup();
        let overloads = packed
            .into_iter()
            .map(|function| names.fill(glsl!("packed"), &[("function", &function)]));
        let pair =
            needs.calls("quiltRay").then(|| names.fill(glsl!("ray"), &[("probing", &probing)]));
        overloads
            .chain(pair)
            .chain(needs.shared_ray.then(|| names.spell(glsl!("shared-ray"))))
            .collect()
    }
}

impl Needs {
    fn calls(&self, function: &str) -> bool {
        self.functions.iter().any(|(name, _)| *name == function)
    }
}

fn track_table(names: &Names, track: &Track) -> String {
    let keys: Vec<String> =
        track.keys.iter().map(|key| vec2(Vec2::new(key.focus, key.spread), rounded)).collect();
    let rows: Vec<String> = keys.chunks(4).map(|row| row.join(", ")).collect();
    let values = [
        ("count", keys.len().to_string()),
        ("keys", rows.join(",\n    ")),
        ("start", exact(track.start)),
        ("interval", exact(track.interval)),
    ];
    names.fill(
        glsl!("follow/track"),
        &values.each_ref().map(|(hole, value)| (*hole, value.as_str())),
    )
}

/// Where a tab's prelude goes, and whether that is in the middle of a line: below the comments that
/// open the tab, which hold the licence, and below any `#extension`.
pub fn place(shader: &Shader, tab: TabId) -> (Span, bool) {
    let code = &shader[tab].code;
    let (mut at, mut line) = (0, Vec::new());
    for lexeme in lex(code, tab) {
        match lexeme.kind {
            LexemeKind::Comment => {}
            LexemeKind::LineEnd
                if line.is_empty()
                    || matches!(
                        line[..],
                        [(_, "#"), (_, "extension" | "version" | "pragma"), ..]
                    ) =>
            {
                (at, line) = (lexeme.span.end as usize, Vec::new());
            }
            LexemeKind::LineEnd => break,
            _ => line.push((lexeme.span.start as usize, lexeme.raw)),
        }
    }
    let end = line.first().map_or(code.len(), |first| first.0);
    let at = if code[at..end].trim().is_empty() { at } else { end };
    (Span::new(tab, at..at), !code[..at].is_empty() && !code[..at].ends_with('\n'))
}

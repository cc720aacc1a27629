//! Turns the GLSL of other hosts into Shadertoy's.
//!
//! Each step is a few edits to the text. They leave comments alone and keep every line's number,
//! so later messages still point at the author's lines. Code that runs on Shadertoy is not changed.

mod blanks;
mod declaration;
mod desktop;
mod directives;
mod entry;
mod host_inputs;
mod initialisers;
mod names;
mod pasted_uniforms;
#[cfg(test)]
mod tests;

use std::convert::Infallible;

use super::scan::{Scan, Token, span_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::front::lex::lex_code;
use crate::front::limits::{SOURCE_BYTES, TOKENS};
use crate::shader::{EditSet, Shader, Span, TabId, TabKind};

/// A tab with none of these, no `main` and only ASCII needs no closer look.
const SIGNS: &[&str] = &[
    "uniform",
    "texture2D",
    "textureCube",
    "iGlobal",
    "version",
    "extension",
    "include",
    "#iChannel",
    "#iUniform",
    "#iKeyboard",
    "#Strict",
];

/// The same shader as plain Shadertoy code, line for line. An error points into `shader`.
pub fn to_shadertoy(shader: &Shader) -> Result<Shader, Diagnostic> {
    let mut ported = shader.clone();
    let mut tabs = Vec::from_iter(shader.ids().filter(|&tab| may_be_foreign(&shader[tab].code)));
    tabs.sort_by_key(|&tab| shader[tab].kind != TabKind::Common);
    for tab in tabs {
        let mut port = Port { shader: &mut ported, tab };
        port.run().map_err(|error| point_into(shader, error, &ported))?;
    }
    Ok(ported)
}

fn may_be_foreign(code: &str) -> bool {
    let is_main = |(at, _)| !code[at + "main".len()..].starts_with(char::is_alphanumeric);
    let looks_foreign = !code.is_ascii()
        || SIGNS.iter().any(|sign| code.contains(sign))
        || code.match_indices("main").any(is_main);
    // The front end refuses what is too large, without reading it.
    looks_foreign
        && code.len() <= SOURCE_BYTES.most
        && (code.len() <= TOKENS.most || token_count(code) <= TOKENS.most)
}

fn token_count(code: &str) -> usize {
    lex_code(code, TabId(0)).count()
}

/// One tab on its way to Shadertoy's dialect.
struct Port<'a> {
    shader: &'a mut Shader,
    tab: TabId,
}

impl Port<'_> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        self.step(blanks::make_plain);
        let has_common = self.shader.find(TabKind::Common).is_some();
        let common = self.shader.find(TabKind::Common).filter(|&common| common != self.tab);
        let common = common.map(|common| self.shader[common].code.clone()).unwrap_or_default();
        let common = Scan::of_text(&common, self.tab);
        let standalone = entry::is_standalone(&Scan::new(self.shader, self.tab), &common);

        let version =
            self.try_step(|scan, edits| directives::port(scan, edits, standalone, has_common))?;
        self.step(|scan, edits| pasted_uniforms::remove(scan, edits, standalone));
        if standalone {
            self.step(|scan, edits| names::avoid_clashes(scan, edits, version));
        }
        self.step(|scan, edits| names::modernise(scan, edits, &common));
        if standalone {
            let mut start_up = self.try_step(host_inputs::connect)?;
            self.step(|scan, edits| start_up.extend(initialisers::defer(scan, edits)));
            self.try_step(|scan, edits| entry::make_main_image(scan, edits, &start_up))?;
        }
        if version.converts_implicitly() && self.shader[self.tab].kind != TabKind::Common {
            desktop::write_conversions(self)?;
        }
        Ok(())
    }

    fn step(&mut self, work: impl FnOnce(&Scan, &mut EditSet)) {
        let Ok(()) = self.try_step(|scan, edits| {
            work(scan, edits);
            Ok::<(), Infallible>(())
        });
    }

    /// Applies a step's edits unless it fails, so that its error points into the present text.
    fn try_step<T, E>(
        &mut self,
        work: impl FnOnce(&Scan, &mut EditSet) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut edits = EditSet::default();
        let result = work(&Scan::new(self.shader, self.tab), &mut edits)?;
        *self.shader = edits.apply(self.shader);
        Ok(result)
    }
}

/// Removes tokens and the blanks between them, but no comment or line end.
fn erase(scan: &Scan, edits: &mut EditSet, tokens: &[Token]) {
    let only_blanks_between = |left: &Token, right: &Token| {
        let gap = &scan.source[left.span.end as usize..right.span.start as usize];
        gap.bytes().all(|byte| matches!(byte, b' ' | b'\t'))
    };
    for run in tokens.chunk_by(only_blanks_between) {
        edits.replace(span_of(run), "");
    }
}

fn unsupported(message: impl Into<String>, span: Span, remark: &str) -> Diagnostic {
    Diagnostic::error(Code::UnsupportedDialect, message).label(span, remark)
}

/// Moves labels from the partly ported text to the same words on the same line of the original.
fn point_into(original: &Shader, mut error: Diagnostic, ported: &Shader) -> Diagnostic {
    for label in &mut error.labels {
        let mut lines = original[label.span.tab].code.split_inclusive('\n');
        let start: usize = lines.by_ref().take(ported.line(label.span) - 1).map(str::len).sum();
        let (line, words) = (lines.next().unwrap_or_default().trim_end(), ported.text(label.span));
        let found = line.find(words).map_or(0..line.len(), |at| at..at + words.len());
        label.span = Span::new(label.span.tab, start + found.start..start + found.end);
    }
    error
}

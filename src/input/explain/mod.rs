//! The causes behind a failure that the failing stage cannot see: part of the input is missing,
//! or it is not GLSL at all.

mod missing_buffer;
mod missing_common;
mod other_language;

pub(crate) use missing_buffer::missing_buffer;
pub(super) use other_language::not_code;

use super::scan::Scan;
use crate::Shader;
use crate::diagnostic::{Code, Diagnostic};
use crate::shader::TabKind;

/// The diagnostic that names the real cause of `failure`, or else `failure` itself.
///
/// `shader` is the text that the failure's spans point into.
pub fn explain_failure(shader: &Shader, failure: Diagnostic) -> Diagnostic {
    let at_fault = failure.labels.first().map(|label| label.span.tab);
    let Some(tab) = at_fault.or(shader.find(TabKind::Image)) else { return failure };
    let cause = match failure.code {
        Code::PreprocessorError | Code::SyntaxError | Code::UnknownName | Code::NoEntryPoint => {
            let scan = Scan::new(shader, tab);
            other_language::explain(shader, &scan)
                .or_else(|| missing_common::explain(shader, &scan, &failure))
        }
        Code::NoCameraRay | Code::UnverifiedCameraRay => missing_buffer::explain(shader),
        _ => None,
    };
    cause.unwrap_or_else(|| with_stray_character(shader, failure))
}

fn with_stray_character(shader: &Shader, failure: Diagnostic) -> Diagnostic {
    let start = failure.labels.first().and_then(|label| shader.text(label.span).chars().next());
    match start.filter(|letter| !letter.is_ascii()) {
        Some(char::REPLACEMENT_CHARACTER) => failure
            .help("this byte is not UTF-8; it may be a no-break space, so save the file as UTF-8"),
        Some(letter) => failure.help(format!(
            "`{letter}` (U+{:04X}) is not ASCII; a web page or a word processor may have put it here",
            u32::from(letter)
        )),
        None => failure,
    }
}

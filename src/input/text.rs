//! Text as people save and paste it, and the clean code inside it.

use std::borrow::Cow;

use crate::Shader;
use crate::diagnostic::{Code, Diagnostic};
use crate::front::lex::lex_code;
use crate::shader::{Span, TabId};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Stands for a line of Markdown fence, so that the lines after it keep their numbers.
const FENCE: &str = "// ```";

/// One tab, as it was saved and as the pipeline sees it. Both have the same lines.
#[derive(Clone, Debug)]
pub struct Text {
    /// With its byte order mark, if it had UTF-8's.
    pub saved: String,
    pub code: String,
    /// Whether some bytes became U+FFFD.
    pub lossy: bool,
    fenced: bool,
}

/// A warning that points at the first U+FFFD in these tabs.
pub fn lost_bytes(shader: &Shader, mut tabs: impl Iterator<Item = TabId>) -> Option<Diagnostic> {
    let first = tabs.find_map(|tab| {
        let (start, lost) = shader[tab].code.match_indices(char::REPLACEMENT_CHARACTER).next()?;
        Some(Span::new(tab, start..start + lost.len()))
    })?;
    Some(lost_bytes_somewhere().label(first, "the first of them"))
}

pub fn lost_bytes_somewhere() -> Diagnostic {
    let message = "some bytes are not UTF-8 and could not be kept; each became U+FFFD";
    Diagnostic::warning(Code::LostBytes, message)
        .help("to keep them, save the file as UTF-8 and convert it again")
}

impl Text {
    /// Code from inside JSON, which nothing but its line ends can have disturbed.
    pub fn from_code(saved: String) -> Self {
        Self { code: with_line_feeds(&saved).into_owned(), saved, lossy: false, fenced: false }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, _, lossy) = encoding_rs::UTF_8.decode(bytes);
        if let Some(other) = super::explain::not_code(&text) {
            return Err(other);
        }
        let mut code = with_line_feeds(&text).into_owned();
        if !code.ends_with('\n') {
            code.push('\n');
        }
        let unfenced = comment_out_markdown(&code);
        let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        let saved = [mark, &text].concat();
        Ok(Self { saved, lossy, fenced: unfenced.is_some(), code: unfenced.unwrap_or(code) })
    }

    /// The text, less any Markdown round it, if it is JSON. No GLSL starts with a bracket.
    pub fn as_json(&self) -> Option<String> {
        let first = lex_code(&self.code, TabId(0)).next()?;
        if !matches!(first.raw, "{" | "[") {
            return None;
        }
        if !self.fenced {
            return Some(self.saved.trim_start_matches(BYTE_ORDER_MARK).into());
        }
        Some(self.code.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect())
    }

    /// Whether a line of [`Self::code`] only holds the place of a Markdown fence.
    pub fn is_fence(&self, line: &str) -> bool {
        self.fenced && line == FENCE
    }

    /// How each saved line ends. A last line that does not end is left out.
    pub fn line_ends(&self) -> impl Iterator<Item = &'static str> {
        let bytes = self.saved.as_bytes();
        bytes.iter().enumerate().filter_map(|(index, byte)| match byte {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => Some("\r\n"),
            b'\r' => Some("\r"),
            b'\n' if index == 0 || bytes[index - 1] != b'\r' => Some("\n"),
            _ => None,
        })
    }
}

fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Turns fences, and the prose outside them, into comments: the prose may be a credit.
fn comment_out_markdown(code: &str) -> Option<String> {
    if !code.contains("```") && !code.contains("~~~") {
        return None;
    }
    let first_fence = code.lines().position(is_markdown_fence)?;
    let before: String = code.split_inclusive('\n').take(first_fence).collect();
    if before.rfind("/*") > before.rfind("*/") {
        return None;
    }
    // With one fence of a pair missing, nothing says which side of the other is prose.
    let paired = code.lines().filter(|line| is_markdown_fence(line)).count() % 2 == 0;
    let mut in_prose = paired;
    let mut result = String::with_capacity(code.len());
    for line in code.lines() {
        if is_markdown_fence(line) {
            in_prose = paired && !in_prose;
            result += FENCE;
        } else if in_prose && !line.trim().is_empty() {
            result.extend(["// ", line.trim_end_matches('\\')]);
        } else {
            result += line;
        }
        result.push('\n');
    }
    Some(result)
}

fn is_markdown_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']).trim_start();
    (line.starts_with("```") || line.starts_with("~~~"))
        && language.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '+')
}

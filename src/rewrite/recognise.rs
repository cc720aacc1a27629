//! Tells a shader that already draws a quilt: ours, or one made by Looking Glass's tutorial.

use crate::front::lex::{Lexeme, lex_code};
use crate::shader::{Shader, Span};

/// What a quilt shader says of its own layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quilt {
    /// Views in a row.
    pub columns: Option<u32>,
    /// Rows of views.
    pub rows: Option<u32>,
    /// The display's width over its height.
    pub aspect: Option<f32>,
    /// The setting that gave it away.
    pub span: Span,
}

/// The layout of a shader that already draws a quilt, or `None` for any other shader.
pub fn recognise_quilt(shader: &Shader) -> Option<Quilt> {
    let mentioning = shader
        .ids()
        .filter(|&tab| ["QUILT", "quilt"].iter().any(|word| shader[tab].code.contains(word)));
    let code: Vec<Lexeme> = mentioning.flat_map(|tab| lex_code(&shader[tab].code, tab)).collect();
    ours(&code).or_else(|| tutorials(&code))
}

fn ours(code: &[Lexeme]) -> Option<Quilt> {
    let is_named = |word: &str, suffix: &str| {
        word.strip_prefix("QUILT")
            .is_some_and(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()) == suffix)
    };
    code.iter()
        .find(|lexeme| lexeme.raw.starts_with("quilt") && lexeme.raw.ends_with("PickView"))?;
    let (span, grid) = setting(code, |word| is_named(word, "_GRID"))?;
    let aspect =
        setting(code, |word| is_named(word, "_ASPECT")).and_then(|(_, value)| number(value));
    let mut parts = grid
        .split(|lexeme| lexeme.raw == ",")
        .map(|part| part.iter().find_map(|lexeme| lexeme.raw.parse().ok()));
    let columns = parts.next().flatten();
    Some(Quilt { columns, rows: parts.next().unwrap_or(columns), aspect, span })
}

fn tutorials(code: &[Lexeme]) -> Option<Quilt> {
    let (span, columns) = setting(code, |word| word == "quiltColumns")?;
    let (_, rows) = setting(code, |word| word == "quiltRows")?;
    let aspect = setting(code, |word| word == "aspectRatio").and_then(|(_, value)| number(value));
    let [columns, rows] = [columns, rows].map(|value| number(value).map(|count| count as u32));
    Some(Quilt { columns, rows, aspect, span })
}

/// The name and the value in the first `name = value;`.
fn setting<'a>(
    code: &'a [Lexeme<'a>],
    is_name: impl Fn(&str) -> bool,
) -> Option<(Span, &'a [Lexeme<'a>])> {
    let at = code.windows(2).position(|pair| is_name(pair[0].raw) && pair[1].raw == "=")?;
    Some((code[at].span, code[at + 2..].split(|lexeme| lexeme.raw == ";").next()?))
}

/// A number, or the ratio of two.
fn number(value: &[Lexeme]) -> Option<f32> {
    let parse = |lexeme: &Lexeme| lexeme.raw.trim_end_matches('f').parse::<f32>().ok();
    match value {
        [above, sign, below] if sign.raw == "/" => Some(parse(above)? / parse(below)?),
        [only] => parse(only),
        [first, comma, ..] if comma.raw == "," => parse(first),
        _ => None,
    }
}

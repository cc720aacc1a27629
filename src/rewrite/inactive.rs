//! Calls in text that an `#if` has switched off, which can only be found by their spelling.

use crate::front::lex::{Lexeme, LexemeKind, lex_code};
use crate::observe::Pass;
use crate::shader::{Shader, Span};

/// A name and the parenthesised list after it.
pub struct InactiveCall<'a> {
    pub name: Span,
    pub open: Span,
    /// The last token before the closing parenthesis.
    pub last: Span,
    /// Whether a type comes before the name.
    pub declares: bool,
    /// The words and signs of each argument or parameter.
    pub arguments: Vec<Vec<&'a str>>,
}

pub fn inactive_calls<'a>(
    pass: Pass,
    shader: &'a Shader,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<InactiveCall<'a>> {
    let branches = pass.flow.conditionals.iter().flat_map(|conditional| &conditional.branches);
    let mut calls = Vec::new();
    for body in branches.filter(|branch| !branch.taken).map(|branch| branch.body) {
        let in_tab = |lexeme: Lexeme<'a>| Lexeme {
            span: Span {
                start: lexeme.span.start + body.start,
                end: lexeme.span.end + body.start,
                ..body
            },
            ..lexeme
        };
        let lexemes: Vec<Lexeme> = lex_code(shader.text(body), body.tab).map(in_tab).collect();
        let names = (0..lexemes.len()).filter(|&index| is_wanted(lexemes[index].raw));
        calls.extend(names.filter_map(|index| call_at(&lexemes, index)));
    }
    calls
}

fn call_at<'a>(lexemes: &[Lexeme<'a>], index: usize) -> Option<InactiveCall<'a>> {
    let open = lexemes.get(index + 1).filter(|next| next.raw == "(")?.span;
    let declares = lexemes[..index].last().is_some_and(|before| {
        before.kind == LexemeKind::Word && !["return", "else"].contains(&before.raw)
    });
    let (mut depth, mut last, mut arguments) = (0, open, vec![Vec::new()]);
    for lexeme in &lexemes[index + 2..] {
        match lexeme.raw {
            ")" if depth == 0 => {
                return Some(InactiveCall {
                    name: lexemes[index].span,
                    open,
                    last,
                    declares,
                    arguments,
                });
            }
            "," if depth == 0 => arguments.push(Vec::new()),
            text => {
                depth += i32::from(text == "(") - i32::from(text == ")");
                arguments.last_mut()?.push(text);
            }
        }
        last = lexeme.span;
    }
    None
}

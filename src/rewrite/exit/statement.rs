//! The statement by which a probe leaves. NVIDIA's OpenGL driver draws black if it returns from
//! within a loop.

use crate::flow::Flow;
use crate::front::ir::{Function, StmtId, StmtKind, Type};
use crate::front::lex::lex_code;
use crate::front::token::{Branch, Conditional, Tokens};
use crate::interpret::Tap;
use crate::rewrite::Names;
use crate::shader::{EditSet, Shader, Span};

/// The statement that leaves, or `None` if no way out is safe. Where an `#if` decides whether the
/// place is in a loop, as `#if AA > 1` does, that is a macro, which `edits` define.
pub fn early_exit(
    flow: &Flow,
    shader: &Shader,
    place: &Tap,
    names: &Names,
    edits: &mut EditSet,
) -> Option<String> {
    let function = &flow[place.function(flow)?];
    let before =
        flow.span(Tokens { start: flow[function.body].tokens.start, end: place.position(flow) });
    let loops: Vec<StmtId> = flow.loops_round(place.statement(flow)).collect();
    // An outer loop with no step of its own might wait for ever on what was skipped.
    let is_counted =
        |&outer: &StmtId| matches!(flow[outer].kind, StmtKind::Loop { step: Some(_), .. });
    if !loops.iter().skip(1).all(is_counted) {
        return None;
    }
    let by_return = empty_return(flow, function);
    let mut switches = (flow.conditionals.iter().filter(|switch| before.contains(switch.span)))
        .map(|switch| (switch, branches_with_open_loop(shader, switch, before)))
        .filter(|(_, branches)| !branches.is_empty());
    let Some((switch, branches)) = switches.next() else {
        return if loops.is_empty() { by_return } else { Some("break".into()) };
    };
    let is_plain = |branch: &&Branch| {
        !code_of(shader, branch.body).any(|sign| ["#", "while", "do"].contains(&sign))
    };
    if switches.next().is_some() || !branches.iter().all(is_plain) {
        return None;
    }
    let is_switched =
        |&inner: &StmtId| switch.span.contains(flow.tokens[flow[inner].tokens.start as usize].site);
    if !loops.iter().all(is_switched) {
        return Some("break".into());
    }
    let name = names.spell("QUILT_LEAVE");
    let define = |exit: &str| format!("#undef {name}\n#define {name} {exit}");
    edits.replace_once(switch.span.before(), &(define(&by_return?) + "\n"));
    for branch in branches {
        edits.replace_once(branch.directive.after(), &format!("\n{}", define("break")));
    }
    Some(name)
}

pub fn empty_return(flow: &Flow, function: &Function) -> Option<String> {
    match function.result {
        Type::Void => Some("return".into()),
        ty @ (Type::Scalar(_) | Type::Vector(..)) => {
            Some(format!("return {}(0)", flow.type_name(ty)))
        }
        _ => None,
    }
}

/// The branches, taken or not, that begin a loop which is still open at the end of `before`.
fn branches_with_open_loop<'a>(
    shader: &Shader,
    switch: &'a Conditional,
    before: Span,
) -> Vec<&'a Branch> {
    let after = Span { start: switch.span.end, ..before };
    let opens_loop = |branch: &&Branch| {
        let body: Vec<&str> = code_of(shader, branch.body).collect();
        (0..body.len()).filter(|&index| ["for", "while", "do"].contains(&body[index])).any(
            |index| !ends_statement(body[index..].iter().copied().chain(code_of(shader, after))),
        )
    };
    switch.branches.iter().filter(opens_loop).collect()
}

fn ends_statement<'a>(mut code: impl Iterator<Item = &'a str>) -> bool {
    let mut depth = 0;
    code.any(|sign| {
        depth += i32::from(matches!(sign, "(" | "{")) - i32::from(matches!(sign, ")" | "}"));
        depth <= 0 && matches!(sign, ";" | "}")
    })
}

fn code_of(shader: &Shader, span: Span) -> impl Iterator<Item = &str> {
    lex_code(shader.text(span), span.tab).map(|lexeme| lexeme.raw)
}

//! How a probe leaves once it has its ray. It has no use for the rest, nor for what that returns.
//!
//! NVIDIA's OpenGL driver draws black if a probe returns from within a loop.

use super::template::words_of;
use crate::flow::Flow;
use crate::front::ir::{StmtId, StmtKind, Type};
use crate::front::token::Tokens;
use crate::interpret::Tap;
use crate::shader::Shader;

/// `None` if no way out is safe. The compiler must then drop the rest by itself.
pub fn early_exit(flow: &Flow, shader: &Shader, place: &Tap) -> Option<String> {
    let function = &flow[place.function(flow)?];
    let before = Tokens { start: flow[function.body].tokens.start, end: place.position(flow) };
    if switches_a_loop(flow, shader, before) {
        return None;
    }
    let mut loops = flow.loops_round(place.statement(flow));
    if loops.next().is_some() {
        // An outer loop with no step of its own might wait for ever on what was skipped.
        let is_counted =
            |outer: StmtId| matches!(flow[outer].kind, StmtKind::Loop { step: Some(_), .. });
        return loops.all(is_counted).then(|| "break;".into());
    }
    match function.result {
        Type::Void => Some("return;".into()),
        ty @ (Type::Scalar(_) | Type::Vector(..)) => {
            Some(format!("return {}(0);", flow.type_name(ty)))
        }
        _ => None,
    }
}

/// Whether an `#if` among these tokens has a loop in any branch, as `#if AA > 1` does.
fn switches_a_loop(flow: &Flow, shader: &Shader, tokens: Tokens) -> bool {
    let within = flow.span(tokens);
    let switches = flow.conditionals.iter().filter(|switch| within.contains(switch.span));
    switches
        .flat_map(|switch| words_of(shader.text(switch.span)))
        .any(|word| ["for", "while"].contains(&word.raw))
}

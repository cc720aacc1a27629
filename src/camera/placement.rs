//! Where to move a ray: after the camera is finished, before the scene is first asked anything,
//! and never twice.

use rustc_hash::FxHashSet;

use super::lineage::Link;
use crate::flow::{Definition, Flow, Path};
use crate::front::ir::{ExprId, ExprKind, FunctionId, Passing, StmtId, StmtKind, Storage, Type};
use crate::front::token::Tokens;
use crate::interpret::Tap;
use crate::observe::{Part, Site};

impl Link {
    pub fn sites(&self, part: Part, places: Vec<Tap>) -> Vec<Site> {
        places.into_iter().map(|place| Site { place, part, reversed: self.negated }).collect()
    }
}

/// The earliest places at which a link has its value.
pub fn where_finished(flow: &Flow, link: &Link) -> Vec<Tap> {
    let (Some(path), Some(function)) = (&link.path, flow.function_of(link.at)) else {
        return vec![Tap::Value(link.at)];
    };
    let definition = flow.reaching_definition(path, link.at);
    if !is_assignable(flow, path)
        || definition.is_none() && !may_shift_in_place(flow, path, flow[function].body)
    {
        return reads_from(flow, path, function, 0, None);
    }
    match definition {
        Some(definition) => after(flow, &definition, path, link.at).into_iter().collect(),
        None => flow[flow[function].body]
            .kind
            .statements()
            .first()
            .map(|&first| Tap::Before(first, path.clone()))
            .into_iter()
            .collect(),
    }
}

fn after(flow: &Flow, definition: &Definition, path: &Path, read: ExprId) -> Option<Tap> {
    let mut apart = flow
        .enclosing(definition.statement)
        .take_while(|&outer| !flow[outer].tokens.contains(flow[read].tokens));
    let anchor = apart.by_ref().last().filter(|&anchor| stands_in_block(flow, anchor));
    let read_at_once = is_read_after(flow, path, definition.statement, definition.tokens.end);
    let within = match (&definition.value, definition.expr) {
        (Some((value, steps)), _) if steps.is_empty() => Some(Tap::Value(*value)),
        (_, Some(expr)) if is_discarded(flow, expr) => Some(Tap::Following(expr, path.clone())),
        _ => None,
    };
    match anchor {
        Some(anchor) if anchor != definition.statement || !read_at_once || within.is_none() => {
            Some(Tap::After(anchor, path.clone()))
        }
        _ => within,
    }
}

/// Places for an origin that was finished before the direction was.
///
/// It must keep its old value until then, as the direction is often aimed from it.
pub fn once_aimed(flow: &Flow, path: &Path, direction: &Tap) -> Option<Vec<Tap>> {
    let (statement, function) = (direction.statement(flow), direction.function(flow)?);
    let (from, skipped) = match *direction {
        Tap::Value(expr) => {
            (flow[whole_expression(flow, expr)].tokens.start, Some(flow[expr].tokens))
        }
        _ => (direction.position(flow), None),
    };
    let reads = reads_from(flow, path, function, from, skipped);
    let mut at_once = reads.clone();
    at_once.retain(|read| {
        !matches!(direction, Tap::Before(..)) && flow[statement].tokens.contains(read.tokens(flow))
    });
    let is_simple = direction.is_statement()
        || matches!(flow[statement].kind, StmtKind::Declare(_) | StmtKind::Expr(_));
    let shifts_in_place = is_simple
        && stands_in_block(flow, statement)
        && is_assignable(flow, path)
        && may_shift_in_place(flow, path, statement);
    let place = if matches!(direction, Tap::Before(..)) { Tap::Before } else { Tap::After };
    let in_place = place(statement, path.clone());
    if shifts_in_place && at_once.is_empty() {
        return Some(vec![in_place]);
    }
    let changes_at = (flow.definitions(path, function).iter())
        .map(|definition| definition.tokens.end)
        .filter(|&end| end > direction.position(flow))
        .min();
    let passed_whole = flow.exprs_in(flow[function].body).any(|expr| {
        flow[expr].tokens.start >= from
            && flow.names_part_of(expr, path)
            && matches!(flow[expr].ty, Type::Struct(_))
    });
    if changes_at.is_none() && !passed_whole {
        return Some(reads);
    }
    // In `vec3 d = aim(o), hit = trace(o, d);` the variable itself can only move afterwards.
    let outlasts_statement = changes_at.is_some_and(|end| end > flow[statement].tokens.end);
    (shifts_in_place && outlasts_statement && !passed_whole)
        .then(|| [at_once, vec![in_place]].concat())
}

/// Whether anything from this token to the end of the function looks at the path.
pub fn is_read_from(flow: &Flow, path: &Path, function: FunctionId, from: u32) -> bool {
    flow[path.variable].storage == Storage::Global
        || is_read_after(flow, path, flow[function].body, from)
}

fn is_read_after(flow: &Flow, path: &Path, within: StmtId, from: u32) -> bool {
    flow.exprs_in(within)
        .any(|expr| flow[expr].tokens.start >= from && flow.names_part_of(expr, path))
}

/// Every read from a token onward; for a global, also those in the functions called from there.
fn reads_from(
    flow: &Flow,
    path: &Path,
    function: FunctionId,
    from: u32,
    skipped: Option<Tokens>,
) -> Vec<Tap> {
    let is_later = |expr: &ExprId| {
        flow[*expr].tokens.end > from
            && !skipped.is_some_and(|skipped| skipped.contains(flow[*expr].tokens))
    };
    let (mut exprs, earlier): (Vec<_>, Vec<_>) =
        flow.exprs_in(flow[function].body).partition(is_later);
    if flow[path.variable].storage == Storage::Global {
        let aiming = called_by(flow, &earlier);
        let mut later: Vec<_> = called_by(flow, &exprs).difference(&aiming).copied().collect();
        later.sort();
        exprs.extend(later.into_iter().flat_map(|callee| flow.exprs_in(flow[callee].body)));
    }
    let is_read = |&expr: &ExprId| {
        Path::of(flow, expr).as_ref() == Some(path)
            && flow.is_vector_read(expr)
            && !initialises_constant(flow, expr)
    };
    exprs.into_iter().filter(is_read).map(Tap::Value).collect()
}

fn called_by(flow: &Flow, exprs: &[ExprId]) -> FxHashSet<FunctionId> {
    let direct = exprs.iter().filter_map(|&expr| match flow[expr].kind {
        ExprKind::Call(callee, _) => Some(callee),
        _ => None,
    });
    let (mut pending, mut called): (Vec<_>, _) = (direct.collect(), FxHashSet::default());
    while let Some(function) = pending.pop() {
        if called.insert(function) {
            pending.extend(flow.callees(flow[function].body));
        }
    }
    called
}

/// Whether a shift at this statement always meets a value that has not been shifted yet.
fn may_shift_in_place(flow: &Flow, path: &Path, statement: StmtId) -> bool {
    let Some(function) = flow.function_holding(statement) else { return false };
    let mut fresh = flow.definitions(path, function);
    fresh.retain(|definition| {
        definition.afresh
            && definition.tokens.end <= flow[statement].tokens.end
            && statement != flow[function].body
    });
    let outlives_call =
        matches!(flow[path.variable].storage, Storage::Global | Storage::Parameter(Passing::InOut));
    let renewed =
        |round| fresh.iter().any(|definition| flow.is_repeated_by(definition.statement, round));
    flow.loops_round(statement).all(renewed)
        && (!outlives_call || !fresh.is_empty() || runs_once(flow, function))
}

fn runs_once(flow: &Flow, function: FunctionId) -> bool {
    match *flow.callers(function) {
        [] => true,
        [call] => {
            flow.loops_repeating(call).next().is_none()
                && flow.function_of(call).is_some_and(|caller| runs_once(flow, caller))
        }
        _ => false,
    }
}

fn is_assignable(flow: &Flow, path: &Path) -> bool {
    let variable = &flow[path.variable];
    !variable.constant && (variable.storage != Storage::Global || flow.is_written(path.variable))
}

/// A call cannot stand in the initialiser of a `const` or of a global.
pub fn initialises_constant(flow: &Flow, expr: ExprId) -> bool {
    let StmtKind::Declare(declarators) = &flow[flow.statement_of(expr)].kind else { return false };
    flow.function_of(expr).is_none()
        || declarators.iter().any(|declarator| flow[declarator.variable].constant)
}

/// Whether two simple statements are of one block, or are the same.
pub fn stand_side_by_side(flow: &Flow, a: StmtId, b: StmtId) -> bool {
    let is_simple =
        |one: StmtId| matches!(flow[one].kind, StmtKind::Declare(_) | StmtKind::Expr(_));
    is_simple(b) && stands_in_block(flow, b) && flow.enclosing(a).nth(1) == flow.enclosing(b).nth(1)
}

/// Whether another statement can be put beside this one.
fn stands_in_block(flow: &Flow, statement: StmtId) -> bool {
    flow.enclosing(statement).nth(1).is_some_and(|parent| {
        matches!(flow[parent].kind, StmtKind::Block(_) | StmtKind::Switch { .. })
    })
}

/// The largest expression round this one that has no comma operator.
pub fn whole_expression(flow: &Flow, expr: ExprId) -> ExprId {
    let outer = std::iter::successors(Some(expr), |&inner| flow.parent(inner));
    outer
        .take_while(|&outer| !matches!(flow[outer].kind, ExprKind::Comma(..)))
        .last()
        .unwrap_or(expr)
}

/// Whether nothing uses the expression's value.
fn is_discarded(flow: &Flow, expr: ExprId) -> bool {
    match flow.parent(expr) {
        Some(parent) => {
            matches!(flow[parent].kind, ExprKind::Comma(first, _) if first == expr || is_discarded(flow, parent))
        }
        None => match flow[flow.statement_of(expr)].kind {
            StmtKind::Loop { step, .. } => step == Some(expr),
            ref kind => matches!(kind, StmtKind::Expr(_)),
        },
    }
}

//! Follows a value back from where it is used to where it was finished.
//!
//! Only steps that keep the value are followed: copies, arguments, and for a direction, changes of
//! length. The last link is then the earliest place that holds the finished ray, so an edit there
//! reaches the sky and the shading as well as the march.

use smallvec::SmallVec;

use super::survey::Calls;
use crate::flow::{Definition, Flow, Path, PathStep};
use crate::front::ir::{
    BinaryOp, Builtin, ExprId, ExprKind, FunctionId, Passing, StmtKind, Storage, Type, UnaryOp,
};

/// More than any real chain of copies.
const MAX_LINKS: usize = 40;

/// One holder of the value, in one activation of a function.
#[derive(Clone, Debug)]
pub struct Link {
    /// `None` for a value that no variable holds.
    pub path: Option<Path>,
    /// That value, or an expression at which the variable has it.
    pub at: ExprId,
    pub calls: Calls,
    pub negated: bool,
}

impl Link {
    /// Whether more of the shader sees this holder than the other.
    pub fn is_wider_than(&self, other: &Self) -> bool {
        (self.calls.len(), self.path.is_none()) < (other.calls.len(), other.path.is_none())
    }
}

/// What may be looked through.
#[derive(Clone, Copy)]
pub struct Follow<'a> {
    pub is_direction: bool,
    /// Also follow a parameter out of a helper that turns or moves it, as into an object's frame,
    /// and look through an offset that no variable holds, as in `trace(ro + lift, rd)`.
    pub loosely: bool,
    /// The operand of a sum that carries the value on: a point that is advanced along the ray, or
    /// a direction to which the same offset is added at every pixel.
    pub carrier: &'a dyn Fn(ExprId) -> Option<ExprId>,
    /// The direction in a sum that only turns it toward one of its pixel's samples.
    pub jittered: &'a dyn Fn(ExprId) -> Option<ExprId>,
}

impl Follow<'static> {
    /// Copies and arguments alone.
    pub const COPIES: Self =
        Self { is_direction: false, loosely: false, carrier: &|_| None, jittered: &|_| None };
}

type Steps = SmallVec<PathStep, 2>;

/// The links from `expr` back to its source.
pub fn lineage(
    flow: &Flow,
    expr: ExprId,
    calls: &Calls,
    negated: bool,
    follow: Follow,
) -> Vec<Link> {
    let mut tracer = Tracer {
        flow,
        follow,
        calls: calls.clone(),
        negated,
        links: Vec::new(),
        budget: MAX_LINKS,
    };
    tracer.value(expr, Steps::new(), false);
    tracer.links
}

struct Tracer<'a> {
    flow: &'a Flow,
    follow: Follow<'a>,
    calls: Calls,
    negated: bool,
    links: Vec<Link>,
    budget: usize,
}

impl Tracer<'_> {
    fn link(&mut self, path: Option<Path>, at: ExprId) {
        self.links.push(Link { path, at, calls: self.calls.clone(), negated: self.negated });
    }

    /// `steps` lead from `expr` down to the vector. `stored` says that a variable of this
    /// activation holds the value, which makes a better link than the bare expression.
    fn value(&mut self, expr: ExprId, steps: Steps, stored: bool) {
        let flow = self.flow;
        if let Some(mut path) = Path::of(flow, expr) {
            path.steps.extend(steps);
            return self.variable(path, expr);
        }
        if let Some((inner, steps)) = self.look_through(expr, &steps) {
            // The variable that holds `origin + way` does not hold the origin.
            let is_sum =
                matches!(flow[expr].kind, ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, ..));
            return self.value(inner, steps, stored && (self.follow.is_direction || !is_sum));
        }
        match flow[expr].kind {
            ExprKind::Builtin(Builtin::Normalize, ref operands) if self.follow.is_direction => {
                if serves_later_rays(flow, operands[0]) {
                    return self.value(operands[0], steps, stored);
                }
                if !stored {
                    self.link(None, expr);
                }
                // What is normalised is often a point on the screen, and best left alone, unless
                // it was handed in by a caller that has other uses for it.
                self.only_out_of(self.calls.len(), operands[0]);
            }
            ExprKind::Call(callee, _)
                if steps.is_empty() && !(stored && self.follow.is_direction) =>
            {
                if !stored {
                    self.link(None, expr);
                }
                // A helper may only rescale a direction, or advance a point along its ray.
                if let Some(result) = only_result(flow, callee) {
                    let (calls, negated) = (self.calls.clone(), self.negated);
                    self.calls.push(expr);
                    self.only_out_of(self.calls.len(), result);
                    (self.calls, self.negated) = (calls, negated);
                }
            }
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, first, _)
                if self.follow.loosely && !stored =>
            {
                let is_direction = self.follow.is_direction;
                let inner = if is_direction { (self.follow.carrier)(expr) } else { Some(first) };
                let is_held = |&inner: &ExprId| {
                    flow[inner].ty.holds_vector() && Path::of(flow, inner).is_some()
                };
                match inner.filter(is_held) {
                    Some(inner) => self.value(inner, steps, stored),
                    None => self.link(None, expr),
                }
            }
            ExprKind::Call(callee, _) if !steps.is_empty() => {
                if let (false, Some(result)) = (stored, only_result(flow, callee)) {
                    self.calls.push(expr);
                    self.value(result, steps, false);
                }
            }
            _ if !stored && steps.is_empty() => self.link(None, expr),
            _ => {}
        }
    }

    /// Follows a value, but keeps its links only if they lead out to a caller of this depth.
    fn only_out_of(&mut self, depth: usize, expr: ExprId) {
        let length = self.links.len();
        self.value(expr, Steps::new(), true);
        if self.links[length..].last().is_none_or(|root| root.calls.len() >= depth) {
            self.links.truncate(length);
        }
    }

    fn look_through(&mut self, expr: ExprId, steps: &Steps) -> Option<(ExprId, Steps)> {
        let flow = self.flow;
        let inner = match flow[expr].kind {
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                self.negated = !self.negated;
                inner
            }
            ExprKind::Comma(_, inner)
            | ExprKind::Unary(UnaryOp::Plus, inner)
            | ExprKind::Swizzle(inner, [0, 1, 2, _]) => inner,
            ExprKind::Field(inner, field) => {
                return Some((
                    inner,
                    [PathStep::Field(field)].into_iter().chain(steps.clone()).collect(),
                ));
            }
            ExprKind::Construct(ref arguments) => match (flow[expr].ty, steps.first()) {
                (
                    Type::Struct(_) | Type::Array(_),
                    Some(&(PathStep::Field(index) | PathStep::Element(index))),
                ) => {
                    return Some((*arguments.get(index as usize)?, steps[1..].into()));
                }
                (Type::Vector(..), None) if flow[arguments[0]].ty.holds_vector() => arguments[0],
                _ => return None,
            },
            _ if self.follow.is_direction => {
                flow.scaled_vector(expr).or_else(|| (self.follow.jittered)(expr))?
            }
            _ => (self.follow.carrier)(expr)?,
        };
        Some((inner, steps.clone()))
    }

    fn variable(&mut self, path: Path, read: ExprId) {
        if self.budget > 0 && !matches!(self.flow[path.variable].storage, Storage::Input(_)) {
            self.budget -= 1;
            self.link(Some(path.clone()), read);
            self.behind(path, read);
        } else if self.links.is_empty() {
            self.link(None, read);
        }
    }

    /// Continues from the variable of the last link to wherever it got its value.
    fn behind(&mut self, path: Path, read: ExprId) {
        let flow = self.flow;
        let Some(definition) = flow.reaching_definition(&path, read) else {
            return self.in_caller(path);
        };
        let (length, negated) = (self.links.len(), self.negated);
        if let (Some(expr), true) = (definition.expr, self.keeps_value(definition.expr)) {
            let ExprKind::Assign { target, .. } = flow[expr].kind else { return };
            self.links.pop();
            return self.variable(path, target);
        }
        match definition.value {
            Some((value, steps)) if flow.dominates(&definition, read) => {
                self.value(value, steps, true)
            }
            _ => {}
        }
        if self.follow.loosely && self.links.len() == length {
            self.negated = negated;
            self.loosen(path);
        }
    }

    /// Whether a compound assignment only rescales a direction or advances a point.
    fn keeps_value(&self, write: Option<ExprId>) -> bool {
        write.is_some_and(|write| match self.flow[write].kind {
            ExprKind::Assign { op: Some(BinaryOp::Mul | BinaryOp::Div), target, value }
                if self.follow.is_direction =>
            {
                self.flow[target].ty.holds_vector()
                    && matches!(self.flow[value].ty, Type::Scalar(_))
            }
            ExprKind::Assign { op: Some(_), .. } => {
                !self.follow.is_direction && (self.follow.carrier)(write).is_some()
            }
            _ => false,
        })
    }

    /// Goes on to the parameter that a variable is, or was first made from.
    fn loosen(&mut self, path: Path) {
        let flow = self.flow;
        if matches!(flow[path.variable].storage, Storage::Parameter(_)) {
            return self.in_caller(path);
        }
        let function = self.links.last().and_then(|link| flow.function_of(link.at));
        let definitions =
            function.map(|function| flow.definitions(&path, function)).unwrap_or_default();
        let values = definitions.iter().filter_map(|definition| definition.value.as_ref());
        let mut sources = values
            .flat_map(|value| flow.subexprs(value.0))
            .filter(|&expr| flow[expr].ty.holds_vector());
        let parameter = sources.find_map(|expr| {
            Path::of(flow, expr)
                .filter(|p| matches!(flow[p.variable].storage, Storage::Parameter(_)))
        });
        parameter.into_iter().for_each(|parameter| self.in_caller(parameter));
    }

    fn in_caller(&mut self, path: Path) {
        let flow = self.flow;
        let Some(call) = self.calls.pop() else { return };
        let ExprKind::Call(callee, ref arguments) = flow[call].kind else { return };
        match flow[path.variable].storage {
            Storage::Parameter(Passing::In | Passing::InOut) => {
                let position = flow[callee]
                    .parameters
                    .iter()
                    .position(|&parameter| parameter == path.variable);
                position.into_iter().for_each(|position| {
                    self.value(arguments[position], path.steps.clone(), false)
                });
            }
            Storage::Global => self.variable(path, call),
            _ => {}
        }
    }
}

/// Whether a variable enters a loop as the camera's ray, and is a bounce or a shadow ray in later
/// rounds.
fn serves_later_rays(flow: &Flow, read: ExprId) -> bool {
    let Some((path, function)) = Path::of(flow, read).zip(flow.function_of(read)) else {
        return false;
    };
    let first = flow.reaching_definition(&path, read);
    flow.loops_repeating(read).any(|round| {
        let is_inside = |definition: &Definition| flow.is_repeated_by(definition.statement, round);
        !first.as_ref().is_some_and(is_inside)
            && flow.definitions(&path, function).iter().any(is_inside)
    })
}

/// What a function with a single `return` returns.
fn only_result(flow: &Flow, function: FunctionId) -> Option<ExprId> {
    let mut results = flow.statements_in(flow[function].body).filter_map(|statement| {
        match flow[statement].kind {
            StmtKind::Return(value) => value,
            _ => None,
        }
    });
    results.next().filter(|_| results.next().is_none())
}

//! Which write gives a variable the value that a read first sees.

use smallvec::SmallVec;

use super::{Flow, Path, PathStep, Write};
use crate::front::ir::{ExprId, ExprKind, FunctionId, Passing, StmtId, StmtKind, Storage};
use crate::front::token::Tokens;

/// A declaration, an assignment, or a call that writes.
#[derive(Clone, Debug)]
pub struct Definition {
    pub statement: StmtId,
    /// What writes; `None` for a declaration.
    pub expr: Option<ExprId>,
    pub tokens: Tokens,
    /// The new value of the whole path, and the steps from that value down to the path.
    pub value: Option<(ExprId, SmallVec<PathStep, 2>)>,
    /// Whether the result owes nothing to the old value.
    pub afresh: bool,
}

impl Flow {
    /// Everything in a function that may write to a path.
    pub fn definitions(&self, path: &Path, function: FunctionId) -> Vec<Definition> {
        let body = self[function].body;
        let mut found: Vec<Definition> = self.declaration(path, body).into_iter().collect();
        for write in self
            .writes_to(path.variable)
            .filter(|write| self.function_of(write.by) == Some(function))
        {
            if Path::round(self, write.target).is_some_and(|target| target.overlaps(path))
                && !self.passes_untouched(write, path)
            {
                found.push(self.assignment(path, write.by, write.target));
            }
        }
        if self[path.variable].storage == Storage::Global {
            let writes = |call: &ExprId| matches!(self[*call].kind, ExprKind::Call(callee, _) if self.written_globals(callee).contains(&path.variable));
            let calls = self.exprs_in(body).filter(writes);
            found.extend(calls.map(|call| Definition { afresh: true, ..self.opaque(call) }));
        }
        found
    }

    /// Whether the write is a call that takes the path as `inout` but leaves it alone.
    fn passes_untouched(&self, write: Write, path: &Path) -> bool {
        let ExprKind::Call(callee, ref arguments) = self[write.by].kind else { return false };
        let Some(passed) = Path::of(self, write.target).filter(|passed| passed.holds(path)) else {
            return false;
        };
        let mut pairs = arguments.iter().zip(&self[callee].parameters);
        pairs.any(|(&argument, &variable)| {
            let inside = Path { variable, steps: path.steps[passed.steps.len()..].into() };
            let mut writes =
                self.writes_to(variable).filter_map(|inner| Path::round(self, inner.target));
            argument == write.target && !writes.any(|written| written.overlaps(&inside))
        })
    }

    fn declaration(&self, path: &Path, body: StmtId) -> Option<Definition> {
        let name = self[path.variable].token?;
        self.statements_in(body).find_map(|statement| {
            let StmtKind::Declare(declarators) = &self[statement].kind else { return None };
            let value =
                declarators.iter().find(|declarator| declarator.variable == path.variable)?.value;
            let tokens =
                Tokens { start: name, end: value.map_or(name + 1, |value| self[value].tokens.end) };
            Some(Definition {
                statement,
                expr: None,
                tokens,
                value: value.map(|value| (value, path.steps.clone())),
                afresh: true,
            })
        })
    }

    fn opaque(&self, expr: ExprId) -> Definition {
        Definition {
            statement: self.statement_of(expr),
            expr: Some(expr),
            tokens: self[expr].tokens,
            value: None,
            afresh: false,
        }
    }

    fn assignment(&self, path: &Path, by: ExprId, target: ExprId) -> Definition {
        match self[by].kind {
            ExprKind::Assign { op: None, value, .. } => {
                let whole = Path::of(self, target).filter(|target| target.holds(path));
                let value_steps =
                    whole.map(|target| (value, path.steps[target.steps.len()..].into()));
                Definition {
                    value: value_steps,
                    afresh: !self.mentions(value, path),
                    ..self.opaque(by)
                }
            }
            ExprKind::Call(callee, ref arguments) => {
                let mut pairs = arguments.iter().zip(&self[callee].parameters);
                let afresh = pairs.any(|(&a, &p)| a == target && self.passing(p) == Passing::Out);
                Definition { afresh, ..self.opaque(by) }
            }
            _ => self.opaque(by),
        }
    }

    /// Whether an expression names any part of a path.
    pub fn mentions(&self, expr: ExprId, path: &Path) -> bool {
        self.subexprs(expr).any(|inner| self.names_part_of(inner, path))
    }

    /// Whether an expression is a whole access, such as `ray.origin.x`, to some of a path.
    pub fn names_part_of(&self, expr: ExprId, path: &Path) -> bool {
        let continued = self.parent(expr).is_some_and(|parent| {
            matches!(self[parent].kind, ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) if base == expr)
        });
        !continued
            && self.root_variable(expr) == Some(path.variable)
            && Path::round(self, expr).is_some_and(|named| named.overlaps(path))
    }

    /// The last write to `path` before `read` first runs.
    ///
    /// Writes that only adjust the value in a loop round the read do not count: they bend or
    /// advance a ray that was finished before the loop.
    pub fn reaching_definition(&self, path: &Path, read: ExprId) -> Option<Definition> {
        let mut earlier = self.definitions(path, self.function_of(read)?);
        earlier.retain(|definition| self.may_precede(definition, read));
        for round in self.loops_repeating(read) {
            let inside = |definition: &Definition| self.is_repeated_by(definition.statement, round);
            if earlier.iter().any(|definition| {
                inside(definition) && definition.afresh && self.dominates(definition, read)
            }) {
                break;
            }
            let exhaustive =
                earlier.iter().filter(|definition| inside(definition) && definition.afresh).count()
                    > 1;
            if !exhaustive {
                earlier.retain(|definition| !inside(definition));
            }
        }
        earlier.into_iter().max_by_key(|definition| {
            self.order(definition.statement, definition.expr, definition.tokens.end)
        })
    }

    /// The loops that run an expression repeatedly, innermost first.
    pub fn loops_repeating(&self, expr: ExprId) -> impl Iterator<Item = StmtId> {
        self.loops_running(self.statement_of(expr))
    }

    /// The same for a statement's own expressions, which for a loop include its test and step.
    pub fn loops_running(&self, statement: StmtId) -> impl Iterator<Item = StmtId> {
        let own = matches!(self[statement].kind, StmtKind::Loop { .. }).then_some(statement);
        own.into_iter().chain(self.loops_round(statement))
    }

    pub fn is_repeated_by(&self, statement: StmtId, round: StmtId) -> bool {
        self.loops_running(statement).any(|outer| outer == round)
    }

    /// Source order, except that a loop's step comes after its body.
    fn order(&self, statement: StmtId, expr: Option<ExprId>, token: u32) -> (u32, u32) {
        match (&self[statement].kind, expr) {
            (&StmtKind::Loop { step: Some(step), .. }, Some(expr))
                if self[step].tokens.contains(self[expr].tokens) =>
            {
                (self[statement].tokens.end, token)
            }
            _ => (token, 0),
        }
    }

    fn may_precede(&self, definition: &Definition, read: ExprId) -> bool {
        let statement = self.statement_of(read);
        let in_other_branch = self.enclosing(statement).any(|outer| match self[outer].kind {
            StmtKind::If { then, otherwise: Some(otherwise), .. } => {
                self[then].tokens.contains(definition.tokens)
                    && self[otherwise].tokens.contains(self[read].tokens)
            }
            _ => false,
        });
        !in_other_branch
            && self.order(definition.statement, definition.expr, definition.tokens.end)
                <= self.order(statement, Some(read), self[read].tokens.start)
    }

    /// Whether a definition that precedes a read is sure to have run by then.
    pub fn dominates(&self, definition: &Definition, read: ExprId) -> bool {
        let at = self[read].tokens;
        let mut operators = std::iter::successors(definition.expr, |&inner| self.parent(inner));
        let chosen = operators.any(|outer| {
            matches!(self[outer].kind, ExprKind::Select { .. }) && !self[outer].tokens.contains(at)
        });
        let apart = self
            .enclosing(definition.statement)
            .skip(1)
            .take_while(|&outer| !self[outer].tokens.contains(at));
        !chosen && apart.into_iter().all(|outer| matches!(self[outer].kind, StmtKind::Block(_)))
    }
}

//! Which code runs only on some condition.

use rustc_hash::FxHashSet;

use super::Flow;
use crate::front::ir::{ExprId, ExprKind, StmtId, StmtKind};

impl Flow {
    /// Whether a branch or an early exit may keep a statement, or part of it, from running.
    pub fn may_be_passed_over(&self, statement: StmtId) -> bool {
        let (mut pending, mut seen) = (vec![statement], FxHashSet::default());
        while let Some(statement) = pending.pop() {
            let Some(function) = self.function_holding(statement) else { continue };
            let leaves_before = |other: StmtId| {
                matches!(self[other].kind, StmtKind::Return(_) | StmtKind::Discard)
                    && self[other].tokens.end <= self[statement].tokens.start
            };
            let branches = |outer: StmtId| {
                matches!(self[outer].kind, StmtKind::If { .. } | StmtKind::Switch { .. })
            };
            if self.enclosing(statement).any(branches)
                || self
                    .exprs_in(statement)
                    .any(|expr| matches!(self[expr].kind, ExprKind::Select { .. }))
                || self.statements_in(self[function].body).any(leaves_before)
            {
                return true;
            }
            if seen.insert(function) {
                pending.extend(self.callers(function).iter().map(|&call| self.statement_of(call)));
            }
        }
        false
    }

    /// Whether two expressions stand in the two branches of one `if` or `?:`.
    pub fn exclude_each_other(&self, a: ExprId, b: ExprId) -> bool {
        let ifs = self.enclosing(self.statement_of(a)).filter_map(|outer| match self[outer].kind {
            StmtKind::If { then, otherwise: Some(otherwise), .. } => {
                Some([self[then].tokens, self[otherwise].tokens])
            }
            _ => None,
        });
        let outer = std::iter::successors(Some(a), |&inner| self.parent(inner));
        let selects = outer.filter_map(|outer| match self[outer].kind {
            ExprKind::Select { then, otherwise, .. } => {
                Some([self[then].tokens, self[otherwise].tokens])
            }
            _ => None,
        });
        self.loops_repeating(a).eq(self.loops_repeating(b))
            && ifs.chain(selects).any(|branches| {
                let branch =
                    |expr: ExprId| branches.iter().position(|one| one.contains(self[expr].tokens));
                branch(a).zip(branch(b)).is_some_and(|(a, b)| a != b)
            })
    }
}

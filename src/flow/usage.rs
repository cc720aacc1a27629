//! What becomes of a value that is read.

use super::{Flow, Path};
use crate::front::ir::{BinaryOp, Builtin, ExprId, ExprKind, StmtKind, Type};

impl Flow {
    /// Whether an expression takes a whole vector out of a variable.
    pub fn is_vector_read(&self, expr: ExprId) -> bool {
        let is_path = |expr| Path::of(self, expr).is_some();
        self[expr].ty.holds_vector()
            && is_path(expr)
            && !self.parent(expr).is_some_and(is_path)
            && !self.is_target(expr)
    }

    /// Whether a value is only stored, passed or returned, with nothing worked out from it.
    pub fn is_handed_on(&self, expr: ExprId) -> bool {
        self.parent(expr).is_none_or(|user| match self[user].kind {
            ExprKind::Construct(_) => matches!(self[user].ty, Type::Struct(_) | Type::Array(_)),
            ExprKind::Assign { op, .. } => op.is_none(),
            ExprKind::Call(..) | ExprKind::Select { .. } | ExprKind::Comma(..) => true,
            _ => false,
        })
    }

    /// Whether an expression takes one operand from the other.
    pub fn subtracts(&self, expr: ExprId) -> bool {
        matches!(
            self[expr].kind,
            ExprKind::Binary(BinaryOp::Sub, ..)
                | ExprKind::Assign { op: Some(BinaryOp::Sub), .. }
                | ExprKind::Builtin(Builtin::Distance, _)
        )
    }

    /// The variable or the parameter that receives a value, normalised or as it is.
    pub fn destination(&self, expr: ExprId) -> Option<Path> {
        let Some(user) = self.parent(expr) else {
            let StmtKind::Declare(declarators) = &self[self.statement_of(expr)].kind else {
                return None;
            };
            let declared = declarators.iter().find(|one| one.value == Some(expr))?;
            return Some(Path::whole(declared.variable));
        };
        match &self[user].kind {
            ExprKind::Assign { target, .. } => Path::round(self, *target),
            ExprKind::Call(callee, arguments) => {
                let position = arguments.iter().position(|&argument| argument == expr)?;
                Some(Path::whole(self[*callee].parameters[position]))
            }
            ExprKind::Builtin(Builtin::Normalize, _) => self.destination(user),
            _ => None,
        }
    }
}

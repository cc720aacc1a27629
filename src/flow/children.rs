//! Walks over the tree.

use smallvec::SmallVec;

use crate::front::ir::{ExprId, ExprKind, FunctionId, Module, StmtId, StmtKind};

impl ExprKind {
    pub fn operands(&self) -> SmallVec<ExprId, 4> {
        match *self {
            Self::Literal(_) | Self::Variable(_) => SmallVec::new(),
            Self::Field(a, _)
            | Self::Swizzle(a, _)
            | Self::Unary(_, a)
            | Self::Step { target: a, .. } => [a].into(),
            Self::Index(a, b)
            | Self::Binary(_, a, b)
            | Self::Comma(a, b)
            | Self::Assign { target: a, value: b, .. } => [a, b].into(),
            Self::Select { condition, then, otherwise } => [condition, then, otherwise].into(),
            Self::Construct(ref all) | Self::Call(_, ref all) | Self::Builtin(_, ref all) => {
                all[..].into()
            }
        }
    }
}

impl StmtKind {
    pub fn exprs(&self) -> SmallVec<ExprId, 4> {
        match *self {
            Self::Declare(ref declarators) => declarators.iter().filter_map(|d| d.value).collect(),
            Self::Expr(expr)
            | Self::If { condition: expr, .. }
            | Self::Switch { selector: expr, .. }
            | Self::Return(Some(expr)) => [expr].into(),
            Self::Loop { condition, step, .. } => condition.into_iter().chain(step).collect(),
            _ => SmallVec::new(),
        }
    }

    pub fn statements(&self) -> SmallVec<StmtId, 8> {
        match *self {
            Self::Block(ref body) | Self::Switch { ref body, .. } => body[..].into(),
            Self::If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
            Self::Loop { init, body, .. } => init.into_iter().chain([body]).collect(),
            _ => SmallVec::new(),
        }
    }
}

impl Module {
    /// A statement and all those inside it, in source order.
    pub fn statements_in(&self, statement: StmtId) -> impl Iterator<Item = StmtId> {
        let mut pending = vec![statement];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(self[next].kind.statements().into_iter().rev());
            Some(next)
        })
    }

    /// An expression and all those inside it, in source order.
    pub fn subexprs(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        let mut pending: SmallVec<ExprId, 16> = [expr].into();
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(self[next].kind.operands().into_iter().rev());
            Some(next)
        })
    }

    /// Every expression inside a statement.
    pub fn exprs_in(&self, statement: StmtId) -> impl Iterator<Item = ExprId> {
        self.statements_in(statement)
            .flat_map(|inner| self[inner].kind.exprs())
            .flat_map(|expr| self.subexprs(expr))
    }

    /// The function of each call inside a statement.
    pub fn callees(&self, statement: StmtId) -> impl Iterator<Item = FunctionId> {
        self.exprs_in(statement).filter_map(|expr| match self[expr].kind {
            ExprKind::Call(callee, _) => Some(callee),
            _ => None,
        })
    }
}

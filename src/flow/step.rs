//! The shapes of expression in which a ray is followed.

use super::{Flow, Path};
use crate::front::ir::{BinaryOp, ExprId, ExprKind, Input, Storage, Type};

impl Flow {
    /// The vector in `v * s`, `s * v` or `v / s`.
    pub fn scaled_vector(&self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::Binary(op @ (BinaryOp::Mul | BinaryOp::Div), a, b) = self[expr].kind else {
            return None;
        };
        let vector = match (self.is_one_number(a), self.is_one_number(b)) {
            (_, true) => a,
            (true, _) if op == BinaryOp::Mul => b,
            _ => return None,
        };
        self[vector].ty.holds_vector().then_some(vector)
    }

    /// Whether `v * s` has the same `s` all through a frame, and so is no way along `v`.
    pub fn only_rescales(&self, product: ExprId) -> bool {
        let Some(vector) = self.scaled_vector(product) else { return true };
        let mut factors = self[product].kind.operands().into_iter().filter(|&side| side != vector);
        self.only_rescales(vector) && factors.all(|factor| self.is_fixed_in_frame(factor))
    }

    /// Whether an expression is made of nothing but constants and the frame's uniforms.
    pub fn is_fixed_in_frame(&self, expr: ExprId) -> bool {
        self.subexprs(expr).all(|part| match self[part].kind {
            ExprKind::Variable(variable) => match self[variable].storage {
                Storage::Input(input) => !matches!(input, Input::FragCoord | Input::Channel(_)),
                Storage::Global => !self.is_written(variable),
                Storage::Local => self[variable].constant,
                Storage::Parameter(_) => false,
            },
            ExprKind::Call(..) => false,
            _ => true,
        })
    }

    /// Which operand of `o + d * t`, `p += v` or `p = p + v` is the stride, if that can be told.
    pub fn stride_of(&self, sum: ExprId) -> Option<usize> {
        match self[sum].kind {
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, a, b) => {
                let [first, second] = [a, b].map(|side| self.scaled_vector(side).is_some());
                let advanced = || [a, b].iter().position(|&side| self.is_assigned(sum, side));
                (first != second).then_some(usize::from(second)).or_else(|| Some(1 - advanced()?))
            }
            ExprKind::Assign { .. } => Some(1),
            _ => None,
        }
    }

    /// Whether a value is stored in what `holder` names.
    fn is_assigned(&self, value: ExprId, holder: ExprId) -> bool {
        self.parent(value).is_some_and(|parent| match self[parent].kind {
            ExprKind::Assign { op: None, target, .. } => {
                Path::of(self, target).is_some_and(|path| Path::of(self, holder) == Some(path))
            }
            _ => false,
        })
    }

    /// A scalar, `vec3(s)` or `v.xxx`.
    fn is_one_number(&self, expr: ExprId) -> bool {
        match &self[expr].kind {
            ExprKind::Construct(arguments) if self[expr].ty.holds_vector() => {
                matches!(arguments[..], [only] if matches!(self[only].ty, Type::Scalar(_)))
            }
            ExprKind::Swizzle(_, [x, y, z, _]) if self[expr].ty.holds_vector() => x == y && y == z,
            _ => matches!(self[expr].ty, Type::Scalar(_)),
        }
    }
}

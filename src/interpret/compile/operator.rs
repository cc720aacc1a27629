//! Unary and binary operators.

use super::Compiler;
use super::expr::scalar_of;
use crate::front::ir::{BinaryOp, Scalar, Type, UnaryOp};
use crate::interpret::operation::Operation;
use crate::interpret::program::{Reg, Value};

pub type Typed<'v> = (Type, &'v [Reg]);

impl Compiler<'_> {
    pub fn unary(&mut self, op: UnaryOp, scalar: Scalar, value: Value) -> Value {
        match op {
            UnaryOp::Plus => value,
            UnaryOp::Negate if scalar == Scalar::Float => self.each(Operation::Negate, [&value]),
            UnaryOp::Negate => {
                let zero = self.bits(0);
                self.each(Operation::IntSub, [&[zero], &value])
            }
            UnaryOp::Not | UnaryOp::Complement => self.each(Operation::Not, [&value]),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Typed, right: Typed) -> Value {
        let scalar = scalar_of(left.0);
        let by_type = |float, int, uint| match scalar {
            Scalar::Float => float,
            Scalar::Int => int,
            _ => uint,
        };
        let operation = match op {
            BinaryOp::Mul if is_matrix_product(left, right) => {
                return self.matrix_product(left, right);
            }
            BinaryOp::Equal | BinaryOp::NotEqual => {
                return [self.equality(op, left, right.1)].into();
            }
            BinaryOp::Less | BinaryOp::LessEqual | BinaryOp::Greater | BinaryOp::GreaterEqual => {
                return [self.compare(op, scalar, left.1[0], right.1[0])].into();
            }
            BinaryOp::Add => by_type(Operation::Add, Operation::IntAdd, Operation::IntAdd),
            BinaryOp::Sub => by_type(Operation::Sub, Operation::IntSub, Operation::IntSub),
            BinaryOp::Mul => by_type(Operation::Mul, Operation::IntMul, Operation::IntMul),
            BinaryOp::Div => by_type(Operation::Div, Operation::IntDiv, Operation::UintDiv),
            BinaryOp::Rem => by_type(Operation::Mod, Operation::IntRem, Operation::UintRem),
            BinaryOp::ShiftLeft => Operation::ShiftLeft,
            BinaryOp::ShiftRight if scalar == Scalar::Int => Operation::IntShiftRight,
            BinaryOp::ShiftRight => Operation::UintShiftRight,
            BinaryOp::BitAnd | BinaryOp::And => Operation::And,
            BinaryOp::BitOr | BinaryOp::Or => Operation::Or,
            BinaryOp::BitXor | BinaryOp::Xor => Operation::Xor,
        };
        self.each(operation, [left.1, right.1])
    }

    /// Compares two scalars.
    pub fn compare(&mut self, op: BinaryOp, scalar: Scalar, a: Reg, b: Reg) -> Reg {
        let operation = match (op, scalar) {
            (BinaryOp::Greater, _) => return self.compare(BinaryOp::Less, scalar, b, a),
            (BinaryOp::GreaterEqual, _) => return self.compare(BinaryOp::LessEqual, scalar, b, a),
            (BinaryOp::Less, Scalar::Float) => Operation::Less,
            (BinaryOp::Less, Scalar::Int) => Operation::IntLess,
            (BinaryOp::Less, _) => Operation::UintLess,
            (BinaryOp::LessEqual, Scalar::Float) => Operation::LessEqual,
            (BinaryOp::Equal, Scalar::Float) => Operation::Equal,
            (BinaryOp::Equal, _) => Operation::IntEqual,
            _ => {
                let opposite =
                    if op == BinaryOp::NotEqual { BinaryOp::Equal } else { BinaryOp::Greater };
                let opposite = self.compare(opposite, scalar, a, b);
                return self.op(Operation::Not, [opposite]);
            }
        };
        self.op(operation, [a, b])
    }

    fn equality(&mut self, op: BinaryOp, (ty, left): Typed, right: &[Reg]) -> Reg {
        let mut scalars = Vec::new();
        self.list_scalars(ty, &mut scalars);
        let pairs = scalars.into_iter().zip(left.iter().zip(right));
        let results: Value =
            pairs.map(|(scalar, (&a, &b))| self.compare(op, scalar, a, b)).collect();
        self.fold(if op == BinaryOp::Equal { Operation::And } else { Operation::Or }, &results)
    }

    fn list_scalars(&self, ty: Type, scalars: &mut Vec<Scalar>) {
        match ty {
            Type::Struct(id) => {
                self.flow[id].fields.iter().for_each(|(_, ty)| self.list_scalars(*ty, scalars))
            }
            Type::Array(id) => (0..self.flow[id].length)
                .for_each(|_| self.list_scalars(self.flow[id].element, scalars)),
            _ => scalars.extend(std::iter::repeat_n(scalar_of(ty), self.width(ty))),
        }
    }

    /// A vector on the left is one row, and on the right one column.
    fn matrix_product(&mut self, (left_type, left): Typed, (_, right): Typed) -> Value {
        let rows = match left_type {
            Type::Matrix { rows, .. } => usize::from(rows),
            _ => 1,
        };
        let mut product = Value::new();
        for column in right.chunks(left.len() / rows) {
            for row in 0..rows {
                let row: Value = left[row..].iter().step_by(rows).copied().collect();
                product.push(self.dot(&row, column));
            }
        }
        product
    }
}

fn is_matrix_product(left: Typed, right: Typed) -> bool {
    let sides = [left, right];
    sides.iter().any(|side| matches!(side.0, Type::Matrix { .. }))
        && sides.iter().all(|side| side.1.len() > 1)
}

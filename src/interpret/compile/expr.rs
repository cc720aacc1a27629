//! Expressions.

use super::Compiler;
use crate::front::ir::{BinaryOp, ExprId, ExprKind, Scalar, Type};
use crate::interpret::operation::Operation;
use crate::interpret::program::{Reg, Value};

impl Compiler<'_> {
    pub fn expr(&mut self, expr: ExprId) -> Value {
        let mark = self.registers.mark();
        let mut value = self.untapped(expr);
        self.registers.release(mark, &value);
        for number in self.value_taps.get(&expr).cloned().unwrap_or_default() {
            value = value.iter().map(|&register| self.copy(register)).collect();
            self.tap(number, &[&value]);
        }
        if let Some(&number) = self.peek_taps.get(&expr) {
            self.tap(number, &[&value]);
        }
        self.tap_variables(self.following_taps.get(&expr).cloned());
        value
    }

    fn untapped(&mut self, expr: ExprId) -> Value {
        let flow = self.flow;
        let ty = flow[expr].ty;
        match flow[expr].kind {
            ExprKind::Literal(bits) => {
                [self.bits(if scalar_of(ty) == Scalar::Bool { bits.wrapping_neg() } else { bits })]
                    .into()
            }
            ExprKind::Variable(_)
            | ExprKind::Field(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Index(..) => {
                let place = self.place(expr);
                self.load(&place)
            }
            ExprKind::Unary(op, operand) => {
                let value = self.expr(operand);
                self.unary(op, scalar_of(ty), value)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right)
                if !flow.is_pure(right) =>
            {
                self.short_circuit(op, left, right)
            }
            ExprKind::Binary(op, left, right) => {
                let values = self.operands(expr, &[left, right]);
                self.binary(op, (flow[left].ty, &values[0]), (flow[right].ty, &values[1]))
            }
            ExprKind::Assign { op, target, value } => self.assign(expr, op, target, value),
            ExprKind::Step { op, target, prefix } => self.step(op, target, prefix),
            ExprKind::Select { condition, then, otherwise } => {
                self.select(condition, then, otherwise)
            }
            ExprKind::Comma(first, second) => {
                self.expr(first);
                self.expr(second)
            }
            ExprKind::Construct(ref arguments) => self.construct(expr, arguments),
            ExprKind::Call(function, ref arguments) => self.call(expr, function, arguments),
            ExprKind::Builtin(builtin, ref arguments) => self.builtin(expr, builtin, arguments),
        }
    }

    /// Evaluates operands from left to right, keeping each safe from the later ones' assignments.
    pub fn operands(&mut self, parent: ExprId, operands: &[ExprId]) -> Vec<Value> {
        let last_impure = operands.iter().rposition(|&operand| !self.flow.is_pure(operand));
        let mut values = Vec::with_capacity(operands.len());
        for (index, &operand) in operands.iter().enumerate() {
            let value = self.expr(operand);
            values.push(if Some(index) < last_impure { self.snapshot(&value) } else { value });
        }
        if let Some(&number) = self.operand_taps.get(&parent) {
            self.tap(number, &[&values[0], &values[1]]);
        }
        values
    }

    fn assign(
        &mut self,
        expr: ExprId,
        op: Option<BinaryOp>,
        target: ExprId,
        source: ExprId,
    ) -> Value {
        let mut value = self.expr(source);
        if !self.flow.is_pure(target) {
            value = self.snapshot(&value);
        }
        let place = self.place(target);
        if let Some(op) = op {
            let current = self.load(&place);
            if let Some(&number) = self.operand_taps.get(&expr) {
                self.tap(number, &[&current, &value]);
            }
            value =
                self.binary(op, (self.flow[target].ty, &current), (self.flow[source].ty, &value));
        }
        if self.flow.parent(expr).is_some() {
            value = self.snapshot(&value);
        }
        self.store(&place, &value);
        value
    }

    fn step(&mut self, op: BinaryOp, target: ExprId, prefix: bool) -> Value {
        let scalar = scalar_of(self.flow[target].ty);
        let place = self.place(target);
        let before = self.load(&place);
        let before = if prefix { before } else { self.snapshot(&before) };
        let one = if scalar == Scalar::Float { self.float(1.0) } else { self.bits(1) };
        let after =
            self.binary(op, (self.flow[target].ty, &before), (Type::Scalar(scalar), &[one]));
        self.store(&place, &after);
        if prefix { after } else { before }
    }

    fn short_circuit(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Value {
        let left = self.expr(left)[0];
        let result = self.copy(left);
        let undecided =
            if op == BinaryOp::And { result } else { self.op(Operation::Not, [result]) };
        self.branch(
            undecided,
            |compiler| compiler.blend_expr(&[result], right),
            None::<fn(&mut Self)>,
        );
        [result].into()
    }

    fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> Value {
        let test = self.expr(condition)[0];
        if let Some(bits) = self.registers.constant(test) {
            return self.expr(if bits == 0 { otherwise } else { then });
        }
        let result: Value =
            (0..self.width(self.flow[then].ty)).map(|_| self.registers.scratch()).collect();
        self.branch(
            test,
            |compiler| compiler.blend_expr(&result, then),
            Some(|compiler: &mut Self| compiler.blend_expr(&result, otherwise)),
        );
        result
    }

    fn blend_expr(&mut self, targets: &[Reg], expr: ExprId) {
        let value = self.expr(expr);
        self.blend(targets, &value);
    }

    fn construct(&mut self, expr: ExprId, arguments: &[ExprId]) -> Value {
        let ty = self.flow[expr].ty;
        let values = self.operands(expr, arguments);
        if matches!(ty, Type::Struct(_) | Type::Array(_)) {
            return values.into_iter().flatten().collect();
        }
        let mut scalars = Value::new();
        for (&argument, value) in arguments.iter().zip(&values) {
            let from = scalar_of(self.flow[argument].ty);
            scalars
                .extend(value.iter().map(|&register| self.convert(register, from, scalar_of(ty))));
        }
        match (ty, self.flow[arguments[0]].ty) {
            (Type::Matrix { columns, rows }, source @ (Type::Matrix { .. } | Type::Scalar(_)))
                if arguments.len() == 1 =>
            {
                let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
                cells.map(|(column, row)| self.matrix_cell(source, &scalars, column, row)).collect()
            }
            _ => (0..self.width(ty)).map(|index| scalars[index.min(scalars.len() - 1)]).collect(),
        }
    }

    /// A cell of the matrix that is made from one scalar or from another matrix.
    fn matrix_cell(&mut self, source: Type, scalars: &[Reg], column: u8, row: u8) -> Reg {
        match source {
            Type::Matrix { columns, rows } if column < columns && row < rows => {
                scalars[usize::from(column * rows + row)]
            }
            _ if column != row => self.float(0.0),
            Type::Matrix { .. } => self.float(1.0),
            _ => scalars[0],
        }
    }

    fn convert(&mut self, register: Reg, from: Scalar, to: Scalar) -> Reg {
        match (from, to) {
            (Scalar::Int, Scalar::Float) => self.op(Operation::IntToFloat, [register]),
            (Scalar::Uint, Scalar::Float) => self.op(Operation::UintToFloat, [register]),
            (Scalar::Float, Scalar::Int) => self.op(Operation::FloatToInt, [register]),
            (Scalar::Float, Scalar::Uint) => self.op(Operation::FloatToUint, [register]),
            (Scalar::Bool, Scalar::Bool) => register,
            (Scalar::Bool, _) => {
                let one = if to == Scalar::Float { self.float(1.0) } else { self.bits(1) };
                self.op(Operation::And, [register, one])
            }
            (_, Scalar::Bool) => {
                let zero = self.bits(0);
                self.compare(BinaryOp::NotEqual, from, register, zero)
            }
            _ => register,
        }
    }
}

/// The type of a scalar, vector or matrix's components.
pub fn scalar_of(ty: Type) -> Scalar {
    match ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar,
        _ => Scalar::Float,
    }
}

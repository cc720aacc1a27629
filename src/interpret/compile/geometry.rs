//! The functions that mix the components of vectors and matrices.

use super::Compiler;
use crate::front::ir::{Builtin, Type};
use crate::interpret::operation::Operation as Op;
use crate::interpret::program::{Reg, Value};

impl Compiler<'_> {
    /// `None` if the function is not one of these. `ty` is the first argument's type.
    pub fn geometry(
        &mut self,
        builtin: Builtin,
        ty: Type,
        [a, b, c]: [&[Reg]; 3],
    ) -> Option<Value> {
        let rows = match ty {
            Type::Matrix { rows, .. } => usize::from(rows),
            _ => a.len(),
        };
        Some(match builtin {
            Builtin::Dot => [self.dot(a, b)].into(),
            Builtin::Length => [self.length(a)].into(),
            Builtin::Distance => {
                let difference = self.each(Op::Sub, [a, b]);
                [self.length(&difference)].into()
            }
            Builtin::Normalize => {
                let squared = self.dot(a, a);
                let scale = self.op(Op::InverseSqrt, [squared]);
                self.each(Op::Mul, [a, &[scale]])
            }
            Builtin::Cross => {
                let plus = self.each(Op::Mul, [&[a[1], a[2], a[0]], &[b[2], b[0], b[1]]]);
                let minus = self.each(Op::Mul, [&[a[2], a[0], a[1]], &[b[1], b[2], b[0]]]);
                self.each(Op::Sub, [&plus, &minus])
            }
            Builtin::Reflect => {
                let along = self.dot(a, b);
                let scale = self.with_number(Op::Mul, along, -2.0);
                self.each(Op::MulAdd, [b, &[scale], a])
            }
            Builtin::Refract => self.refract(a, b, c[0]),
            Builtin::FaceForward => {
                let facing = self.dot(b, c);
                let (keep, flipped) =
                    (self.with_number(Op::Less, facing, 0.0), self.each(Op::Negate, [a]));
                self.each(Op::Select, [&[keep], a, &flipped])
            }
            Builtin::OuterProduct => {
                b.iter().flat_map(|&scale| self.each(Op::Mul, [a, &[scale]])).collect()
            }
            Builtin::Transpose => {
                (0..rows).flat_map(|row| a[row..].iter().step_by(rows).copied()).collect()
            }
            Builtin::Determinant => [self.determinant(a, rows)].into(),
            Builtin::Inverse => {
                let determinant = self.determinant(a, rows);
                let adjugate: Value = (0..a.len())
                    .map(|cell| self.cofactor(a, rows, cell % rows, cell / rows))
                    .collect();
                self.each(Op::Div, [&adjugate, &[determinant]])
            }
            _ => return None,
        })
    }

    pub fn dot(&mut self, a: &[Reg], b: &[Reg]) -> Reg {
        let first = self.op(Op::Mul, [a[0], b[0]]);
        a[1..].iter().zip(&b[1..]).fold(first, |sum, (&a, &b)| self.op(Op::MulAdd, [a, b, sum]))
    }

    fn length(&mut self, vector: &[Reg]) -> Reg {
        let squared = self.dot(vector, vector);
        self.op(Op::Sqrt, [squared])
    }

    fn refract(&mut self, incident: &[Reg], normal: &[Reg], ratio: Reg) -> Value {
        let (zero, one, minus_one) = (self.float(0.0), self.float(1.0), self.float(-1.0));
        let cosine = self.dot(normal, incident);
        let minus_sine_squared = self.op(Op::MulAdd, [cosine, cosine, minus_one]);
        let ratio_squared = self.op(Op::Mul, [ratio, ratio]);
        let inside = self.op(Op::MulAdd, [ratio_squared, minus_sine_squared, one]);
        let root = self.op(Op::Sqrt, [inside]);
        let bend = self.op(Op::MulAdd, [ratio, cosine, root]);
        let (straight, bent) =
            (self.each(Op::Mul, [incident, &[ratio]]), self.each(Op::Mul, [normal, &[bend]]));
        let refracted = self.each(Op::Sub, [&straight, &bent]);
        let reflects = self.op(Op::Less, [inside, zero]);
        self.each(Op::Select, [&[reflects], &[zero], &refracted])
    }

    fn determinant(&mut self, matrix: &[Reg], size: usize) -> Reg {
        if size == 1 {
            return matrix[0];
        }
        let cofactors: Value = (0..size).map(|row| self.cofactor(matrix, size, 0, row)).collect();
        self.dot(&matrix[..size], &cofactors)
    }

    fn cofactor(&mut self, matrix: &[Reg], size: usize, column: usize, row: usize) -> Reg {
        let others = (0..matrix.len()).filter(|cell| cell / size != column && cell % size != row);
        let minor: Value = others.map(|cell| matrix[cell]).collect();
        let minor = self.determinant(&minor, size - 1);
        if (column + row).is_multiple_of(2) { minor } else { self.op(Op::Negate, [minor]) }
    }
}

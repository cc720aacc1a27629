//! GLSL's functions, in terms of the scalar operations.

use std::f32::consts::{LN_2, LOG2_E, PI};

use super::Compiler;
use super::expr::scalar_of;
use crate::front::ir::{BinaryOp, Builtin, ExprId, Scalar};
use crate::interpret::operation::Operation as Op;
use crate::interpret::program::{Instruction, Reg, Value};

impl Compiler<'_> {
    pub fn builtin(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Value {
        let values = self.operands(expr, arguments);
        let operands: [&[Reg]; 3] =
            std::array::from_fn(|index| &values[index.min(values.len() - 1)][..]);
        let [a, b, _] = operands;
        let scalar = scalar_of(self.flow[arguments[0]].ty);
        if let Some(op) = comparison(builtin) {
            return self.zip([a, b], |compiler, [a, b]| compiler.compare(op, scalar, a, b));
        }
        match builtin {
            _ if builtin.uses_sampler() => self.lookup(expr, builtin, &values),
            Builtin::Assert => Value::new(),
            Builtin::Any => [self.fold(Op::Or, a)].into(),
            Builtin::All => [self.fold(Op::And, a)].into(),
            Builtin::Atan if values.len() == 2 => self.each(Op::Atan2, [a, b]),
            Builtin::Mix if scalar_of(self.flow[arguments[2]].ty) == Scalar::Bool => {
                self.each(Op::Select, [operands[2], b, a])
            }
            Builtin::Modf => {
                let (whole, place) = (self.each(Op::Trunc, [a]), self.place(arguments[1]));
                let fraction = self.each(Op::Sub, [a, &whole]);
                self.store(&place, &whole);
                fraction
            }
            Builtin::PackSnorm2x16 | Builtin::PackUnorm2x16 | Builtin::PackHalf2x16 => {
                [self.pack(builtin, a)].into()
            }
            Builtin::UnpackSnorm2x16 | Builtin::UnpackUnorm2x16 | Builtin::UnpackHalf2x16 => {
                self.unpack(builtin, a[0])
            }
            Builtin::Abs | Builtin::Sign | Builtin::Min | Builtin::Max | Builtin::Clamp
                if scalar != Scalar::Float =>
            {
                self.zip(operands, |compiler, operands| {
                    compiler.on_integers(builtin, scalar, operands)
                })
            }
            _ => {
                self.geometry(builtin, self.flow[arguments[0]].ty, operands).unwrap_or_else(|| {
                    self.zip(operands, |compiler, operands| {
                        compiler.on_components(builtin, operands)
                    })
                })
            }
        }
    }

    pub fn with_number(&mut self, operation: Op, register: Reg, number: f32) -> Reg {
        let number = self.float(number);
        self.op(operation, [register, number])
    }

    fn on_components(&mut self, builtin: Builtin, [a, b, c]: [Reg; 3]) -> Reg {
        if let Some(operation) = direct(builtin) {
            return self.op(operation, [a, b, c]);
        }
        match builtin {
            Builtin::Radians => self.with_number(Op::Mul, a, PI / 180.0),
            Builtin::Degrees => self.with_number(Op::Mul, a, 180.0 / PI),
            Builtin::Tan => {
                let operands = [self.op(Op::Sin, [a]), self.op(Op::Cos, [a])];
                self.op(Op::Div, operands)
            }
            Builtin::Atan => self.with_number(Op::Atan2, a, 1.0),
            Builtin::Asin | Builtin::Acos => {
                let (one, negated) = (self.float(1.0), self.op(Op::Negate, [a]));
                let squared = self.op(Op::MulAdd, [a, negated, one]);
                let other = self.op(Op::Sqrt, [squared]);
                self.op(Op::Atan2, if builtin == Builtin::Asin { [a, other] } else { [other, a] })
            }
            Builtin::Exp => self.exp(a, 1.0),
            Builtin::Log => self.log(a, 1.0),
            Builtin::Pow => self.power(a, b),
            Builtin::IsNan => self.compare(BinaryOp::NotEqual, Scalar::Float, a, a),
            Builtin::IsInf => {
                let size = self.op(Op::Abs, [a]);
                self.with_number(Op::Equal, size, f32::INFINITY)
            }
            Builtin::DFdx | Builtin::DFdy => self.derivative(a, builtin == Builtin::DFdy),
            Builtin::Fwidth => {
                let slopes = [self.derivative(a, false), self.derivative(a, true)];
                let sizes = self.each(Op::Abs, [&slopes]);
                self.fold(Op::Add, &sizes)
            }
            _ => self.hyperbolic(builtin, a),
        }
    }

    /// `exp(factor * x)`
    fn exp(&mut self, x: Reg, factor: f32) -> Reg {
        let scaled = self.with_number(Op::Mul, x, factor * LOG2_E);
        self.op(Op::Exp2, [scaled])
    }

    /// `factor * log(x)`
    fn log(&mut self, x: Reg, factor: f32) -> Reg {
        let binary = self.op(Op::Log2, [x]);
        self.with_number(Op::Mul, binary, factor * LN_2)
    }

    fn power(&mut self, base: Reg, exponent: Reg) -> Reg {
        // Drivers multiply out small powers, and shaders rely on that for negative bases.
        match self.registers.constant(exponent).map(f32::from_bits) {
            Some(small @ (1.0 | 2.0 | 4.0)) => self.fold(Op::Mul, &[base; 4][..small as usize]),
            _ => {
                let logarithm = self.op(Op::Log2, [base]);
                let scaled = self.op(Op::Mul, [logarithm, exponent]);
                self.op(Op::Exp2, [scaled])
            }
        }
    }

    fn hyperbolic(&mut self, builtin: Builtin, x: Reg) -> Reg {
        match builtin {
            Builtin::Sinh | Builtin::Cosh => {
                let operands = [self.exp(x, 1.0), self.exp(x, -1.0)];
                let twice =
                    self.op(if builtin == Builtin::Sinh { Op::Sub } else { Op::Add }, operands);
                self.with_number(Op::Mul, twice, 0.5)
            }
            Builtin::Tanh => {
                let bounded = self.with_number(Op::Min, x, 10.0);
                let growth = self.exp(bounded, 2.0);
                let operands = [
                    self.with_number(Op::Sub, growth, 1.0),
                    self.with_number(Op::Add, growth, 1.0),
                ];
                self.op(Op::Div, operands)
            }
            Builtin::Atanh => {
                let one = self.float(1.0);
                let operands = [self.op(Op::Add, [one, x]), self.op(Op::Sub, [one, x])];
                let ratio = self.op(Op::Div, operands);
                self.log(ratio, 0.5)
            }
            _ => {
                let one = self.float(if builtin == Builtin::Asinh { 1.0 } else { -1.0 });
                let squared = self.op(Op::MulAdd, [x, x, one]);
                let root = self.op(Op::Sqrt, [squared]);
                let sum = self.op(Op::Add, [x, root]);
                self.log(sum, 1.0)
            }
        }
    }

    fn derivative(&mut self, value: Reg, vertical: bool) -> Reg {
        let out = self.registers.scratch();
        self.push(Instruction::Derivative { out, value, vertical });
        out
    }

    fn on_integers(&mut self, builtin: Builtin, scalar: Scalar, [a, b, c]: [Reg; 3]) -> Reg {
        match builtin {
            Builtin::Min | Builtin::Max => {
                let less = self.compare(BinaryOp::Less, scalar, a, b);
                self.op(
                    Op::Select,
                    if builtin == Builtin::Min { [less, a, b] } else { [less, b, a] },
                )
            }
            Builtin::Clamp => {
                let raised = self.on_integers(Builtin::Max, scalar, [a, b, b]);
                self.on_integers(Builtin::Min, scalar, [raised, c, c])
            }
            Builtin::Sign => {
                let operands = [a, self.bits(u32::MAX), self.bits(1)];
                self.op(Op::IntClamp, operands)
            }
            _ => {
                let sign = self.on_integers(Builtin::Sign, scalar, [a; 3]);
                self.op(Op::IntMul, [a, sign])
            }
        }
    }

    fn pack(&mut self, builtin: Builtin, value: &[Reg]) -> Reg {
        let halves = self.zip([value], |compiler, [x]| {
            let Some((lowest, scale)) = normalised_range(builtin) else {
                return compiler.op(Op::FloatToHalf, [x]);
            };
            let operands = [x, compiler.float(lowest), compiler.float(1.0)];
            let clamped = compiler.op(Op::Clamp, operands);
            let scaled = compiler.with_number(Op::Mul, clamped, scale);
            let rounded = compiler.op(Op::Round, [scaled]);
            compiler.op(Op::FloatToInt, [rounded])
        });
        let (mask, shift) = (self.bits(0xffff), self.bits(0x1_0000));
        let low = self.op(Op::And, [halves[0], mask]);
        self.op(Op::IntMulAdd, [halves[1], shift, low])
    }

    fn unpack(&mut self, builtin: Builtin, packed: Reg) -> Value {
        let sixteen = self.bits(16);
        let raised = [self.op(Op::ShiftLeft, [packed, sixteen]), packed];
        let shift = if builtin == Builtin::UnpackSnorm2x16 {
            Op::IntShiftRight
        } else {
            Op::UintShiftRight
        };
        self.zip([&raised], |compiler, [bits]| {
            let half = compiler.op(shift, [bits, sixteen]);
            let Some((lowest, scale)) = normalised_range(builtin) else {
                return compiler.op(Op::HalfToFloat, [half]);
            };
            let whole = compiler.op(Op::IntToFloat, [half]);
            let scaled = compiler.with_number(Op::Div, whole, scale);
            compiler.with_number(Op::Max, scaled, lowest)
        })
    }
}

/// The lowest value that a packing holds, and the integer that stands for 1.
fn normalised_range(builtin: Builtin) -> Option<(f32, f32)> {
    match builtin {
        Builtin::PackSnorm2x16 | Builtin::UnpackSnorm2x16 => Some((-1.0, 32_767.0)),
        Builtin::PackUnorm2x16 | Builtin::UnpackUnorm2x16 => Some((0.0, 65_535.0)),
        _ => None,
    }
}

fn comparison(builtin: Builtin) -> Option<BinaryOp> {
    Some(match builtin {
        Builtin::LessThan => BinaryOp::Less,
        Builtin::LessThanEqual => BinaryOp::LessEqual,
        Builtin::GreaterThan => BinaryOp::Greater,
        Builtin::GreaterThanEqual => BinaryOp::GreaterEqual,
        Builtin::Equal => BinaryOp::Equal,
        Builtin::NotEqual => BinaryOp::NotEqual,
        _ => return None,
    })
}

/// The operation that is the whole of a function.
fn direct(builtin: Builtin) -> Option<Op> {
    Some(match builtin {
        Builtin::Sin => Op::Sin,
        Builtin::Cos => Op::Cos,
        Builtin::Exp2 => Op::Exp2,
        Builtin::Log2 => Op::Log2,
        Builtin::Sqrt => Op::Sqrt,
        Builtin::InverseSqrt => Op::InverseSqrt,
        Builtin::Abs => Op::Abs,
        Builtin::Sign => Op::Sign,
        Builtin::Floor => Op::Floor,
        Builtin::Trunc => Op::Trunc,
        Builtin::Round | Builtin::RoundEven => Op::Round,
        Builtin::Ceil => Op::Ceil,
        Builtin::Fract => Op::Fract,
        Builtin::Mod => Op::Mod,
        Builtin::Min => Op::Min,
        Builtin::Max => Op::Max,
        Builtin::Clamp => Op::Clamp,
        Builtin::Mix => Op::Mix,
        Builtin::Step => Op::Step,
        Builtin::Smoothstep => Op::Smoothstep,
        Builtin::MatrixCompMult => Op::Mul,
        Builtin::Not => Op::Not,
        Builtin::FloatBitsToInt
        | Builtin::FloatBitsToUint
        | Builtin::IntBitsToFloat
        | Builtin::UintBitsToFloat => Op::Copy,
        _ => return None,
    })
}

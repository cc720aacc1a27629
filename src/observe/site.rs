//! A place at which a ray can be moved.

use crate::flow::{Flow, Path};
use crate::front::ir::{FunctionId, StmtId, Type};
use crate::front::token::Tokens;
use crate::interpret::Tap;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub place: Tap,
    pub part: Part,
    /// Whether the value there is the negative of the ray's, as for `p -= d * t`.
    pub reversed: bool,
}

/// What the value at a site is to the ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Direction,
    Origin,
    /// A point that only slides with the eye, such as `d * t` in a shader whose eye is at zero.
    Travel,
    /// A point on the ray, in a shader that never forms the direction.
    Point,
    /// Made from the origin, but must not move with it.
    Lamp,
    /// A point that goes back through the shader's own camera to find a pixel.
    Reprojection,
}

impl Site {
    pub fn new(place: Tap, part: Part) -> Self {
        Self { place, part, reversed: false }
    }

    pub fn sign(&self) -> f32 {
        if self.reversed { -1.0 } else { 1.0 }
    }
}

impl Tap {
    /// The expression or statement at which the tap stands.
    pub fn tokens(&self, flow: &Flow) -> Tokens {
        match *self {
            Self::Value(expr)
            | Self::Peek(expr)
            | Self::Operands(expr)
            | Self::Following(expr, _) => flow[expr].tokens,
            Self::After(statement, _) | Self::Before(statement, _) => flow[statement].tokens,
        }
    }

    /// The token before which it takes effect.
    pub fn position(&self, flow: &Flow) -> u32 {
        if matches!(self, Self::Before(..)) {
            self.tokens(flow).start
        } else {
            self.tokens(flow).end
        }
    }

    pub fn statement(&self, flow: &Flow) -> StmtId {
        match *self {
            Self::Value(expr)
            | Self::Peek(expr)
            | Self::Operands(expr)
            | Self::Following(expr, _) => flow.statement_of(expr),
            Self::After(statement, _) | Self::Before(statement, _) => statement,
        }
    }

    /// Whether it stands between statements, rather than within one.
    pub fn is_statement(&self) -> bool {
        matches!(self, Self::After(..) | Self::Before(..))
    }

    pub fn function(&self, flow: &Flow) -> Option<FunctionId> {
        flow.function_holding(self.statement(flow))
    }

    /// The variable that is changed in place, if any.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::After(_, path) | Self::Before(_, path) | Self::Following(_, path) => Some(path),
            _ => None,
        }
    }

    pub fn ty(&self, flow: &Flow) -> Type {
        match self {
            Self::Value(expr) | Self::Peek(expr) | Self::Operands(expr) => flow[*expr].ty,
            Self::After(_, path) | Self::Before(_, path) | Self::Following(_, path) => {
                path.ty(flow)
            }
        }
    }
}

//! A compiled pass.

use smallvec::SmallVec;

use super::operation::Operation;
use crate::flow::Path;
use crate::front::ir::{ExprId, Input, StmtId};

/// The index of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(pub u32);

impl Reg {
    /// The lanes that are running. Branches narrow it, and writes to variables respect it.
    pub const ACTIVE: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The registers of a value's scalars, in order.
pub type Value = SmallVec<Reg, 4>;

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Compute {
        operation: Operation,
        out: Reg,
        operands: [Reg; 3],
    },
    /// `out = table[offset + index]`, with an index per lane.
    Gather {
        out: Reg,
        table: u32,
        offset: u32,
        index: Reg,
    },
    Scatter {
        value: Reg,
        table: u32,
        offset: u32,
        index: Reg,
    },
    Derivative {
        out: Reg,
        value: Reg,
        vertical: bool,
    },
    /// An index into [`Program::lookups`].
    Lookup(u32),
    /// An index into [`Program::taps`].
    Tap(u32),
    SkipIfIdle {
        to: u32,
    },
    /// Loops are numbered in the order of the tree's statements.
    EnterLoop(u32),
    Repeat {
        number: u32,
        to: u32,
    },
    /// `calls` indexes [`Program::call_chains`].
    Call {
        to: u32,
        calls: u32,
    },
    Return,
}

/// A use of a sampler.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub kind: LookupKind,
    pub expr: ExprId,
    /// Holds the channel's number.
    pub sampler: Reg,
    pub coordinates: Value,
    pub out: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookupKind {
    Filtered,
    Texel,
    Size,
}

/// A place where a run shows vectors to its watcher. Of a `vec4` it shows `xyz`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tap {
    /// An expression's value, which the watcher may replace.
    Value(ExprId),
    /// An expression's value, only to look at.
    Peek(ExprId),
    /// Both operands of an operator, a compound assignment, `dot` or `cross`.
    Operands(ExprId),
    /// A variable just after a statement. The watcher may change it.
    After(StmtId, Path),
    /// A variable just before a statement. The watcher may change it.
    Before(StmtId, Path),
    /// A variable just after an expression whose value is unused. The watcher may change it.
    Following(ExprId, Path),
}

/// One copy of a [`Tap`]; inlining makes several.
#[derive(Clone, Debug)]
pub struct PlacedTap {
    /// Its position in the list that was compiled.
    pub number: usize,
    pub vectors: SmallVec<[Reg; 3], 2>,
    /// Indexes [`Program::call_chains`].
    pub calls: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// Where a run starts: at what is worked out once from the inputs.
    pub start: u32,
    pub registers: u32,
    pub constants: Vec<(Reg, u32)>,
    pub inputs: Vec<(Input, Value)>,
    /// The entry point's: the colour, the pixel, and for a cubemap the ray.
    pub parameters: Vec<Value>,
    /// The registers of values that are indexed at run time.
    pub tables: Vec<Value>,
    pub lookups: Vec<Lookup>,
    pub taps: Vec<PlacedTap>,
    /// How many taps were asked for.
    pub tap_count: usize,
    /// The calls that were inlined on the way to an instruction, outermost first.
    pub call_chains: Vec<Vec<ExprId>>,
    /// For each loop, whether it marches.
    pub loops: Vec<bool>,
}

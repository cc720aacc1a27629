//! Static questions about a pass: who reads, writes and calls what, and where a node sits.

mod branch;
mod children;
mod definition;
mod march;
mod path;
mod step;
mod usage;

use rustc_hash::FxHashSet;

pub use definition::Definition;
pub use path::{Path, PathStep};

use crate::front::ir::{
    Builtin, ExprId, ExprKind, FunctionId, Module, Passing, Scalar, StmtId, StmtKind, Storage,
    Type, VariableId,
};
use crate::front::token::Tokens;
use crate::shader::TabKind;

/// A compiled pass with the tables that answer those questions.
pub struct Flow {
    module: Module,
    statement_parents: Vec<Option<StmtId>>,
    expr_parents: Vec<Option<ExprId>>,
    expr_statements: Vec<Option<StmtId>>,
    statement_functions: Vec<Option<FunctionId>>,
    /// Every expression that assigns, steps, or passes as `out`, with its target.
    writes: Vec<Write>,
    written: FxHashSet<VariableId>,
    /// Per function: the calls to it.
    callers: Vec<Vec<ExprId>>,
    /// Per function: the globals that it writes, directly or not.
    written_globals: Vec<FxHashSet<VariableId>>,
    /// Per expression: whether evaluating it changes a variable.
    impure: Vec<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub by: ExprId,
    pub target: ExprId,
    pub variable: VariableId,
}

impl std::ops::Deref for Flow {
    type Target = Module;

    fn deref(&self) -> &Module {
        &self.module
    }
}

impl Flow {
    pub fn new(module: Module) -> Self {
        let mut flow = Self {
            statement_parents: vec![None; module.stmts.len()],
            expr_parents: vec![None; module.exprs.len()],
            expr_statements: vec![None; module.exprs.len()],
            statement_functions: vec![None; module.stmts.len()],
            writes: Vec::new(),
            written: FxHashSet::default(),
            callers: vec![Vec::new(); module.functions.len()],
            written_globals: vec![FxHashSet::default(); module.functions.len()],
            impure: vec![false; module.exprs.len()],
            module,
        };
        for function in flow.function_ids() {
            flow.index_statement(flow[function].body, Some(function));
        }
        for index in 0..flow.globals.len() {
            flow.index_statement(flow.globals[index], None);
        }
        for index in 0..flow.writes.len() {
            let Write { by, variable, .. } = flow.writes[index];
            flow.written.insert(variable);
            flow.spread_write(by, variable);
        }
        flow
    }

    fn index_statement(&mut self, statement: StmtId, function: Option<FunctionId>) {
        self.statement_functions[statement.0 as usize] = function;
        for expr in self[statement].kind.exprs() {
            self.index_expr(expr, statement);
        }
        for child in self[statement].kind.statements() {
            self.statement_parents[child.0 as usize] = Some(statement);
            self.index_statement(child, function);
        }
    }

    fn index_expr(&mut self, expr: ExprId, statement: StmtId) {
        self.expr_statements[expr.0 as usize] = Some(statement);
        for child in self[expr].kind.operands() {
            self.expr_parents[child.0 as usize] = Some(expr);
            self.index_expr(child, statement);
        }
        if let ExprKind::Call(function, _) = self[expr].kind {
            self.callers[function.0 as usize].push(expr);
        }
        for target in self.targets(expr) {
            if let Some(variable) = self.root_variable(target) {
                self.writes.push(Write { by: expr, target, variable });
            }
        }
    }

    /// Marks what encloses a write as impure, and for a global, every call that leads there.
    fn spread_write(&mut self, by: ExprId, variable: VariableId) {
        let mut pending = vec![by];
        while let Some(expr) = pending.pop() {
            let mut next = Some(expr);
            while let Some(outer) = next.filter(|outer| !self.impure[outer.0 as usize]) {
                self.impure[outer.0 as usize] = true;
                next = self.parent(outer);
            }
            if self[variable].storage == Storage::Global
                && let Some(function) = self.function_of(expr)
                && self.written_globals[function.0 as usize].insert(variable)
            {
                pending.extend(self.callers(function));
            }
        }
    }

    /// The operands that an expression writes to.
    fn targets(&self, expr: ExprId) -> smallvec::SmallVec<ExprId, 2> {
        match &self[expr].kind {
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => [*target][..].into(),
            ExprKind::Builtin(Builtin::Modf, arguments) => arguments[1..].into(),
            ExprKind::Call(function, arguments) => {
                let pairs = arguments.iter().zip(&self[*function].parameters);
                pairs.filter(|(_, p)| self.passing(**p) != Passing::In).map(|(a, _)| *a).collect()
            }
            _ => smallvec::SmallVec::new(),
        }
    }

    pub fn passing(&self, parameter: VariableId) -> Passing {
        match self[parameter].storage {
            Storage::Parameter(passing) => passing,
            _ => Passing::In,
        }
    }

    pub fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    /// The expressions that belong to a statement; array sizes and the like do not.
    pub fn expr_ids(&self) -> impl Iterator<Item = ExprId> {
        (0..self.exprs.len() as u32)
            .map(ExprId)
            .filter(|e| self.expr_statements[e.0 as usize].is_some())
    }

    pub fn statement_ids(&self) -> impl Iterator<Item = StmtId> + use<> {
        (0..self.stmts.len() as u32).map(StmtId)
    }

    /// The function that Shadertoy calls in a tab of this kind.
    pub fn entry_point(&self, kind: TabKind) -> Option<FunctionId> {
        match kind {
            TabKind::Sound => self.function_ids().find(|&id| self[id].name == kind.entry_name()),
            TabKind::Cubemap => self.drawing_function(kind.entry_name(), &[4, 2, 3, 3]),
            _ => self.drawing_function(kind.entry_name(), &[4, 2]),
        }
    }

    pub fn main_vr(&self) -> Option<FunctionId> {
        self.drawing_function("mainVR", &[4, 2, 3, 3])
    }

    /// The function with this name whose parameters are vectors of these sizes.
    fn drawing_function(&self, name: &str, sizes: &[u8]) -> Option<FunctionId> {
        self.function_ids().find(|&id| {
            let types = self[id].parameters.iter().map(|&parameter| self[parameter].ty);
            self[id].name == name
                && types.eq(sizes.iter().map(|&size| Type::Vector(Scalar::Float, size)))
        })
    }

    /// The variable at file scope with this name.
    pub fn global(&self, name: &str) -> Option<VariableId> {
        let found =
            self.variables.iter().position(|v| v.storage == Storage::Global && v.name == name);
        found.map(|index| VariableId(index as u32))
    }

    pub fn parent(&self, expr: ExprId) -> Option<ExprId> {
        self.expr_parents[expr.0 as usize]
    }

    /// The innermost statement that holds an expression.
    pub fn statement_of(&self, expr: ExprId) -> StmtId {
        self.expr_statements[expr.0 as usize].expect("the expression belongs to a statement")
    }

    /// A statement, then each that encloses it, out to the function's body.
    pub fn enclosing(&self, statement: StmtId) -> impl Iterator<Item = StmtId> {
        std::iter::successors(Some(statement), |inner| self.statement_parents[inner.0 as usize])
    }

    /// The loops that run a statement repeatedly, innermost first.
    pub fn loops_round(&self, statement: StmtId) -> impl Iterator<Item = StmtId> {
        let outer = self.enclosing(statement).skip(1);
        self.enclosing(statement).zip(outer).filter_map(|(inner, outer)| match self[outer].kind {
            StmtKind::Loop { init, .. } if init != Some(inner) => Some(outer),
            _ => None,
        })
    }

    pub fn function_holding(&self, statement: StmtId) -> Option<FunctionId> {
        self.statement_functions[statement.0 as usize]
    }

    pub fn function_of(&self, expr: ExprId) -> Option<FunctionId> {
        self.function_holding(self.statement_of(expr))
    }

    pub fn callers(&self, function: FunctionId) -> &[ExprId] {
        &self.callers[function.0 as usize]
    }

    pub fn is_pure(&self, expr: ExprId) -> bool {
        !self.impure[expr.0 as usize]
    }

    /// Whether anything but its declaration gives the variable a value.
    pub fn is_written(&self, variable: VariableId) -> bool {
        self.written.contains(&variable)
    }

    pub fn written_globals(&self, function: FunctionId) -> &FxHashSet<VariableId> {
        &self.written_globals[function.0 as usize]
    }

    pub fn writes_to(&self, variable: VariableId) -> impl Iterator<Item = Write> {
        self.writes.iter().copied().filter(move |write| write.variable == variable)
    }

    /// Whether the expression is the target of a write, rather than only read.
    pub fn is_target(&self, expr: ExprId) -> bool {
        self.parent(expr).is_some_and(|parent| match self[parent].kind {
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => {
                base == expr && self.is_target(parent)
            }
            _ => self.targets(parent).contains(&expr),
        })
    }

    /// The variable that an expression is, or is a part of.
    pub fn root_variable(&self, expr: ExprId) -> Option<VariableId> {
        match self[expr].kind {
            ExprKind::Variable(variable) => Some(variable),
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => {
                self.root_variable(base)
            }
            _ => None,
        }
    }
}

impl Tokens {
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

impl TabKind {
    /// The function that Shadertoy calls in this tab.
    pub(crate) fn entry_name(self) -> &'static str {
        match self {
            Self::Cubemap => "mainCubemap",
            Self::Sound => "mainSound",
            _ => "mainImage",
        }
    }
}

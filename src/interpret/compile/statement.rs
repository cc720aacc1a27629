//! Statements. Lanes that leave by `break`, `continue` or `return` drop out of the active set, and
//! are put back where they rejoin.

use super::Compiler;
use crate::front::ir::{Declarator, ExprId, StmtId, StmtKind, Storage};
use crate::interpret::operation::Operation as Op;
use crate::interpret::program::{Instruction, Reg, Value};

const ACTIVE: Reg = Reg::ACTIVE;

impl Compiler<'_> {
    pub fn statement(&mut self, id: StmtId) {
        if self.too_large() {
            return;
        }
        self.variable_taps(id, false);
        let (flow, mark) = (self.flow, self.registers.mark());
        match flow[id].kind {
            StmtKind::Declare(ref declarators) => {
                declarators.iter().for_each(|&declarator| self.declare(declarator))
            }
            StmtKind::Expr(expr) => _ = self.expr(expr),
            StmtKind::Block(ref body) => self.block(body),
            StmtKind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise)
            }
            StmtKind::Loop { init, condition, step, body, test_first } => {
                init.into_iter().for_each(|init| self.statement(init));
                let (before, after) =
                    if test_first { (condition, None) } else { (None, condition) };
                self.repeat(id, before, body, step, after);
            }
            StmtKind::Switch { selector, ref body } => self.switch(selector, body),
            StmtKind::Case(_) => {}
            StmtKind::Return(value) => self.leave_function(value),
            StmtKind::Break => self.leave(self.frame.broken),
            StmtKind::Continue => self.leave(self.frame.continued),
            StmtKind::Discard => self.leave(self.discarded),
        }
        if !matches!(flow[id].kind, StmtKind::Declare(_)) {
            self.registers.release(mark, &[]);
        }
        self.variable_taps(id, true);
    }

    fn variable_taps(&mut self, id: StmtId, after: bool) {
        self.tap_variables(self.variable_taps.get(&(id, after)).cloned());
    }

    /// Skips the rest of the block whenever a statement may have stopped every lane.
    pub fn block(&mut self, body: &[StmtId]) {
        let mut skips = Vec::new();
        for &statement in body {
            let jumps = self.frame.jumps;
            self.statement(statement);
            if self.frame.jumps != jumps && Some(&statement) != body.last() {
                skips.push(self.program.code.len());
                self.push(Instruction::SkipIfIdle { to: 0 });
            }
        }
        for skip in skips {
            self.program.code[skip] = Instruction::SkipIfIdle { to: self.here() };
        }
    }

    fn declare(&mut self, Declarator { variable, value }: Declarator) {
        let value = match (self.settings.iter().find(|setting| setting.0 == variable), value) {
            (Some((_, bits)), _) => bits.iter().map(|&bits| self.bits(bits)).collect(),
            (None, Some(value)) => self.expr(value),
            (None, None) => {
                std::iter::repeat_n(self.bits(0), self.width(self.flow[variable].ty)).collect()
            }
        };
        let is_invariant = value.iter().all(|&register| self.registers.is_invariant(register));
        self.bindings[variable.0 as usize] = if is_invariant && self.is_fixed(variable) {
            value
        } else if self.flow[variable].storage == Storage::Global {
            let own: Value = value.iter().map(|_| self.registers.permanent()).collect();
            own.iter().zip(value).for_each(|(&out, source)| self.set(out, Op::Copy, [source]));
            own
        } else {
            self.own(&value)
        };
    }

    fn conditional(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>) {
        let test = self.expr(condition)[0];
        match self.registers.constant(test) {
            Some(0) => otherwise.into_iter().for_each(|otherwise| self.statement(otherwise)),
            Some(_) => self.statement(then),
            None => self.branch(
                test,
                |compiler| compiler.statement(then),
                otherwise.map(|otherwise| move |compiler: &mut Self| compiler.statement(otherwise)),
            ),
        }
    }

    pub fn branch(
        &mut self,
        test: Reg,
        then: impl FnOnce(&mut Self),
        otherwise: Option<impl FnOnce(&mut Self)>,
    ) {
        let mut others = self.op(Op::AndNot, [ACTIVE, test]);
        self.set(ACTIVE, Op::And, [ACTIVE, test]);
        self.unless_idle(then);
        if let Some(otherwise) = otherwise {
            let survivors = self.copy(ACTIVE);
            self.set(ACTIVE, Op::Copy, [others]);
            self.unless_idle(otherwise);
            others = survivors;
        }
        self.set(ACTIVE, Op::Or, [ACTIVE, others]);
    }

    /// Stops the active lanes, noting them in `set`.
    pub fn leave(&mut self, set: Option<Reg>) {
        if let Some(set) = set {
            self.set(set, Op::Or, [set, ACTIVE]);
        }
        let none = self.bits(0);
        self.set(ACTIVE, Op::Copy, [none]);
        self.frame.jumps += 1;
    }

    fn empty_set(&mut self) -> Reg {
        let none = self.bits(0);
        self.copy(none)
    }

    fn repeat(
        &mut self,
        id: StmtId,
        before: Option<ExprId>,
        body: StmtId,
        step: Option<ExprId>,
        after: Option<ExprId>,
    ) {
        let (number, broken) = (self.loop_numbers[&id], self.empty_set());
        self.push(Instruction::EnterLoop(number));
        let top = self.here();
        self.loop_test(before, broken);
        self.unless_idle(|compiler| {
            let continued = compiler.empty_set();
            let outer = (
                compiler.frame.broken.replace(broken),
                compiler.frame.continued.replace(continued),
            );
            compiler.statement(body);
            (compiler.frame.broken, compiler.frame.continued) = outer;
            compiler.set(ACTIVE, Op::Or, [ACTIVE, continued]);
            step.into_iter().for_each(|step| _ = compiler.expr(step));
            compiler.loop_test(after, broken);
            compiler.push(Instruction::Repeat { number, to: top });
        });
        self.set(ACTIVE, Op::Or, [ACTIVE, broken]);
    }

    fn loop_test(&mut self, condition: Option<ExprId>, broken: Reg) {
        let Some(condition) = condition else { return };
        let test = self.expr(condition)[0];
        let leaving = self.op(Op::AndNot, [ACTIVE, test]);
        self.set(broken, Op::Or, [broken, leaving]);
        self.set(ACTIVE, Op::And, [ACTIVE, test]);
    }

    fn switch(&mut self, selector: ExprId, body: &[StmtId]) {
        let flow = self.flow;
        let selector = self.expr(selector)[0];
        let (selector, entering) = (self.copy(selector), self.copy(ACTIVE));
        let matching = |compiler: &mut Self, label| {
            let label = compiler.bits(label);
            let equal = compiler.op(Op::IntEqual, [selector, label]);
            compiler.op(Op::And, [equal, entering])
        };
        let mut unmatched = entering;
        for &statement in body {
            if let StmtKind::Case(Some(label)) = flow[statement].kind {
                let lanes = matching(self, label);
                unmatched = self.op(Op::AndNot, [unmatched, lanes]);
            }
        }
        let has_default = body.iter().any(|&s| matches!(flow[s].kind, StmtKind::Case(None)));
        let broken = if has_default { self.empty_set() } else { self.copy(unmatched) };
        let outer = self.frame.broken.replace(broken);
        self.leave(None);
        for section in body.chunk_by(|_, &next| !matches!(flow[next].kind, StmtKind::Case(_))) {
            if let StmtKind::Case(label) = flow[section[0]].kind {
                let joining = label.map_or(unmatched, |label| matching(self, label));
                self.set(ACTIVE, Op::Or, [ACTIVE, joining]);
            }
            self.unless_idle(|compiler| compiler.block(section));
        }
        self.frame.broken = outer;
        self.set(ACTIVE, Op::Or, [ACTIVE, broken]);
    }
}

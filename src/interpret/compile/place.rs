//! Parts of variables, to be read or written.

use smallvec::SmallVec;

use super::Compiler;
use crate::flow::{Path, PathStep};
use crate::front::ir::{ExprId, ExprKind, Input, Storage, Type, VariableId};
use crate::interpret::operation::Operation;
use crate::interpret::program::{Instruction, Reg, Value};

/// Some scalars of a variable or of a computed value.
pub struct Place {
    whole: Whole,
    offsets: Offsets,
    /// A further offset, per lane.
    index: Option<Reg>,
}

enum Whole {
    Variable(VariableId),
    Computed(Value),
}

enum Offsets {
    Run { start: u32, length: u32 },
    Picked(SmallVec<u32, 4>),
}

impl Offsets {
    fn get(&self, index: u32) -> u32 {
        match self {
            Self::Run { start, .. } => start + index,
            Self::Picked(offsets) => offsets[index as usize],
        }
    }

    fn len(&self) -> u32 {
        match self {
            Self::Run { length, .. } => *length,
            Self::Picked(offsets) => offsets.len() as u32,
        }
    }
}

impl Compiler<'_> {
    pub fn place(&mut self, expr: ExprId) -> Place {
        let flow = self.flow;
        match flow[expr].kind {
            ExprKind::Variable(variable) => self.whole_variable(variable),
            ExprKind::Field(base, field) => {
                let place = self.base(base);
                self.narrow(place, flow[base].ty, PathStep::Field(field))
            }
            ExprKind::Swizzle(base, components) => {
                let place = self.base(base);
                let components = &components[..self.width(flow[expr].ty)];
                let offsets = components.iter().map(|&c| place.offsets.get(c.into())).collect();
                Place { offsets: Offsets::Picked(offsets), ..place }
            }
            ExprKind::Index(base, index) => self.element(base, index),
            _ => computed(self.expr(expr)),
        }
    }

    /// A tap on the base of `v.xy` must see, and may replace, all of `v`.
    fn base(&mut self, base: ExprId) -> Place {
        let tapped = self.value_taps.contains_key(&base) || self.peek_taps.contains_key(&base);
        if tapped && !self.flow.is_target(base) {
            computed(self.expr(base))
        } else {
            self.place(base)
        }
    }

    pub fn path(&mut self, path: &Path) -> Place {
        let mut ty = self.flow[path.variable].ty;
        let mut place = self.whole_variable(path.variable);
        for &step in &path.steps {
            place = self.narrow(place, ty, step);
            ty = step.applied_to(self.flow, ty);
        }
        place
    }

    fn whole_variable(&mut self, variable: VariableId) -> Place {
        let slot = variable.0 as usize;
        if self.bindings[slot].is_empty() {
            self.bindings[slot] = self.unbound(variable);
        }
        let offsets = Offsets::Run { start: 0, length: self.bindings[slot].len() as u32 };
        Place { whole: Whole::Variable(variable), offsets, index: None }
    }

    /// Registers for an input, or for a variable whose declaration was jumped over.
    fn unbound(&mut self, variable: VariableId) -> Value {
        let variable = &self.flow[variable];
        if let Storage::Input(Input::Channel(channel)) = variable.storage {
            return [self.bits(channel.into())][..].into();
        }
        let scalars = 0..self.width(variable.ty);
        let Storage::Input(input) = variable.storage else {
            return scalars.map(|_| self.registers.permanent()).collect();
        };
        let value: Value = scalars.map(|_| self.registers.invariant()).collect();
        self.program.inputs.push((input, value.clone()));
        value
    }

    fn narrow(&self, place: Place, ty: Type, step: PathStep) -> Place {
        let length = self.width(step.applied_to(self.flow, ty)) as u32;
        let skipped = match (step, ty) {
            (PathStep::Field(field), Type::Struct(id)) => {
                let before = &self.flow[id].fields[..field as usize];
                before.iter().map(|(_, ty)| self.width(*ty) as u32).sum()
            }
            (PathStep::Field(index) | PathStep::Element(index), _) => {
                index.saturating_mul(length).min(place.offsets.len() - length)
            }
        };
        Place { offsets: Offsets::Run { start: place.offsets.get(skipped), length }, ..place }
    }

    fn element(&mut self, base: ExprId, index: ExprId) -> Place {
        let ty = self.flow[base].ty;
        let mut place = self.base(base);
        let index = self.expr(index)[0];
        if let Some(index) = self.registers.constant(index) {
            return self.narrow(place, ty, PathStep::Element(index));
        }
        if matches!(place.offsets, Offsets::Picked(_)) {
            place = computed(self.load(&place));
        }
        let scalars = place.offsets.len();
        let place = self.narrow(place, ty, PathStep::Element(0));
        let stride = place.offsets.len();
        // WebGL clamps indices that are out of range.
        let (zero, last, stride) =
            (self.bits(0), self.bits(scalars / stride - 1), self.bits(stride));
        let index = self.op(Operation::IntClamp, [index, zero, last]);
        let index = self.op(Operation::IntMulAdd, [index, stride, place.index.unwrap_or(zero)]);
        Place { index: Some(index), ..place }
    }

    fn registers_of<'p>(&'p self, place: &'p Place) -> &'p Value {
        match &place.whole {
            Whole::Variable(variable) => &self.bindings[variable.0 as usize],
            Whole::Computed(value) => value,
        }
    }

    fn table(&mut self, place: &Place) -> u32 {
        if let Some(&table) = self.tables.get(self.registers_of(place)) {
            return table;
        }
        let (registers, table) = (self.registers_of(place).clone(), self.tables.len() as u32);
        self.tables.insert(registers.clone(), table);
        self.program.tables.push(registers);
        table
    }

    pub fn load(&mut self, place: &Place) -> Value {
        let offsets = (0..place.offsets.len()).map(|index| place.offsets.get(index));
        let Some(index) = place.index else {
            return offsets.map(|offset| self.registers_of(place)[offset as usize]).collect();
        };
        let table = self.table(place);
        let gather = |offset| {
            let out = self.registers.scratch();
            self.push(Instruction::Gather { out, table, offset, index });
            out
        };
        offsets.map(gather).collect()
    }

    /// Writes to the active lanes.
    pub fn store(&mut self, place: &Place, value: &[Reg]) {
        let Some(index) = place.index else {
            let targets = self.load(place);
            return self.blend(&targets, value);
        };
        let (table, value) = (self.table(place), self.snapshot(value));
        for (position, value) in (0..).zip(value) {
            self.push(Instruction::Scatter {
                value,
                table,
                offset: place.offsets.get(position),
                index,
            });
        }
    }

    pub fn blend(&mut self, targets: &[Reg], value: &[Reg]) {
        // In `p.xy = p.yx` the first write would spoil the second's source.
        let overlaps =
            value.len() <= 16 && (1..value.len()).any(|i| targets[..i].contains(&value[i]));
        let value = if overlaps { self.snapshot(value) } else { value.into() };
        for (&target, source) in targets.iter().zip(value) {
            self.set(target, Operation::Select, [Reg::ACTIVE, source, target]);
        }
    }
}

fn computed(value: Value) -> Place {
    let offsets = Offsets::Run { start: 0, length: value.len() as u32 };
    Place { whole: Whole::Computed(value), offsets, index: None }
}

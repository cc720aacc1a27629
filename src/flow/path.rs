//! A variable, or a fixed part of one: `rd`, `ray.origin`, `rays[0]`, `state.xyz`.

use smallvec::SmallVec;

use crate::front::ir::{ExprId, ExprKind, Module, Scalar, Type, VariableId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    pub variable: VariableId,
    pub steps: SmallVec<PathStep, 2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PathStep {
    Field(u32),
    /// Of an array or a matrix.
    Element(u32),
}

impl Path {
    pub fn whole(variable: VariableId) -> Self {
        Self { variable, steps: SmallVec::new() }
    }

    /// The path that an expression names. `v.xyz` names `v`, as rays live in the `xyz` of a `vec4`.
    pub fn of(module: &Module, expr: ExprId) -> Option<Self> {
        match module[expr].kind {
            ExprKind::Variable(variable) => Some(Self::whole(variable)),
            ExprKind::Field(base, field) => {
                Some(Self::of(module, base)?.then(PathStep::Field(field)))
            }
            ExprKind::Swizzle(base, [0, 1, 2, _]) if module[expr].ty.holds_vector() => {
                Self::of(module, base)
            }
            ExprKind::Index(base, index) if !matches!(module[base].ty, Type::Vector(..)) => {
                let ExprKind::Literal(index) = module[index].kind else { return None };
                Some(Self::of(module, base)?.then(PathStep::Element(index)))
            }
            _ => None,
        }
    }

    /// The largest path that holds all that an expression names: `v` for `v.zx` or `v[i]`.
    pub fn round(module: &Module, expr: ExprId) -> Option<Self> {
        Self::of(module, expr).or_else(|| match module[expr].kind {
            ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => {
                Self::round(module, base)
            }
            _ => None,
        })
    }

    pub fn then(mut self, step: PathStep) -> Self {
        self.steps.push(step);
        self
    }

    /// Whether `other` is this path or a part of it.
    pub fn holds(&self, other: &Self) -> bool {
        self.variable == other.variable && other.steps.starts_with(&self.steps)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.holds(other) || other.holds(self)
    }

    pub fn ty(&self, module: &Module) -> Type {
        self.steps.iter().fold(module[self.variable].ty, |ty, step| step.applied_to(module, ty))
    }

    /// This path if it is a `vec3` or `vec4`, or else those among its fields and first elements.
    pub fn vectors(self, module: &Module) -> Vec<Self> {
        match self.ty(module) {
            ty if ty.holds_vector() => vec![self],
            Type::Struct(id) => (0..module[id].fields.len() as u32)
                .flat_map(|field| self.clone().then(PathStep::Field(field)).vectors(module))
                .collect(),
            Type::Array(_) => self.then(PathStep::Element(0)).vectors(module),
            _ => Vec::new(),
        }
    }

    /// The path as GLSL.
    pub fn text(&self, module: &Module) -> String {
        let mut text = module[self.variable].name.to_string();
        let mut ty = module[self.variable].ty;
        for &step in &self.steps {
            text += &match (step, ty) {
                (PathStep::Field(field), Type::Struct(id)) => {
                    format!(".{}", module[id].fields[field as usize].0)
                }
                (PathStep::Field(index) | PathStep::Element(index), _) => format!("[{index}]"),
            };
            ty = step.applied_to(module, ty);
        }
        text
    }
}

impl PathStep {
    pub fn applied_to(self, module: &Module, ty: Type) -> Type {
        match (self, ty) {
            (Self::Field(field), Type::Struct(id)) => module[id].fields[field as usize].1,
            (_, Type::Array(id)) => module[id].element,
            (_, Type::Matrix { rows, .. }) => Type::Vector(Scalar::Float, rows),
            (_, Type::Vector(scalar, _)) => Type::Scalar(scalar),
            _ => ty,
        }
    }
}

impl Type {
    /// Whether the type is `vec3` or `vec4`.
    pub fn holds_vector(self) -> bool {
        matches!(self, Self::Vector(Scalar::Float, 3 | 4))
    }
}

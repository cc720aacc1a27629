//! One run that notes the first few values of every expression that could involve a ray.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, Builtin, ExprId, ExprKind};
use crate::interpret::{
    Glimpse, LaneSet, PerLane, STEP_LIMIT, Tap, TooLarge, Watcher, shared_value,
};
use crate::observe::{Hooks, Nudge, Pass, Sample, Site};

/// Fewer than this tell nothing of how a vector varies over the screen.
const FEWEST_LANES: usize = 10;

const LOOKS_PER_TRAIL: usize = 3;

/// For one expression: under each call in the entry point, which may be one of several samples that
/// are written out, and in all.
const TRAILS_PER_CALL: usize = 6;
const TRAILS_PER_EXPRESSION: usize = 48;

/// Visits that show nothing, such as a march's first step of zero, after which a trail is closed.
const MAX_IDLE_VISITS: u32 = 24;

/// The calls that lead to an expression, outermost first.
pub type Calls = SmallVec<ExprId, 6>;

/// Which expressions a survey watches.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Where a direction meets an origin or a distance.
    Pairings,
    /// Every vector that is read, passed or built.
    Vectors,
}

pub struct Survey {
    /// In the order in which they were first seen.
    pub trails: Vec<Trail>,
    pub places: PerLane<Vec2>,
    /// The lanes that took a step which too few did for it to leave a trail.
    overlooked: LaneSet,
    /// Whether the run hit the step limit.
    pub endless: bool,
}

/// What one expression did when reached through one chain of calls.
pub struct Trail {
    pub expr: ExprId,
    pub calls: Calls,
    pub looks: Vec<Look>,
    /// The operand that is a multiple of a vector, if just one is.
    pub stride: Option<usize>,
    idle_visits: u32,
    /// The lanes of the visits that had too few.
    few: LaneSet,
}

pub struct Look {
    pub lanes: LaneSet,
    /// The two operands, or the value alone.
    pub vectors: Vec<PerLane<Vec3>>,
}

impl Survey {
    /// Runs with the ray moved at `sites`, if there is a nudge.
    pub fn take(
        pass: Pass,
        sample: &Sample,
        scope: Scope,
        sites: &[Site],
        nudge: Option<&Nudge>,
    ) -> Result<Self, TooLarge> {
        let watched = pass.flow.expr_ids().filter_map(|expr| tap_for(pass.flow, expr, scope));
        let taps: Vec<Tap> = sites.iter().map(|site| site.place.clone()).chain(watched).collect();
        let mut machine = pass.machine(&taps)?;
        let hooks = Hooks::new(sites, nudge, true);
        let mut surveyor = Surveyor {
            flow: pass.flow,
            hooks,
            taps: &taps,
            by_tap: vec![SmallVec::new(); taps.len()],
            trails: Vec::new(),
            order: Vec::new(),
        };
        let steps = pass.run(&mut machine, sample, &mut surveyor).steps;
        pass.settle_limits(&mut machine, steps);
        let unseen_steps =
            surveyor.trails.iter().filter(|trail| trail.looks.is_empty() && trail.stride.is_some());
        let overlooked = unseen_steps.fold(LaneSet(0), |lanes, trail| lanes.or(trail.few));
        let mut trails: Vec<Option<Trail>> = surveyor.trails.into_iter().map(Some).collect();
        let trails = surveyor.order.iter().filter_map(|&index| trails[index].take()).collect();
        Ok(Self { trails, places: sample.places(), overlooked, endless: steps >= STEP_LIMIT })
    }

    /// The surveyed sample gathered round the few pixels, if any, whose steps left no trail.
    pub fn closer_look(&self, sample: &Sample) -> Option<Sample> {
        sample.closer_to(self.overlooked, FEWEST_LANES).map(|(closer, _)| closer)
    }

    /// The same trail in another survey of the same pass.
    pub fn counterpart(&self, trail: &Trail) -> Option<&Trail> {
        self.trails.iter().find(|other| other.expr == trail.expr && other.calls == trail.calls)
    }
}

fn tap_for(flow: &Flow, expr: ExprId, scope: Scope) -> Option<Tap> {
    let vector = |expr: ExprId| flow[expr].ty.holds_vector();
    if scope == Scope::Vectors {
        let passed =
            flow.parent(expr).is_some_and(|parent| matches!(flow[parent].kind, ExprKind::Call(..)));
        let built = matches!(flow[expr].kind, ExprKind::Construct(_));
        let wanted = vector(expr)
            && (passed || built || Path::of(flow, expr).is_some())
            && !flow.is_target(expr);
        return wanted.then_some(Tap::Peek(expr));
    }
    match flow[expr].kind {
        ExprKind::Binary(op, a, b) | ExprKind::Assign { op: Some(op), target: a, value: b } => {
            match op {
                BinaryOp::Add | BinaryOp::Sub | BinaryOp::Div if vector(a) && vector(b) => {
                    Some(Tap::Operands(expr))
                }
                BinaryOp::Mul if flow.scaled_vector(expr).is_some() => Some(Tap::Peek(expr)),
                _ => None,
            }
        }
        ExprKind::Builtin(Builtin::Dot | Builtin::Cross | Builtin::Distance, ref operands)
            if vector(operands[0]) =>
        {
            Some(Tap::Operands(expr))
        }
        _ => None,
    }
}

struct Surveyor<'a> {
    flow: &'a Flow,
    hooks: Hooks<'a>,
    taps: &'a [Tap],
    by_tap: Vec<SmallVec<usize, 2>>,
    trails: Vec<Trail>,
    /// The trails that have a look, by the time of the first.
    order: Vec<usize>,
}

impl Watcher for Surveyor<'_> {
    fn see(&mut self, mut glimpse: Glimpse) -> bool {
        if self.hooks.answer(&mut glimpse) {
            return true;
        }
        let (expr, operands) = match self.taps[glimpse.number()] {
            Tap::Operands(expr) => (expr, 2),
            Tap::Peek(expr) => (expr, 1),
            _ => return false,
        };
        let known = &mut self.by_tap[glimpse.number()];
        let under_same_call =
            |&&index: &&usize| self.trails[index].calls.first().copied() == glimpse.calls().next();
        // Steps are few, and each may be another ray's.
        let room = || {
            if self.flow.stride_of(expr).is_some() {
                TRAILS_PER_EXPRESSION
            } else {
                TRAILS_PER_CALL
            }
        };
        let index = match known
            .iter()
            .find(|&&index| glimpse.calls().eq(self.trails[index].calls.iter().copied()))
        {
            Some(&index) => index,
            None if known.len() == TRAILS_PER_EXPRESSION => return false,
            None if known.iter().filter(under_same_call).count() >= room() => return true,
            None => {
                known.push(self.trails.len());
                self.trails.push(Trail {
                    expr,
                    calls: glimpse.calls().collect(),
                    looks: Vec::new(),
                    stride: self.flow.stride_of(expr),
                    idle_visits: 0,
                    few: LaneSet(0),
                });
                self.trails.len() - 1
            }
        };
        let trail = &mut self.trails[index];
        if trail.looks.len() < LOOKS_PER_TRAIL
            && trail.idle_visits < MAX_IDLE_VISITS
            && trail.look(&glimpse, operands)
        {
            self.order.push(index);
        }
        true
    }
}

impl Look {
    /// The value of an operand that is the same in every lane.
    pub fn shared(&self, index: usize) -> Option<Vec3> {
        shared_value(self.vectors.get(index)?, self.lanes)
    }
}

impl Trail {
    /// The value of an operand that is the same in every lane, and at every look.
    pub fn constant(&self, index: usize) -> Option<Vec3> {
        let first = self.looks[0].shared(index);
        first.filter(|_| self.looks.iter().all(|look| look.shared(index) == first))
    }

    /// Returns whether this was the trail's first look.
    fn look(&mut self, glimpse: &Glimpse, operands: usize) -> bool {
        let lanes = glimpse.lanes();
        if lanes.len() < FEWEST_LANES {
            (self.few, self.idle_visits) = (self.few.or(lanes), self.idle_visits + 1);
            return false;
        }
        let vectors: Vec<_> = (0..operands).map(|which| glimpse.vectors(which)).collect();
        let is_zero = |index: usize| {
            vectors
                .get(index)
                .is_some_and(|vectors| shared_value(vectors, lanes) == Some(Vec3::ZERO))
        };
        if self.stride.is_some_and(is_zero)
            || vectors.iter().all(|vectors| shared_value(vectors, lanes).is_some())
        {
            self.idle_visits += 1;
            return false;
        }
        self.looks.push(Look { lanes, vectors });
        self.looks.len() == 1
    }
}

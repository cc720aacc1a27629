//! Lights that are tied to the camera. They must stay put, or shadows would swim between views.

use super::kin::Family;
use super::lineage::{Follow, lineage};
use super::placement::initialises_constant;
use super::survey::{Survey, Trail};
use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, Builtin, ExprKind};
use crate::interpret::{Tap, shared_value};
use crate::observe::{Part, Site};

impl Family<'_, '_> {
    /// The site of a light that sits at the eye, or at a fixed offset from it.
    pub(super) fn lamp(&self, trail: &Trail, moved: &Survey) -> Option<Site> {
        let flow = self.proposer.flow;
        let sides = match flow[trail.expr].kind {
            ExprKind::Binary(BinaryOp::Sub, a, b)
            | ExprKind::Assign { op: Some(BinaryOp::Sub), target: a, value: b } => [a, b],
            ExprKind::Builtin(Builtin::Distance, ref sides) => [sides[0], sides[1]],
            _ => return None,
        };
        let (look, other) = (&trail.looks[0], &moved.counterpart(trail)?.looks[0]);
        let index = (0..2).find(|&index| {
            let step = shared_value(&look.vectors[index], look.lanes)
                .zip(shared_value(&other.vectors[index], other.lanes));
            let shift = self.nudge.pose.right * self.nudge.shift[0];
            step.is_some_and(|(before, after)| {
                (after - before).distance(shift) < 0.1 * shift.length()
            })
        })?;
        let hits = &look.vectors[1 - index];
        let on_ray = |lane: usize| self.rays.cosine_to(lane, hits[lane]) > 0.995;
        if 2 * look.lanes.filter(on_ray).len() < look.lanes.len() {
            return None;
        }
        let follow = Follow { is_direction: false, loosely: false, carrier: &|_| None };
        let links = lineage(flow, sides[index], &trail.calls, false, follow);
        let at_eye = self.holds_origin(trail, index);
        let link = if at_eye {
            links.iter().rfind(|link| {
                link.path.as_ref().is_some_and(|path| is_named_like_lamp(flow, path))
            })?
        } else {
            links.last()?
        };
        let value = match &link.path {
            Some(path) => {
                flow.definitions(path, flow.function_of(link.at)?)
                    .into_iter()
                    .find_map(|d| d.value.filter(|v| v.1.is_empty()))?
                    .0
            }
            None => link.at,
        };
        let from_origin = flow
            .subexprs(value)
            .any(|expr| flow[expr].ty.holds_vector() && Path::of(flow, expr).is_some());
        (from_origin && !initialises_constant(flow, value))
            .then(|| Site::new(Tap::Value(value), Part::Lamp))
    }
}

/// A light exactly at the eye differs from the eye only in name.
fn is_named_like_lamp(flow: &Flow, path: &Path) -> bool {
    let name = path.text(flow).to_lowercase();
    ["lp", "l", "lpos"].contains(&name.as_str())
        || ["lig", "lamp"].iter().any(|part| name.contains(part))
}

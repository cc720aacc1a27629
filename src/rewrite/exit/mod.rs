//! Where a probe leaves: as soon as it has its ray. It has no use for the rest, nor for what that
//! returns, and with no exit a driver may draw the whole scene for each probe.

mod statement;

use super::template::Names;
use super::tokens::TokenEdits;
use crate::flow::Flow;
use crate::front::ir::{ExprId, Function, StmtKind};
use crate::interpret::Tap;
use crate::observe::{Part, Site};
use crate::shader::{EditSet, Shader};
use statement::{early_exit, empty_return};

/// What a probe must see before it can return.
#[derive(Clone, Copy, PartialEq)]
pub enum ProbeNeeds {
    Direction,
    WholeRay,
}

pub struct Exits<'a> {
    pub flow: &'a Flow,
    pub shader: &'a Shader,
    pub names: &'a Names,
    /// `None` if the harness does not probe the camera.
    pub probe: Option<ProbeNeeds>,
    /// The preprocessor lines that the exits rely on.
    pub directives: &'a mut EditSet,
}

impl Exits<'_> {
    /// The statement that tests a condition at a place and leaves, if a probe can leave there.
    pub fn leave_if(&mut self, condition: &str, place: &Tap) -> Option<String> {
        self.probe?;
        let leave = early_exit(self.flow, self.shader, place, self.names, self.directives)?;
        Some(format!("if ({condition}) {leave};"))
    }

    /// Adds the exits for sites that take the ray part by part.
    pub fn write(&mut self, sites: &[&Site], edits: &mut TokenEdits) {
        for (place, condition) in self.completing(sites).unwrap_or_default() {
            let condition = self.names.spell(condition);
            if !place.is_statement() {
                self.leave_after(place, &condition, edits);
            } else if let Some(exit) = self.leave_if(&condition, place) {
                edits.add_statement_at(self.flow, place, exit);
            }
        }
    }

    /// The places that give a probe the last of what it needs, each with the test for that.
    fn completing<'s>(&self, sites: &[&'s Site]) -> Option<Vec<(&'s Tap, &'static str)>> {
        let places =
            |part| sites.iter().filter(move |site| site.part == part).map(|&site| &site.place);
        let position = |place: &&Tap| place.position(self.flow);
        let direction = places(Part::Direction).min_by_key(position)?;
        Some(match self.probe? {
            ProbeNeeds::Direction => places(Part::Direction)
                .filter_map(|place| match place.is_statement() {
                    true => Some((place, "quiltProbing")),
                    false => {
                        (place == direction).then_some((place, "quiltProbing && quiltSawDirection"))
                    }
                })
                .collect(),
            ProbeNeeds::WholeRay => {
                let origin = places(Part::Origin).min_by_key(position)?;
                let last = std::cmp::max_by_key(direction, origin, position);
                vec![(last, "quiltProbing && quiltSawOrigin && quiltSawDirection")]
            }
        })
    }

    /// For a place within a statement: after that statement, and in what the rest of it calls.
    fn leave_after(&mut self, place: &Tap, condition: &str, edits: &mut TokenEdits) -> Option<()> {
        let (flow, statement) = (self.flow, place.statement(self.flow));
        let parent = flow.enclosing(statement).nth(1)?;
        let StmtKind::Block(siblings) = &flow[parent].kind else { return None };
        let (StmtKind::Declare(_) | StmtKind::Expr(_)) = flow[statement].kind else { return None };
        let (exit, tokens) = (self.leave_if(condition, place)?, flow[statement].tokens);
        if siblings.last() != Some(&statement) || flow.enclosing(parent).nth(1).is_some() {
            edits.add_statement(tokens.end - 1, tokens.start, exit);
        }
        for function in called_next(flow, place) {
            let Some(leave) = empty_return(flow, function) else { continue };
            let open = flow[function.body].tokens.start;
            edits.add_statement(open, open + 1, format!("if ({condition}) {leave};"));
        }
        Some(())
    }
}

/// The functions that the rest of a place's statement calls, and that nothing else does. In
/// `render(eye, look(uv))`, the probe can only leave from within `render`.
fn called_next<'a>(flow: &'a Flow, place: &Tap) -> Vec<&'a Function> {
    let is_next = |&call: &ExprId| {
        flow.statement_of(call) == place.statement(flow)
            && flow[call].tokens.end > place.position(flow)
    };
    (flow.function_ids())
        .filter(|&function| matches!(flow.callers(function), [call] if is_next(call)))
        .map(|function| &flow[function])
        .collect()
}

//! Applies the view's ray at each site.
//!
//! `rd = ...;` gains `if (quiltRay(ro, rd, _ro, _rd)) return;`, and `trace(eye, look(uv))` becomes
//! `trace(quiltOrigin(eye, _ro, _rd), quiltDirection(look(uv), _ro, _rd))`.

use super::exit::{called_next, early_exit, empty_return};
use super::template::Names;
use super::tokens::TokenEdits;
use crate::flow::Flow;
use crate::front::ir::{ExprKind, Scalar, StmtId, StmtKind, Type};
use crate::interpret::Tap;
use crate::observe::{Part, Pass, Site};
use crate::shader::{EditSet, Shader};

/// What the edited code needs from the prelude.
#[derive(Default)]
pub struct Needs {
    /// The functions that are called, each with whether on a `vec4`.
    pub functions: Vec<(&'static str, bool)>,
    /// Whether a site lies outside the entry point.
    pub shared_ray: bool,
}

/// What a probe must see before it can return.
#[derive(Clone, Copy, PartialEq)]
pub enum ProbeNeeds {
    Direction,
    WholeRay,
}

pub struct SiteWriter<'a> {
    pub pass: Pass<'a>,
    pub shader: &'a Shader,
    pub names: &'a Names,
    /// `None` if the harness does not probe the camera.
    pub probe: Option<ProbeNeeds>,
    pub needs: &'a mut Needs,
    pub edits: &'a mut TokenEdits,
    /// The preprocessor lines that the edits rely on.
    pub directives: &'a mut EditSet,
}

impl SiteWriter<'_> {
    pub fn write(&mut self, sites: &[Site]) {
        let flow = self.pass.flow;
        let mut sites: Vec<&Site> = sites.iter().collect();
        sites.sort_by_key(|site| site.place.tokens(flow).end - site.place.tokens(flow).start);
        let mut paired: Vec<&Site> = Vec::new();
        for &direction in sites.iter().filter(|site| site.part == Part::Direction) {
            if let Some(&origin) = sites
                .iter()
                .find(|origin| self.can_pair(origin, direction) && !paired.contains(origin))
            {
                self.write_pair(origin, direction);
                paired.extend([origin, direction]);
            }
        }
        sites.retain(|site| !paired.contains(site));
        sites.iter().for_each(|site| self.write_one(site));
        self.leave_when_seen(&sites);
    }

    /// Lets a probe leave where it completes its ray within a statement, or part by part.
    fn leave_when_seen(&mut self, sites: &[&Site]) -> Option<()> {
        let flow = self.pass.flow;
        let position = |site: &&Site| site.place.position(flow);
        let first =
            |part| sites.iter().copied().filter(|site| site.part == part).min_by_key(position);
        let direction = first(Part::Direction)?;
        let (site, seen) = match self.probe? {
            ProbeNeeds::Direction if is_statement(&direction.place) => return None,
            ProbeNeeds::Direction => (direction, "quiltSawDirection"),
            ProbeNeeds::WholeRay => (
                std::cmp::max_by_key(direction, first(Part::Origin)?, position),
                "quiltSawOrigin && quiltSawDirection",
            ),
        };
        let seen = self.names.spell(&format!("if (quiltProbing && {seen})"));
        if is_statement(&site.place) {
            let leave = self.exit(site)?;
            self.add_statement(&site.place, format!("{seen} {leave};"));
            return Some(());
        }
        let statement = site.place.statement(flow);
        let parent = flow.enclosing(statement).nth(1)?;
        let StmtKind::Block(siblings) = &flow[parent].kind else { return None };
        let (StmtKind::Declare(_) | StmtKind::Expr(_)) = flow[statement].kind else { return None };
        let (leave, tokens) = (self.exit(site)?, flow[statement].tokens);
        if siblings.last() != Some(&statement) || flow.enclosing(parent).nth(1).is_some() {
            self.edits.add_statement(tokens.end - 1, tokens.start, format!("{seen} {leave};"));
        }
        for function in called_next(flow, &site.place) {
            let Some(leave) = empty_return(flow, function) else { continue };
            let open = flow[function.body].tokens.start;
            self.edits.add_statement(open, open + 1, format!("{seen} {leave};"));
        }
        Some(())
    }

    fn can_pair(&self, origin: &Site, direction: &Site) -> bool {
        let is_plain = |site: &Site| {
            !site.reversed && site.place.ty(self.pass.flow) == Type::Vector(Scalar::Float, 3)
        };
        let together = matches!((&origin.place, &direction.place), (Tap::After(a, _), Tap::After(b, _)) | (Tap::Before(a, _), Tap::Before(b, _)) if a == b);
        origin.part == Part::Origin && together && is_plain(origin) && is_plain(direction)
    }

    fn write_pair(&mut self, origin: &Site, direction: &Site) {
        let flow = self.pass.flow;
        let [origin_name, direction_name] = [origin, direction]
            .map(|site| site.place.path().map(|path| path.text(flow)).unwrap_or_default());
        self.needs.functions.push(("quiltRay", false));
        let call = format!(
            "{}({origin_name}, {direction_name}{})",
            self.names.spell("quiltRay"),
            self.ray_arguments(direction)
        );
        let leave = self.probe.and_then(|_| self.exit(direction));
        self.add_statement(
            &direction.place,
            leave.map_or_else(|| format!("{call};"), |leave| format!("if ({call}) {leave};")),
        );
    }

    fn write_one(&mut self, site: &Site) {
        let flow = self.pass.flow;
        let function = match site.part {
            Part::Direction => "quiltDirection",
            Part::Origin => "quiltOrigin",
            Part::Travel => "quiltOffset",
            Part::Point => "quiltPoint",
            Part::Lamp => "quiltLamp",
            Part::Reprojection => "quiltUnshear",
        };
        self.needs
            .functions
            .push((function, site.place.ty(flow) == Type::Vector(Scalar::Float, 4)));
        let (function, arguments) = (self.names.spell(function), self.ray_arguments(site));
        let (opening, closing) = if site.reversed {
            (format!("(-{function}(-("), format!("){arguments}))"))
        } else {
            (format!("{function}("), format!("{arguments})"))
        };
        let Some(name) = site.place.path().map(|path| path.text(flow)) else {
            let (open, close) = if is_comma(flow, &site.place) { ("(", ")") } else { ("", "") };
            return self.edits.wrap(
                site.place.tokens(flow),
                &(opening + open),
                &(close.to_owned() + &closing),
            );
        };
        let assignment = if site.reversed {
            format!("{name} = -{function}(-{name}{arguments})")
        } else {
            format!("{name} = {opening}{name}{closing}")
        };
        match site.place {
            Tap::Following(expr, _) => {
                self.edits.insert_after(flow[expr].tokens.end - 1, &format!(", {assignment}"))
            }
            _ => {
                self.add_statement(&site.place, assignment + ";");
                let is_last_need =
                    site.part == Part::Direction && self.probe == Some(ProbeNeeds::Direction);
                if is_last_need && let Some(leave) = self.exit(site) {
                    self.add_statement(
                        &site.place,
                        format!("if ({}) {leave};", self.names.spell("quiltProbing")),
                    );
                }
            }
        }
    }

    fn exit(&mut self, site: &Site) -> Option<String> {
        early_exit(self.pass.flow, self.shader, &site.place, self.names, self.directives)
    }

    fn ray_arguments(&self, site: &Site) -> String {
        let in_entry = site.place.function(self.pass.flow) == Some(self.pass.entry);
        self.names.spell(if in_entry { ", _ro, _rd" } else { ", quiltRo, quiltRd" })
    }

    fn add_statement(&mut self, place: &Tap, text: String) {
        let flow = self.pass.flow;
        let statement: StmtId = place.statement(flow);
        self.edits.add_statement(place.position(flow) - 1, flow[statement].tokens.start, text);
    }
}

fn is_comma(flow: &Flow, place: &Tap) -> bool {
    matches!(*place, Tap::Value(expr) if matches!(flow[expr].kind, ExprKind::Comma(..)))
}

fn is_statement(place: &Tap) -> bool {
    matches!(place, Tap::After(..) | Tap::Before(..))
}

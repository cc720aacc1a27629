//! Applies the view's ray at each site.
//!
//! `rd = ...;` gains `if (quiltRay(ro, rd, _ro, _rd)) return;`, and `trace(eye, look(uv))` becomes
//! `trace(quiltOrigin(eye, _ro, _rd), quiltDirection(look(uv), _ro, _rd))`.

use super::exit::Exits;
use super::template::Names;
use super::tokens::TokenEdits;
use crate::flow::Flow;
use crate::front::ir::{ExprKind, Scalar, Type};
use crate::interpret::Tap;
use crate::observe::{Part, Pass, Site};

/// What the edited code needs from the prelude.
#[derive(Default)]
pub struct Needs {
    /// The functions that are called, each with whether on a `vec4`.
    pub functions: Vec<(&'static str, bool)>,
    /// Whether a site lies outside the entry point.
    pub shared_ray: bool,
}

pub struct SiteWriter<'a> {
    pub pass: Pass<'a>,
    pub names: &'a Names,
    pub exits: Exits<'a>,
    pub needs: &'a mut Needs,
    pub edits: &'a mut TokenEdits,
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
        self.exits.write(&sites, self.edits);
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
        let statement = self.exits.leave_if(&call, &direction.place).unwrap_or(call + ";");
        self.edits.add_statement_at(flow, &direction.place, statement);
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
            _ => self.edits.add_statement_at(flow, &site.place, assignment + ";"),
        }
    }

    fn ray_arguments(&self, site: &Site) -> String {
        let in_entry = site.place.function(self.pass.flow) == Some(self.pass.entry);
        self.names.spell(if in_entry { ", _ro, _rd" } else { ", quiltRo, quiltRd" })
    }
}

fn is_comma(flow: &Flow, place: &Tap) -> bool {
    matches!(*place, Tap::Value(expr) if matches!(flow[expr].kind, ExprKind::Comma(..)))
}

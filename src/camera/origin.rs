//! The origins that may go with a direction, and where they can be moved.

use glam::Vec3;

use super::candidate::{Proposer, extend};
use super::clue::{Clue, Kind, Operand};
use super::lineage::{Follow, Link, lineage};
use super::placement::{is_read_from, once_aimed, where_finished};
use super::survey::Calls;
use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, ExprId, ExprKind, Storage, UnaryOp};
use crate::interpret::Tap;
use crate::observe::{Part, Site};

/// How many nearby vectors to try as the origin of a direction that has no partner.
const MAX_GUESSES: usize = 4;

impl Proposer<'_> {
    pub fn origin(&self, clue: &Clue, origin: Operand, calls: &Calls, loosely: bool) -> Vec<Link> {
        let carrier = |sum: ExprId| {
            let earlier =
                self.survey.trails.iter().take_while(|trail| !std::ptr::eq(*trail, clue.trail));
            let mut clues = earlier
                .filter(|trail| trail.expr == sum)
                .filter_map(|trail| self.survey.pairing(self.flow, trail));
            let same_ray =
                clues.find(|other| other.fan.zip(clue.fan).is_some_and(|(a, b)| a.matches(&b)));
            same_ray
                .and_then(|other| other.origin)
                .filter(|point| !point.negated)
                .map(|point| point.expr)
        };
        lineage(
            self.flow,
            origin.expr,
            calls,
            origin.negated,
            Follow { loosely, carrier: &carrier, ..Follow::COPIES },
        )
    }

    /// Expressions that may hold the origin.
    pub(super) fn origin_operands(&self, clue: &Clue, direction: &[Link]) -> Vec<(Operand, Calls)> {
        let calls = &clue.trail.calls;
        let plain = |expr| Operand { expr, index: 0, negated: false };
        match (clue.kind, clue.origin) {
            (Kind::Projection, Some(partner)) => self
                .terms(partner.expr, calls)
                .into_iter()
                .map(|(term, calls)| (plain(term), calls))
                .collect(),
            (_, Some(origin)) => (self.start_of_way(clue, origin).map(plain).into_iter())
                .chain([origin])
                .map(|origin| (origin, calls.clone()))
                .collect(),
            (_, None) => self
                .neighbours(direction)
                .into_iter()
                .map(|(expr, calls)| (plain(expr), calls))
                .collect(),
        }
    }

    /// The origin in `way += d * t; scene(origin + way)`, where `way` starts at zero.
    fn start_of_way(&self, clue: &Clue, way: Operand) -> Option<ExprId> {
        let (flow, look) = (self.flow, &clue.trail.looks[0]);
        let is_zero = look.shared(way.index) == Some(Vec3::ZERO);
        let accumulates = matches!(flow[clue.trail.expr].kind, ExprKind::Assign { .. });
        let way = Path::of(flow, way.expr).filter(|_| is_zero && accumulates)?;
        let is_parameter = |expr| {
            Path::of(flow, expr)
                .is_some_and(|path| matches!(flow[path.variable].storage, Storage::Parameter(_)))
        };
        flow.exprs_in(flow[flow.function_of(clue.trail.expr)?].body).find_map(|expr| {
            let ExprKind::Binary(BinaryOp::Add, a, b) = flow[expr].kind else { return None };
            let (_, start) = [(a, b), (b, a)]
                .into_iter()
                .find(|&(one, _)| Path::of(flow, one).as_ref() == Some(&way))?;
            is_parameter(start).then_some(start)
        })
    }

    /// The two sides of the difference, such as `origin - centre`, that a value was made from.
    pub(super) fn terms(&self, expr: ExprId, calls: &Calls) -> Vec<(ExprId, Calls)> {
        let flow = self.flow;
        let Some(root) = lineage(flow, expr, calls, false, Follow::COPIES).pop() else {
            return Vec::new();
        };
        let definition =
            root.path.as_ref().and_then(|path| flow.reaching_definition(path, root.at));
        let mut made_by = definition.map_or(Some(root.at), |definition| {
            definition.value.map(|value| value.0).or(definition.expr)
        });
        while let Some(&ExprKind::Unary(UnaryOp::Negate, inner)) =
            made_by.map(|expr| &flow[expr].kind)
        {
            made_by = Some(inner);
        }
        let mut terms = match made_by.map(|expr| &flow[expr].kind) {
            Some(
                &(ExprKind::Binary(BinaryOp::Sub | BinaryOp::Add, a, b)
                | ExprKind::Assign { op: Some(_), target: a, value: b }),
            ) => vec![a, b],
            _ => Vec::new(),
        };
        terms.retain(|&term| flow[term].ty.holds_vector());
        terms.sort_by_key(|&term| !is_named_like_origin(flow, term));
        terms
            .into_iter()
            .map(|term| (term, root.calls.clone()))
            .chain([(expr, calls.clone())])
            .collect()
    }

    /// The vectors that are read soonest after a direction is.
    fn neighbours(&self, direction: &[Link]) -> Vec<(ExprId, Calls)> {
        let flow = self.flow;
        let Some((root, function)) =
            direction.last().and_then(|root| Some((root, flow.function_of(root.at)?)))
        else {
            return Vec::new();
        };
        let from = flow[flow.statement_of(root.at)].tokens.start;
        let is_other_vector = |&expr: &ExprId| {
            let passed = flow.parent(expr).is_some_and(|parent| {
                matches!(flow[parent].kind, ExprKind::Call(..))
                    && flow.parent(root.at) == Some(parent)
            });
            let path = Path::of(flow, expr)
                .filter(|path| !matches!(flow[path.variable].storage, Storage::Input(_)));
            let is_direction =
                flow.is_target(expr) || expr == root.at || path.is_some() && path == root.path;
            let is_named = self
                .hints
                .origin
                .as_ref()
                .is_none_or(|hint| path.as_ref().is_some_and(|path| hint.names(flow, path)));
            flow[expr].ty.holds_vector()
                && flow[expr].tokens.start >= from
                && !is_direction
                && is_named
                && (passed || path.is_some())
        };
        let mut seen = Vec::new();
        let mut exprs: Vec<_> =
            flow.exprs_in(flow[function].body).filter(is_other_vector).collect();
        exprs.retain(|&expr| {
            Path::of(flow, expr).is_none_or(|path| {
                !seen.contains(&path) && {
                    seen.push(path);
                    true
                }
            })
        });
        exprs.sort_by_key(|&expr| {
            (
                !is_named_like_origin(flow, expr),
                flow[expr].tokens.start.abs_diff(flow[root.at].tokens.start),
            )
        });
        exprs.into_iter().take(MAX_GUESSES).map(|expr| (expr, root.calls.clone())).collect()
    }

    /// Sites for an origin that leave it alone until the direction is finished at `aimed`.
    pub fn origin_sites(&self, links: &[Link], direction: &Link, aimed: &Tap) -> Vec<Site> {
        let flow = self.flow;
        let own = |link: &Link| link.sites(Part::Origin, where_finished(flow, link));
        // In `o = d` the origin is a copy of the direction, which is no origin for that.
        let is_direction = |link: &Link| link.path.is_some() && link.path == direction.path;
        let links = &links[..links.iter().position(is_direction).unwrap_or(links.len())];
        let alongside: Vec<&Link> =
            links.iter().filter(|link| link.calls == direction.calls).collect();
        let (Some(&earliest), Some(function)) = (alongside.last(), aimed.function(flow)) else {
            return links.last().map(own).unwrap_or_default();
        };
        let is_early = |link: &Link| {
            let definition = link.path.as_ref().map(|path| flow.reaching_definition(path, link.at));
            definition.is_some_and(|definition| {
                definition.is_none_or(|definition| definition.tokens.end <= aimed.position(flow))
            })
        };
        if !is_early(earliest) {
            return own(earliest);
        }
        let mut sites = Vec::new();
        for link in alongside.into_iter().filter(|link| is_early(link)) {
            let Some(path) = link.path.as_ref().filter(|path| {
                is_read_from(flow, path, function, flow[aimed.statement(flow)].tokens.start)
            }) else {
                continue;
            };
            match once_aimed(flow, path, aimed) {
                Some(places) => extend(&mut sites, link.sites(Part::Origin, places)),
                None => return own(earliest),
            }
        }
        sites
    }
}

/// The other vectors in the struct that holds a direction.
pub(super) fn fellow_fields(flow: &Flow, direction: &Link) -> Vec<Link> {
    let Some(mut holder) = direction.path.clone().filter(|path| !path.steps.is_empty()) else {
        return Vec::new();
    };
    holder.steps.pop();
    let others =
        holder.vectors(flow).into_iter().filter(|path| Some(path) != direction.path.as_ref());
    others
        .take(2)
        .map(|path| Link { path: Some(path), negated: false, ..direction.clone() })
        .collect()
}

/// Names only decide what is tried first.
fn is_named_like_origin(flow: &Flow, expr: ExprId) -> bool {
    let name = Path::of(flow, expr).map(|path| path.text(flow).to_lowercase()).unwrap_or_default();
    let last = name.rsplit('.').next().unwrap_or_default();
    ["ro", "o", "from"].contains(&last)
        || ["ori", "eye", "cam", "ray", "start"].iter().any(|part| name.contains(part))
}

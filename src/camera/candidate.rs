//! From a clue to the sets of sites that could move its ray, likeliest first.

use super::clue::{Clue, Kind};
use super::hint::{Hints, Named};
use super::lineage::{Follow, Link, lineage};
use super::origin::fellow_fields;
use super::placement::{initialises_constant, stand_side_by_side, where_finished};
use super::survey::Survey;
use super::travel::zeros_passed_with;
use crate::flow::{Flow, Path};
use crate::front::ir::{BinaryOp, ExprId, ExprKind};
use crate::interpret::Tap;
use crate::observe::{Part, Site};

/// An offset within a pixel is less than this share of a direction's length.
const JITTER: f32 = 0.005;

#[derive(Clone)]
pub struct Candidate {
    pub sites: Vec<Site>,
    /// From the use back to the source.
    pub direction: Vec<Link>,
    pub origin: Vec<Link>,
    /// The expression that gave the ray away.
    pub clue: ExprId,
    pub kind: Kind,
}

/// Proposes candidates from the clues of one survey.
pub struct Proposer<'a> {
    pub flow: &'a Flow,
    /// A survey of pairings.
    pub survey: &'a Survey,
    pub hints: &'a Hints,
}

impl Proposer<'_> {
    pub fn candidates(&self, clue: &Clue) -> Vec<Candidate> {
        let mut found = Vec::new();
        if clue.kind == Kind::Point {
            let link = Link {
                path: None,
                at: clue.trail.expr,
                calls: clue.trail.calls.clone(),
                negated: false,
            };
            found.push(Candidate::new(
                clue,
                link.sites(Part::Point, vec![Tap::Value(link.at)]),
                &[link],
                &[],
            ));
            return found;
        }
        if self.is_already_a_point(clue) {
            return found;
        }
        let [loose, tight] = [true, false].map(|loosely| self.direction(clue, loosely));
        if clue.kind != Kind::Step && self.is_marched_point(&tight) {
            return found;
        }
        if loose.last().zip(tight.last()).is_some_and(|(loose, tight)| loose.is_wider_than(tight)) {
            self.propose(clue, &loose, true, &mut found);
        }
        self.propose(clue, self.kept_apart(clue, &tight), false, &mut found);
        let fits = |hint: &Option<Named>, links: &[Link]| {
            hint.as_ref().is_none_or(|hint| hint.fits(self.flow, links))
        };
        found.retain(|candidate| {
            fits(&self.hints.direction, &candidate.direction)
                && fits(&self.hints.origin, &candidate.origin)
        });
        if clue.kind > Kind::Projection && !found.is_empty() {
            // Rays that start on a screen pass for a camera's with their two parts swapped.
            let headings = self.headings();
            let is_heading =
                |link: &Link| link.path.as_ref().is_some_and(|path| headings.contains(path));
            found.retain(|candidate| !candidate.origin.iter().any(is_heading));
        }
        found.retain(|candidate| candidate.sites.iter().all(|site| !matches!(site.place, Tap::Value(expr) if initialises_constant(self.flow, expr))));
        found
    }

    fn steps(&self) -> impl Iterator<Item = Clue<'_>> {
        let is_step =
            |clue: &Clue| clue.is_stride() && (clue.fan.is_none() || !clue.leaves_its_line());
        self.survey.pairings(self.flow).filter(is_step)
    }

    /// What holds the direction of each step.
    fn headings(&self) -> Vec<Path> {
        let links = self.steps().flat_map(|clue| self.direction(&clue, false));
        links.filter_map(|link| link.path).collect()
    }

    /// Whether a value is the `p` of `p += d * t`. From near zero, that fans out as `d` does.
    fn is_marched_point(&self, links: &[Link]) -> bool {
        let advanced = |clue: Clue| match self.flow[clue.trail.expr].kind {
            ExprKind::Assign { target, .. } => Path::of(self.flow, target),
            _ => None,
        };
        self.steps()
            .filter_map(advanced)
            .any(|point| links.iter().any(|link| link.path.as_ref() == Some(&point)))
    }

    /// Leaves off the end of a direction's lineage where an edit would reach too much or too little.
    fn kept_apart<'l>(&self, clue: &Clue, links: &'l [Link]) -> &'l [Link] {
        let flow = self.flow;
        // In `d = p` the direction is a copy of the origin.
        let origin = clue.origin.and_then(|origin| Path::of(flow, origin.expr));
        let is_origin = |link: &Link| origin.is_some() && link.path == origin;
        // A helper with no origin can only be handed camera rays, such as a pixel's neighbours.
        let has_callers =
            flow.function_of(clue.trail.expr).is_some_and(|f| flow.callers(f).len() > 1);
        let is_one_caller = |link: &Link| {
            clue.kind == Kind::Travel && has_callers && link.calls.len() < clue.trail.calls.len()
        };
        let end = links.iter().position(|link| is_origin(link) || is_one_caller(link));
        &links[..end.filter(|&end| end > 0).unwrap_or(links.len())]
    }

    pub fn direction(&self, clue: &Clue, loosely: bool) -> Vec<Link> {
        let carrier = |sum| Some(self.offset_in(sum)?.0);
        let jittered = |sum| {
            let (vector, share) = self.offset_in(sum)?;
            (share < JITTER && Path::of(self.flow, vector).is_some()).then_some(vector)
        };
        let follow = Follow { is_direction: true, loosely, carrier: &carrier, jittered: &jittered };
        lineage(self.flow, clue.direction.expr, &clue.trail.calls, clue.direction.negated, follow)
    }

    /// The vector to which a sum adds the same offset at every pixel, and the offset's share.
    fn offset_in(&self, sum: ExprId) -> Option<(ExprId, f32)> {
        let ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), a, b) = self.flow[sum].kind
        else {
            return None;
        };
        let look = &self.survey.trails.iter().find(|trail| trail.expr == sum)?.looks[0];
        let (index, offset) = match [0, 1].map(|index| look.shared(index)) {
            [None, Some(offset)] => (0, offset),
            [Some(offset), None] if op == BinaryOp::Add => (1, offset),
            _ => return None,
        };
        let length = look.vectors[index][look.lanes.iter().next()?].length();
        Some(([a, b][index], offset.length() / length))
    }

    fn propose(&self, clue: &Clue, direction: &[Link], loosely: bool, found: &mut Vec<Candidate>) {
        let Some(root) = direction.last() else { return };
        let aimed = root.sites(Part::Direction, where_finished(self.flow, root));
        let Some(main) = aimed.first() else { return };
        let mut add = |others: Vec<Site>, origin: &[Link]| {
            if !others.is_empty() && others.iter().all(|site| site.place != main.place) {
                found.push(Candidate::new(
                    clue,
                    aimed.iter().cloned().chain(others).collect(),
                    direction,
                    origin,
                ));
            }
        };
        if clue.kind == Kind::Travel {
            return add([self.travels(clue), zeros_passed_with(self.flow, root)].concat(), &[]);
        }
        if clue.kind != Kind::Step {
            for link in fellow_fields(self.flow, root) {
                let links = [link];
                add(self.origin_sites(&links, root, &main.place), &links);
            }
        }
        for (origin, calls) in self.origin_operands(clue, direction) {
            // An origin that a helper has moved to an object's centre moves that object alone.
            let outer = self.origin(clue, origin, &calls, true);
            let links = self.origin(clue, origin, &calls, loosely);
            if outer.last().zip(links.last()).is_some_and(|(outer, inner)| {
                outer.is_wider_than(inner)
                    && (inner.path.is_none() || inner.calls.len() > root.calls.len())
            }) {
                add(self.origin_sites(&outer, root, &main.place), &outer);
            }
            add(self.origin_sites(&links, root, &main.place), &links);
            if clue.kind == Kind::Step {
                // Other places matter where the scene itself is built round the camera's position.
                let others = links
                    .last()
                    .into_iter()
                    .chain(links.iter().rfind(|link| link.calls.len() > root.calls.len()));
                others.for_each(|link| {
                    add(link.sites(Part::Origin, where_finished(self.flow, link)), &links)
                });
                if !self.flow.is_target(origin.expr) {
                    add(
                        vec![Site {
                            place: Tap::Value(origin.expr),
                            part: Part::Origin,
                            reversed: origin.negated,
                        }],
                        &links,
                    );
                }
            }
        }
    }
}

impl Candidate {
    /// The same ray with its direction left alone until the origin is finished, which may be made
    /// from it: an orthographic camera's screen is spanned by axes that are square to its heading.
    pub fn aimed_with_its_origin(&self, flow: &Flow) -> Option<Self> {
        let [direction, origin] = &self.sites[..] else { return None };
        let heading = self.direction.last()?.path.clone()?;
        // In `o = d` the origin's lineage goes on to the direction.
        let start = self
            .origin
            .iter()
            .filter_map(|link| link.path.clone())
            .rfind(|path| *path != heading)?;
        let [aimed, finished] = [direction, origin].map(|site| site.place.statement(flow));
        let late = |site: &Site, path| Site { place: Tap::After(finished, path), ..site.clone() };
        let is_later = origin.place.position(flow) > direction.place.position(flow)
            && stand_side_by_side(flow, aimed, finished);
        is_later.then(|| Self {
            sites: vec![late(direction, heading), late(origin, start)],
            ..self.clone()
        })
    }

    fn new(clue: &Clue, sites: Vec<Site>, direction: &[Link], origin: &[Link]) -> Self {
        Self {
            sites,
            direction: direction.to_vec(),
            origin: origin.to_vec(),
            clue: clue.trail.expr,
            kind: clue.kind,
        }
    }
}

/// Adds the sites whose places are not taken yet.
pub fn extend(sites: &mut Vec<Site>, more: impl IntoIterator<Item = Site>) {
    for site in more {
        if !sites.iter().any(|known| known.place == site.place) {
            sites.push(site);
        }
    }
}

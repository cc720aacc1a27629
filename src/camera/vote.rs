//! One sample's pixels vote on a candidate, under each way of telling their depth in turn.

use std::mem::discriminant;

use crate::interpret::{LaneSet, PerLane};
use crate::observe::{DepthSource, Depths, Nudge, Pose, Rig, Sample, Shot, median};

/// Agreement at which nothing else need be tried.
pub const CONVINCING: f32 = 0.6;

/// The share of its hits that a ray must find again for the geometry to count. Some get hidden.
pub const RETRACED: f32 = 0.45;

/// Changes of colour below this are not seen.
pub const VISIBLE: f32 = 0.002;

/// No lane's change counts for more than this.
const STRONG: f32 = 0.1;

/// Shares of the view's width by which to measure parallax: under a pixel, so that smooth colours
/// change linearly, and then enough to cross the steps of banded ones.
const REACHES: [f32; 2] = [0.0012, 0.008];

/// A march that ends this many times as far as it slowed down has left its scene behind.
const RUN_OFF: f32 = 100.0;

const POINTS: [DepthSource; 3] =
    [DepthSource::LastPoint, DepthSource::FirstMarch, DepthSource::NearestPoint];

#[derive(Clone, Copy, Default)]
pub struct Tally {
    weight: f32,
    sum: f32,
    pub witnesses: usize,
    /// Lanes whose colour depends on the origin.
    pub moved: usize,
    /// Those lanes in one sample, or failing any, those that hit a surface.
    pub subject: LaneSet,
    /// Lanes that hit a surface, and those of them that hit the same point again.
    pub hits: usize,
    pub retraced: usize,
    /// Lanes in which the sites also met a ray that starts elsewhere, as a shadow ray does.
    pub wanderers: usize,
}

/// The vote under the depths that explain the picture best.
#[derive(Clone, Copy)]
pub struct Ballot {
    pub tally: Tally,
    pub source: DepthSource,
    pub depth: f32,
    pub traces: bool,
    pub marches: bool,
    /// Whether moving one half of the ray changed the other, which is made from it afterwards.
    pub steers: bool,
}

impl Tally {
    pub fn agreement(&self) -> f32 {
        // The constant keeps a few faint lanes from being convincing.
        self.sum / (self.weight + VISIBLE)
    }

    fn retraces(&self) -> bool {
        self.hits > 0 && self.retraced as f32 >= RETRACED * self.hits as f32
    }

    pub fn add(&mut self, other: Self) {
        (self.weight, self.sum) = (self.weight + other.weight, self.sum + other.sum);
        (self.witnesses, self.moved) = (self.witnesses + other.witnesses, self.moved + other.moved);
        (self.hits, self.retraced) = (self.hits + other.hits, self.retraced + other.retraced);
        self.wanderers = self.wanderers.max(other.wanderers);
    }
}

/// `None` if no depth can be told.
pub fn hold(
    rig: &mut Rig,
    sample: &Sample,
    shot: &Shot,
    pose: &Pose,
    slope: f32,
) -> Option<Ballot> {
    let mut poll = Poll::new(rig, sample, shot, pose, slope);
    let marches = poll.marches;
    let [end, slowest] = [DepthSource::FirstMarch, DepthSource::Slowest]
        .map(|source| Depths::from_points(source, shot, pose).typical());
    // A march with no far limit runs off, doubling its distance at every step.
    let guess = slowest.filter(|slowest| end > Some(RUN_OFF * slowest)).or(end).unwrap_or(4.0);
    let parallax = REACHES.map(|reach| DepthSource::Parallax { guess, reach });
    // A march that glows may end far behind all that it shows.
    let nearer = [1.0, 0.4, 0.16, 0.06, 0.025].map(DepthSource::Around);
    for source in POINTS
        .into_iter()
        .chain(parallax)
        .chain([DepthSource::WholeMarch, DepthSource::Slowest])
        .chain(nearer.into_iter().filter(|_| marches))
    {
        let enough =
            if source.is_solid() || source == parallax[0] { CONVINCING } else { CONVINCING / 2.0 };
        // Where a far move changes nothing, neither does a nearer one.
        let is_hopeless =
            |best: Ballot| matches!(source, DepthSource::Around(_)) && best.tally.moved == 0;
        if poll.best.is_some_and(|best| {
            best.tally.agreement() >= enough || is_hopeless(best) || poll.steers
        }) {
            break;
        }
        poll.consider(source);
    }
    // The guesses lie far apart, and the first that will do is apt to be too far.
    if let Some(Ballot { source: DepthSource::Around(share), .. }) = poll.best {
        for step in [0.63, 0.4, 1.6] {
            poll.consider(DepthSource::Around(step * share));
        }
    }
    // A march along the same rays from another origin is none of this candidate's.
    let far_move = Nudge::new(pose, 0.0, |_| pose.slope_for(0.1) * guess);
    let marches = marches && (poll.traces || poll.rig.shoot(sample, Some(&far_move)).marches());
    poll.best.map(|best| Ballot {
        traces: poll.traces || marches,
        marches,
        steers: poll.steers,
        ..best
    })
}

/// A quick vote: whether the points that the shader finds are found again, in like colours.
pub fn finds_surfaces(
    rig: &mut Rig,
    sample: &Sample,
    shot: &Shot,
    pose: &Pose,
    slope: f32,
) -> bool {
    let mut poll = Poll::new(rig, sample, shot, pose, slope);
    POINTS.into_iter().for_each(|source| poll.consider(source));
    poll.best.is_some_and(|best| best.tally.retraces() && best.tally.agreement() > CONVINCING / 2.0)
}

/// The agreement over a move of the eye upward, at the depths that a move to the right has given.
pub fn upward(rig: &mut Rig, sample: &Sample, pose: &Pose, source: DepthSource, slope: f32) -> f32 {
    let shot = rig.shoot(sample, None);
    let depths = Depths::measure(source, rig, sample, &shot, pose);
    let turned = Pose { right: pose.up, up: pose.right, ..*pose };
    Poll::new(rig, sample, &shot, &turned, slope).pivot(&depths, source).0.agreement()
}

struct Poll<'a, 'r> {
    rig: &'a mut Rig<'r>,
    sample: &'a Sample,
    shot: &'a Shot,
    pose: &'a Pose,
    slope: f32,
    marches: bool,
    traces: bool,
    steers: bool,
    tried: Vec<PerLane<f32>>,
    best: Option<Ballot>,
}

impl<'a, 'r> Poll<'a, 'r> {
    fn new(
        rig: &'a mut Rig<'r>,
        sample: &'a Sample,
        shot: &'a Shot,
        pose: &'a Pose,
        slope: f32,
    ) -> Self {
        let marches = !pose.is_orthographic() && shot.marches();
        let (traces, steers) = (false, false);
        Self { rig, sample, shot, pose, slope, marches, traces, steers, tried: vec![], best: None }
    }

    fn consider(&mut self, source: DepthSource) {
        let depths = Depths::measure(source, self.rig, self.sample, self.shot, self.pose);
        let is_new = !self.tried.iter().any(|earlier| are_alike(earlier, &depths.values));
        let Some(depth) = depths.typical().filter(|_| is_new) else { return };
        self.tried.push(depths.values);
        let (tally, follows_origin) = self.pivot(&depths, source);
        self.traces |= follows_origin;
        // A march of fixed steps ends on a screen or a dome, wherever its volume is.
        let merely_stops = source.is_solid()
            && !follows_origin
            && !self.shot.points.tracks.iter().any(|track| track.converges());
        // A glow's rays may go on to a wall round the whole scene.
        let shows_nothing =
            source.is_solid() && tally.agreement() < CONVINCING / 3.0 && self.marches;
        if (!(self.traces || self.marches) || merely_stops || shows_nothing)
            && self.is_backdrop(&depths)
        {
            return;
        }
        // One of several guesses is likely to do fairly well by chance.
        let is_far_fetched = matches!(source, DepthSource::Around(share) if share < 0.4);
        if is_far_fetched && tally.agreement() * (tally.moved as f32).sqrt() < 1.5 {
            return;
        }
        let source = match source {
            DepthSource::Parallax { reach, .. } => DepthSource::Parallax { guess: depth, reach },
            other => other,
        };
        let ballot =
            Ballot { tally, source, depth, traces: false, marches: self.marches, steers: false };
        self.best = Some(self.best.map_or(ballot, |best| better(best, ballot)));
    }

    /// Moves the eye alone, then again with each ray turned onto its point. Also says whether the
    /// distances to the points depend on the origin, as those to a real scene do.
    fn pivot(&mut self, depths: &Depths, source: DepthSource) -> (Tally, bool) {
        let (pose, slope, typical) = (self.pose, self.slope, depths.typical().unwrap_or(1.0));
        let voters = depths.telling();
        let shift =
            |lane: usize| slope * if voters.contains(lane) { depths.values[lane] } else { typical };
        let [moved, pivoted] = [0.0, slope]
            .map(|slope| self.rig.shoot(self.sample, Some(&Nudge::new(pose, slope, shift))));
        let [before, after] =
            [&moved, &pivoted].map(|shot| shot.colours.change(&self.shot.colours));
        self.steers |= moved.rays.differ_in_direction(&self.shot.rays, 0.1 * slope);
        self.steers |= pivoted.rays.differ_in_origin(&self.shot.rays, 0.1 * slope * typical);
        let stirred = voters.filter(|lane| before[lane] > VISIBLE);
        // A guess that is far too near moves almost nothing, and so could undo it by luck. It has to
        // do better than turning the wrong way does.
        let is_guess = depths.solid.is_empty();
        let rival = if is_guess {
            let turned = self.rig.colours(self.sample, &Nudge::new(pose, -slope, shift));
            turned.change(&self.shot.colours)
        } else {
            before
        };
        let subject = if stirred.is_empty() { depths.solid } else { stirred };
        let wanderers = LaneSet::of(|lane| self.shot.wander[lane] > 0.2 * typical).len();
        let mut tally = Tally { subject, wanderers, ..Tally::default() };
        for lane in voters.iter() {
            // A surface that ignores the origin is stuck to the screen, and votes against.
            let change = rival[lane].max(after[lane]);
            if change > VISIBLE {
                let (weight, vote) = (change.min(STRONG), (rival[lane] - after[lane]) / change);
                tally.add(Tally {
                    weight,
                    sum: weight * vote,
                    witnesses: usize::from(!is_guess || stirred.contains(lane)),
                    moved: usize::from(before[lane] > VISIBLE),
                    ..Tally::default()
                });
            }
        }
        if !source.is_solid() {
            return (tally, false);
        }
        let [there, again] = [&moved, &pivoted].map(|shot| Depths::from_points(source, shot, pose));
        let error =
            |other: &Depths, lane: usize| (other.values[lane] / depths.values[lane] - 1.0).abs();
        let found_again = depths.solid.filter(|lane| {
            error(&again, lane) < (0.4 * error(&there, lane)).clamp(0.05 * slope.min(1.0), 0.05)
        });
        // A ray that leaves a bounding sphere stops in empty space, and never shows anything.
        let shown = depths.solid.filter(|lane| before[lane].max(after[lane]) > 0.0);
        (tally.hits, tally.retraced) = (found_again.or(shown).len(), found_again.len());
        (
            tally,
            depths.finite().and(there.finite()).filter(|lane| error(&there, lane) > 1e-3).len()
                >= 2,
        )
    }

    /// Whether all depths lie on one screen or one dome, as for a pattern that is looked up by ray.
    fn is_backdrop(&self, depths: &Depths) -> bool {
        let lanes = depths.telling();
        let is_even = |measure: &dyn Fn(usize) -> f32| {
            let middle = median(lanes.iter().map(measure)).unwrap_or(1.0);
            4 * lanes.filter(|lane| (measure(lane) / middle - 1.0).abs() < 0.06).len()
                > 3 * lanes.len()
        };
        let distance = |lane: usize| {
            depths.values[lane] / self.shot.rays.directions[lane].normalize().dot(self.pose.forward)
        };
        lanes.len() > 8 && (is_even(&|lane| depths.values[lane]) || is_even(&distance))
    }
}

/// Points are exact where the rest are estimates, so an estimate has to do clearly better. Where it
/// only sees a little way into a mirror or a haze, the surface is still the thing to frame.
fn better(earlier: Ballot, later: Ballot) -> Ballot {
    let is_surface = earlier.tally.retraces() && !later.tally.retraces();
    let is_alike = discriminant(&earlier.source) == discriminant(&later.source);
    let margin = if later.source.is_solid() || is_alike { 0.05 } else { 0.15 };
    let is_elsewhere = !(0.7..3.0).contains(&(later.depth / earlier.depth));
    if later.tally.agreement() <= earlier.tally.agreement() + margin
        || is_surface && later.tally.agreement() < CONVINCING / 2.0
    {
        earlier
    } else if is_surface && !(is_elsewhere && later.tally.agreement() >= 0.5) {
        Ballot {
            tally: Tally {
                hits: earlier.tally.hits,
                retraced: earlier.tally.retraced,
                ..later.tally
            },
            ..earlier
        }
    } else {
        later
    }
}

fn are_alike(a: &PerLane<f32>, b: &PerLane<f32>) -> bool {
    LaneSet::of(|lane| a[lane] != b[lane] && !(0.97..1.03).contains(&(a[lane] / b[lane]))).len() < 3
}

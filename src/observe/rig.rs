//! Runs a pass with its ray moved at some sites, just as the rewritten shader would move it.

use super::hooks::{Hooks, Nudge, Rays};
use super::points::{self, Points, Sight, Track};
use super::sample::Sample;
use super::site::{Part, Site};
use super::studio::{Colours, Pass};
use crate::interpret::{Glimpse, LANES, Machine, PerLane, Read, StateOnly, Tap, TooLarge, Watcher};

/// A pass compiled with hooks at some sites.
pub struct Rig<'a> {
    pub pass: Pass<'a>,
    pub sites: Vec<Site>,
    /// Whether a sheared direction is given its old length back.
    pub keep_length: bool,
    /// How many of the sites, from the first, have their rays noted.
    pub recorded: usize,
    machine: Machine,
    /// By tap.
    sights: Vec<Sight>,
}

/// What one run showed.
pub struct Shot {
    pub colours: Colours,
    /// The rays as the shader made them.
    pub rays: Rays,
    /// The rays that were followed.
    pub followed: Rays,
    /// How far from a ray's origin the sites met others, such as those of its shadow rays.
    pub wander: PerLane<f32>,
    pub points: Points,
    /// The first reads of the shader's own passes, in order.
    pub reads: Vec<Read>,
}

impl Shot {
    /// Whether the shader steps along the rays that were followed.
    pub fn marches(&self) -> bool {
        self.points.tracks.iter().any(Track::is_march)
    }
}

struct Recorder<'a> {
    hooks: Hooks<'a>,
    aim: Aim,
    sights: &'a [Sight],
    points: Points,
    reads: Vec<Read>,
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Rays,
    Colours,
    Points,
    /// Of these channels.
    Reads([bool; 4]),
}

/// How many reads a shot keeps.
const MAX_READS: usize = 120;

impl<'a> Recorder<'a> {
    fn new(hooks: Hooks<'a>, aim: Aim, sights: &'a [Sight]) -> Self {
        Self { hooks, aim, sights, points: Points::default(), reads: Vec::new() }
    }
}

impl Watcher for Recorder<'_> {
    fn see(&mut self, mut glimpse: Glimpse) -> bool {
        let hooked = self.hooks.answer(&mut glimpse);
        let on_the_ray = match self.hooks.sites.get(glimpse.number()) {
            Some(site) => site.part == Part::Point,
            None => true,
        };
        let follow = on_the_ray
            && self.aim == Aim::Points
            && self.points.note(&glimpse, &self.hooks.latest, self.sights[glimpse.number()]);
        hooked || follow
    }

    fn read(&mut self, read: &Read) {
        let Aim::Reads(channels) = self.aim else { return };
        let repeats = self
            .reads
            .iter()
            .filter(|earlier| (earlier.expr, earlier.channel) == (read.expr, read.channel));
        if channels[usize::from(read.channel)]
            && self.reads.len() < MAX_READS
            && repeats.count() < MAX_READS / 6
        {
            self.reads.push(read.clone());
        }
    }

    fn satisfied(&self) -> bool {
        let rays = &self.hooks.first;
        let needs_origin = || self.hooks.sites.iter().any(|site| site.part == Part::Origin);
        self.aim == Aim::Rays
            && rays.lanes.len() > LANES / 2
            && (rays.lanes.without(rays.with_origin).is_empty() || !needs_origin())
    }
}

impl<'a> Rig<'a> {
    pub fn new(pass: Pass<'a>, sites: Vec<Site>) -> Result<Self, TooLarge> {
        let hooks = sites.iter().map(|site| site.place.clone());
        let travels = sites.iter().any(|site| site.part == Part::Travel);
        let taps: Vec<Tap> = hooks.chain(points::taps(pass.flow, travels)).collect();
        let sights = taps.iter().map(|tap| Sight::of(pass.flow, tap)).collect();
        Ok(Self {
            sights,
            pass,
            machine: pass.machine(&taps)?,
            recorded: sites.len(),
            sites,
            keep_length: true,
        })
    }

    /// Runs, and follows the points that lie on the rays.
    pub fn shoot(&mut self, sample: &Sample, nudge: Option<&Nudge>) -> Shot {
        self.record(sample, nudge, Aim::Points)
    }

    /// Runs for the colours alone.
    pub fn colours(&mut self, sample: &Sample, nudge: &Nudge) -> Colours {
        self.record(sample, Some(nudge), Aim::Colours).colours
    }

    /// Runs only as far as the rays.
    pub fn rays(&mut self, sample: &Sample, nudge: Option<&Nudge>) -> Rays {
        self.record(sample, nudge, Aim::Rays).rays
    }

    /// Runs as far as the rays, with black wherever pixels read these channels at places of their own.
    pub fn rays_without_pictures(&mut self, sample: &Sample, channels: [bool; 4]) -> Rays {
        let mut recorder =
            Recorder::new(Hooks::new(&self.sites, None, true), Aim::Rays, &self.sights);
        let pixels = self.pass.pixels(sample);
        self.pass.run_through(&mut self.machine, sample, |machine, uniforms, texels| {
            machine.run(uniforms, &pixels, &mut StateOnly { texels, channels }, &mut recorder)
        });
        recorder.hooks.first
    }

    /// Runs, and notes what is read from some channels.
    pub fn shoot_reads(
        &mut self,
        sample: &Sample,
        nudge: Option<&Nudge>,
        channels: [bool; 4],
    ) -> Shot {
        self.record(sample, nudge, Aim::Reads(channels))
    }

    fn record(&mut self, sample: &Sample, nudge: Option<&Nudge>, aim: Aim) -> Shot {
        let mut hooks = Hooks::new(&self.sites, nudge, self.keep_length);
        hooks.recorded = self.recorded;
        let mut recorder = Recorder::new(hooks, aim, &self.sights);
        let colours = self.pass.run(&mut self.machine, sample, &mut recorder);
        let Recorder { hooks, points, reads, .. } = recorder;
        Shot {
            colours,
            rays: hooks.first,
            followed: hooks.latest,
            wander: hooks.wander,
            points,
            reads,
        }
    }
}

//! What a pass reads: stand-in textures, and the texels that other passes and earlier frames drew.
//!
//! Texels are drawn on demand and remembered. When a moment's budget is spent, the rest come from
//! a coarse grid, so that chains of blurs stay affordable and the same read always gets the same
//! answer.

use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::channels::{CUBE_FACES, Read, Sampler, Texels, cube_direction};
use super::lanes::{LANES, PerLane, shared_value};
use super::machine::Machine;
use super::program::Program;
use super::uniforms::{FRAME_RATE, Uniforms};
use super::watcher::Unwatched;
use crate::front::ir::SamplerKind;
use crate::shader::{Filter, Shader, Source, StandIn, TabId, TabKind};

const CUBE_SIDE: u32 = 1024;

/// Steps per moment for texels that differ between lanes, and again for those that all lanes
/// share, which hold state and must be exact.
const BUDGET: u64 = 1_500_000;

/// What drawing a batch costs beyond its instructions, in steps.
const BATCH_STEPS: u64 = 400;

/// The side of the coarse grid.
const COARSE: u32 = 8;

/// A pass that has been asked this often for one texel holds a table, such as a mesh. The lanes
/// that would idle then draw the rest of a block.
const TABLE_READS: u32 = 16;
const BLOCK: [u32; 2] = [16, 4];

pub struct Stage {
    passes: Vec<Pass>,
    moments: Vec<Drawn>,
}

struct Pass {
    kind: TabKind,
    channels: [Binding; 4],
    program: Option<Program>,
    /// A pass may wait on its own last frame, so it can need several machines.
    idle: Vec<Machine>,
}

struct Binding {
    feed: Feed,
    kind: SamplerKind,
    nearest: bool,
    repeat: bool,
}

enum Feed {
    Nothing,
    /// With the texels generated so far.
    StandIn(StandIn, Vec<[u8; 4]>),
    Pass(TabId),
}

/// All that has been drawn on the way to one moment.
struct Drawn {
    last: Uniforms,
    texels: FxHashMap<(TabId, u32, [u32; 3]), Vec4>,
    /// On scattered reads, and on shared ones.
    spent: [u64; 2],
    /// By pass and frame: how many reads that all lanes shared have needed a new texel.
    lone_reads: FxHashMap<(TabId, u32), u32>,
}

/// The stage as one pass sees it in one frame.
pub struct Viewpoint<'a> {
    stage: &'a mut Stage,
    moment: usize,
    tab: TabId,
    frame: u32,
    /// Whether the frame is being drawn for the sake of a texel that all lanes share.
    for_state: bool,
}

impl Stage {
    /// `passes` has, for each tab, the kinds of its samplers, and its program if others may read it.
    pub fn new(shader: &Shader, passes: Vec<([SamplerKind; 4], Option<Program>)>) -> Self {
        let passes = shader.ids().zip(passes).map(|(tab, (kinds, program))| Pass {
            kind: shader[tab].kind,
            channels: std::array::from_fn(|channel| {
                Binding::new(shader, tab, channel, kinds[channel])
            }),
            program,
            idle: Vec::new(),
        });
        Self { passes: passes.collect(), moments: Vec::new() }
    }

    /// What `tab` reads in the frame that `uniforms` describe.
    pub fn seen_by(&mut self, tab: TabId, uniforms: &Uniforms) -> Viewpoint<'_> {
        let moment =
            self.moments.iter().position(|drawn| drawn.last == *uniforms).unwrap_or_else(|| {
                self.moments.push(Drawn {
                    last: *uniforms,
                    texels: FxHashMap::default(),
                    spent: [0; 2],
                    lone_reads: FxHashMap::default(),
                });
                self.moments.len() - 1
            });
        Viewpoint { stage: self, moment, tab, frame: uniforms.frame, for_state: false }
    }
}

impl Binding {
    fn new(shader: &Shader, tab: TabId, channel: usize, kind: SamplerKind) -> Self {
        let Some(bound) = &shader[tab].channels[channel] else {
            let source = match kind {
                SamplerKind::Flat => Source::Texture(String::new()),
                SamplerKind::Cube => Source::Cubemap(String::new()),
                SamplerKind::Volume => Source::Volume(String::new()),
            };
            return Self {
                feed: Feed::stand_in(&source, false),
                kind,
                nearest: false,
                repeat: kind != SamplerKind::Cube,
            };
        };
        let pass = |kind| shader.find(kind).map_or(Feed::Nothing, Feed::Pass);
        let feed = match &bound.source {
            Source::Buffer(index) => pass(TabKind::Buffer(*index)),
            Source::CubemapTab => pass(TabKind::Cubemap),
            source => Feed::stand_in(source, bound.flip),
        };
        Self {
            feed,
            kind,
            nearest: bound.filter == Filter::Nearest,
            repeat: bound.repeat && kind != SamplerKind::Cube,
        }
    }
}

impl Feed {
    fn stand_in(source: &Source, flip: bool) -> Self {
        StandIn::new(source, flip)
            .map_or(Self::Nothing, |stand_in| Self::StandIn(stand_in, Vec::new()))
    }
}

impl Texels for Viewpoint<'_> {
    fn size(&self, channel: u8) -> [u32; 3] {
        let binding = &self.stage.passes[self.tab.index()].channels[usize::from(channel)];
        let canvas = self.stage.moments[self.moment].last.resolution;
        match &binding.feed {
            Feed::Nothing => [1; 3],
            Feed::StandIn(stand_in, _) => stand_in.size,
            Feed::Pass(_) if binding.kind == SamplerKind::Cube => {
                [CUBE_SIDE, CUBE_SIDE, CUBE_FACES]
            }
            Feed::Pass(_) => [canvas.x as u32, canvas.y as u32, 1],
        }
    }

    fn read(&mut self, read: &Read) -> PerLane<Vec4> {
        let size = self.size(read.channel);
        let binding = &mut self.stage.passes[self.tab.index()].channels[usize::from(read.channel)];
        let sampler =
            Sampler { kind: binding.kind, size, nearest: binding.nearest, repeat: binding.repeat };
        match binding.feed {
            Feed::Nothing => [Vec4::ZERO; LANES],
            Feed::StandIn(ref stand_in, ref mut known) => {
                sample_stand_in(stand_in, known, &sampler, read)
            }
            Feed::Pass(source) => self.read_pass(source, &sampler, read),
        }
    }
}

fn sample_stand_in(
    stand_in: &StandIn,
    known: &mut Vec<[u8; 4]>,
    sampler: &Sampler,
    read: &Read,
) -> PerLane<Vec4> {
    let [width, height, layers] = stand_in.size;
    if known.is_empty() {
        *known = vec![[0; 4]; (width * height * layers) as usize];
    }
    let mut colours = [Vec4::ZERO; LANES];
    for lane in read.lanes.iter() {
        sampler.footprint(read, lane, |texel @ [x, y, z], weight| {
            let bytes = &mut known[((z * height + y) * width + x) as usize];
            if *bytes == [0; 4] {
                *bytes = stand_in.texel(texel);
            }
            colours[lane] += Vec4::from_array(bytes.map(f32::from)) * (weight / 255.0);
        });
    }
    colours
}

impl Viewpoint<'_> {
    fn read_pass(&mut self, source: TabId, sampler: &Sampler, read: &Read) -> PerLane<Vec4> {
        let mut colours = [Vec4::ZERO; LANES];
        let order = |tab: TabId| (self.stage.passes[tab.index()].kind.turn(), tab);
        let Some(frame) = self.frame.checked_sub((order(source) >= order(self.tab)).into()) else {
            return colours;
        };
        let mut wanted = Vec::new();
        for lane in read.lanes.iter() {
            sampler.footprint(read, lane, |texel, weight| wanted.push((lane, texel, weight)));
        }
        let key = |texel| (source, frame, texel);
        let drawn = &mut self.stage.moments[self.moment];
        let mut missing: Vec<_> = wanted
            .iter()
            .map(|want| want.1)
            .filter(|&t| !drawn.texels.contains_key(&key(t)))
            .collect();
        let is_lone = shared_value(&read.at, read.lanes).is_some();
        if is_lone && let Some(&texel) = missing.iter().min() {
            let reads = drawn.lone_reads.entry((source, frame)).or_default();
            *reads += 1;
            if *reads > TABLE_READS {
                missing.extend(block_round(texel, sampler.size));
            }
        }
        missing.sort_unstable();
        missing.dedup();
        let shared = self.for_state || is_lone;
        if drawn.spent[usize::from(shared)] < BUDGET {
            self.draw(source, frame, &missing, shared);
        }
        for (lane, texel, weight) in wanted {
            let exact = self.stage.moments[self.moment].texels.get(&key(texel)).copied();
            let colour = exact.unwrap_or_else(|| self.coarse(source, frame, texel, sampler.size));
            // Packed data may look like NaN, and must come through unchanged.
            colours[lane] = if weight == 1.0 { colour } else { colours[lane] + colour * weight };
        }
        colours
    }

    fn coarse(
        &mut self,
        source: TabId,
        frame: u32,
        [x, y, face]: [u32; 3],
        [width, height, _]: [u32; 3],
    ) -> Vec4 {
        let centre = |column: u32, row: u32| {
            [(2 * column + 1) * width / (2 * COARSE), (2 * row + 1) * height / (2 * COARSE), face]
        };
        let key = (source, frame, centre(x * COARSE / width, y * COARSE / height));
        if !self.stage.moments[self.moment].texels.contains_key(&key) {
            let grid: Vec<_> =
                (0..COARSE * COARSE).map(|cell| centre(cell % COARSE, cell / COARSE)).collect();
            self.draw(source, frame, &grid, false);
        }
        self.stage.moments[self.moment].texels[&key]
    }

    fn draw(&mut self, tab: TabId, frame: u32, texels: &[[u32; 3]], for_state: bool) {
        let last = self.stage.moments[self.moment].last;
        let mut uniforms =
            Uniforms { frame, time: last.time - (last.frame - frame) as f32 / FRAME_RATE, ..last };
        for batch in texels.chunks(LANES) {
            let lanes: PerLane<[u32; 3]> = std::array::from_fn(|lane| batch[lane % batch.len()]);
            let pass = &mut self.stage.passes[tab.index()];
            let mut colours = [Vec4::ZERO; LANES];
            if let Some(mut machine) =
                pass.idle.pop().or_else(|| pass.program.clone().map(Machine::new))
            {
                if pass.kind == TabKind::Cubemap {
                    uniforms.resolution = Vec2::splat(CUBE_SIDE as f32);
                    machine.set_directions(
                        &lanes.map(|texel| -> Vec3 { cube_direction(texel, CUBE_SIDE) }),
                    );
                }
                let pixels = lanes.map(|[x, y, _]| Vec2::new(x as f32, y as f32) + 0.5);
                let mut viewpoint =
                    Viewpoint { stage: self.stage, moment: self.moment, tab, frame, for_state };
                let outcome = machine.run(&uniforms, &pixels, &mut viewpoint, &mut Unwatched);
                self.stage.moments[self.moment].spent[usize::from(for_state)] +=
                    outcome.steps + BATCH_STEPS;
                self.stage.passes[tab.index()].idle.push(machine);
                colours = outcome.colours;
            }
            for (&texel, colour) in batch.iter().zip(colours) {
                self.stage.moments[self.moment].texels.entry((tab, frame, texel)).or_insert(colour);
            }
        }
    }
}

fn block_round([x, y, face]: [u32; 3], size: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    let span = move |at: u32, axis: usize| {
        let start = at - at % BLOCK[axis];
        start..size[axis].min(start + BLOCK[axis])
    };
    span(y, 1).flat_map(move |y| span(x, 0).map(move |x| [x, y, face]))
}

impl TabKind {
    /// Buffers run first, then the cubemap, then the picture.
    fn turn(self) -> u8 {
        match self {
            Self::Buffer(_) => 0,
            Self::Cubemap => 1,
            _ => 2,
        }
    }
}

//! Tells what a channel holds from how it is read.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::front::ir::{ExprId, ExprKind, Input, SamplerKind, Storage, Type};
use crate::interpret::{PerLane, Read, Texels, TooLarge, Unwatched, shared_value};
use crate::observe::{Colours, Pass, Sample, Studio};
use crate::shader::{Shader, Source, Span};

/// The keyboard's texture has a column for each key code, and three rows.
const KEYBOARD: Vec2 = Vec2::new(256.0, 3.0);

/// State that pixels read at places of their own lies in this many rows at the bottom.
const STATE_ROWS: f32 = 16.0;

/// What a channel of the Image tab seems to hold, where that is no ordinary picture.
#[derive(Clone, PartialEq)]
pub enum Holding {
    /// The keyboard or a sound.
    Signal(Source),
    /// Numbers that a buffer keeps for the whole picture, such as the camera's place.
    State(Span),
    /// A picture that each pixel reads at its own place.
    Screen(Span),
}

/// By channel. A shader with buffers has to say what each holds, so nothing is guessed there.
pub fn guess_channels(
    shader: &Shader,
    studio: &Studio,
    samples: &[Sample],
) -> Result<Vec<(u8, Holding)>, TooLarge> {
    let pass = studio.image();
    let mut unbound = flat_channels(pass);
    unbound.retain(|&channel| shader[pass.tab].channels[usize::from(channel)].is_none());
    if unbound.is_empty() || studio.has_buffers() {
        return Ok(Vec::new());
    }
    let mut machine = pass.machine(&[])?;
    let mut run = |sample: &Sample, scale, reddened| {
        let mut uses = Vec::new();
        let colours = pass.run_through(&mut machine, sample, |machine, uniforms, texels| {
            let mut reader = Reader { texels, scale, reddened, uses: &mut uses };
            machine.run(uniforms, &sample.pixels, &mut reader, &mut Unwatched)
        });
        Reading { colours, uses }
    };
    // A buffer has no size of its own, so its state is addressed in texels, however many there are.
    let larger = samples[1].on_canvas(2.0 * samples[1].uniforms.resolution);
    let (now, later) = (run(&samples[0], 1, None), run(&larger, 2, None));
    let span = |one: &Use| pass.flow.span(pass.flow[one.first.expr].tokens);
    let guess = |channel: u8| {
        let uses = || now.uses.iter().chain(&later.uses).filter(|one| one.first.channel == channel);
        let state = now.uses.iter().find(|one| {
            one.first.channel == channel && later.uses.iter().any(|again| one.loads_state(again))
        });
        let in_rows = uses().next().is_some() && uses().all(|one| one.keeps_to_a_row);
        // The keyboard and sounds have nothing but red.
        let needs_colour = (state.is_some() || in_rows)
            && run(&samples[0], 1, Some(channel)).colours.values != now.colours.values;
        let holding = match state {
            Some(state) if needs_colour => Holding::State(span(state)),
            _ if needs_colour || !in_rows => {
                Holding::Screen(span(now.uses.iter().find(|one| one.shows(channel, &samples[0]))?))
            }
            _ if uses().all(|one| one.reads_keys) => Holding::Signal(Source::Keyboard),
            _ => Holding::Signal(Source::Audio),
        };
        Some((channel, holding))
    };
    Ok(unbound.into_iter().filter_map(guess).collect())
}

/// The channels that a pass names, and reads as `sampler2D`.
fn flat_channels(pass: Pass) -> Vec<u8> {
    let flow = pass.flow;
    let mut channels = Vec::from_iter(flow.expr_ids().filter_map(|expr| {
        let ExprKind::Variable(variable) = flow[expr].kind else { return None };
        let Storage::Input(Input::Channel(channel)) = flow[variable].storage else { return None };
        (flow[variable].ty == Type::Sampler(SamplerKind::Flat)).then_some(channel)
    }));
    channels.sort_unstable();
    channels.dedup();
    channels
}

struct Reading {
    colours: Colours,
    uses: Vec<Use>,
}

/// All the reads of one channel by one expression.
struct Use {
    first: Read,
    /// Where all pixels read at first, if they agree, in texels of a canvas that is not scaled.
    start: Option<Vec3>,
    is_like_state: bool,
    keeps_to_a_row: bool,
    reads_keys: bool,
}

impl Use {
    fn new(first: &Read, scale: u32) -> Self {
        let scale = if first.in_texels { 1.0 } else { scale as f32 };
        let start = shared_value(&first.at, first.lanes)
            .filter(|_| first.lanes.len() > 8)
            .map(|at| at * scale);
        let first = first.clone();
        Self { first, start, is_like_state: true, keeps_to_a_row: true, reads_keys: true }
    }

    fn note(&mut self, read: &Read, height: u32) {
        let rows = || read.lanes.iter().map(|lane| read.at[lane].y);
        let (shared, texels) =
            (shared_value(&read.at, read.lanes), if read.in_texels { 1 } else { height });
        self.is_like_state &= shared.is_some()
            || rows().all(|row| (0.0..STATE_ROWS).contains(&(row * texels as f32)));
        self.keeps_to_a_row &= rows().all(|row| Some(row) == rows().next());
        self.reads_keys &= shared.is_some_and(|at| is_key(at.xy(), read.in_texels));
    }

    /// Whether all pixels start at one texel, and do so again at another moment and size.
    fn loads_state(&self, again: &Self) -> bool {
        let is_address = |at: Vec3| self.first.in_texels || at != Vec3::ZERO && at.is_finite();
        self.is_like_state
            && self.start.is_some_and(is_address)
            && (self.id(), self.start) == (again.id(), again.start)
    }

    fn id(&self) -> (ExprId, u8) {
        (self.first.expr, self.first.channel)
    }

    /// Whether it lays a channel over the screen once, as a buffer is shown.
    fn shows(&self, channel: u8, sample: &Sample) -> bool {
        self.first.channel == channel
            && self.first.scale_on_screen(sample).is_some_and(|scale| (0.2..3.0).contains(&scale))
    }
}

/// Whether a place is that of a key that shaders listen to. A sound has only two rows.
fn is_key(at: Vec2, in_texels: bool) -> bool {
    let texel = if in_texels { at + 0.5 } else { at * KEYBOARD };
    let is_usual = matches!(texel.x as u32, 13 | 16 | 32..=40 | 48..=57 | 65..=90);
    in_texels && at.y == 2.0 || is_usual && (texel.x.fract() - 0.5).abs() < 0.01
}

/// Passes reads on, and notes them.
struct Reader<'a> {
    texels: &'a mut dyn Texels,
    /// How many times its size each channel claims to have.
    scale: u32,
    /// The channel of which only red is let through.
    reddened: Option<u8>,
    uses: &'a mut Vec<Use>,
}

impl Texels for Reader<'_> {
    fn size(&self, channel: u8) -> [u32; 3] {
        self.texels.size(channel).map(|side| side * self.scale)
    }

    fn read(&mut self, read: &Read) -> PerLane<Vec4> {
        let known = self.uses.iter().position(|one| one.id() == (read.expr, read.channel));
        let index = known.unwrap_or_else(|| {
            self.uses.push(Use::new(read, self.scale));
            self.uses.len() - 1
        });
        let [_, height, _] = self.size(read.channel);
        self.uses[index].note(read, height);
        let mask = if self.reddened == Some(read.channel) { Vec4::X } else { Vec4::ONE };
        self.texels.read(read).map(|colour| colour * mask)
    }
}

//! A whole shader, compiled and ready to be run pass by pass.

use std::cell::{Cell, RefCell};

use glam::{Vec2, Vec4};

use super::pane::Pane;
use super::sample::Sample;
use crate::diagnostic::{Code, Diagnostic};
use crate::flow::Flow;
use crate::front::ir::{FunctionId, SamplerKind};
use crate::front::token::Switches;
use crate::interpret::{
    self, LaneSet, LoopLimits, Machine, PerLane, Stage, Tap, Texels, TooLarge, Uniforms, Watcher,
};
use crate::shader::{Shader, TabId, TabKind};

/// A shader with buffers is watched in this frame, when they have had time to fill.
const SETTLED_FRAME: u32 = 2;

pub struct Studio {
    /// By tab; Common has none.
    passes: Vec<Option<Compiled>>,
    stage: RefCell<Stage>,
    has_buffers: bool,
    steps: Cell<u64>,
}

struct Compiled {
    flow: Flow,
    entry: FunctionId,
    kind: TabKind,
    limits: RefCell<LoopLimits>,
    frame: Cell<u32>,
    pane: Cell<Pane>,
    shown: Cell<Vec2>,
}

/// One pass of a [`Studio`].
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub tab: TabId,
    pub kind: TabKind,
    pub flow: &'a Flow,
    pub entry: FunctionId,
    pub studio: &'a Studio,
    limits: &'a RefCell<LoopLimits>,
    /// The frame in which it is watched, if the shader has buffers.
    frame: &'a Cell<u32>,
    /// The part of the screen that samples fall in.
    pane: &'a Cell<Pane>,
    /// The share of its canvas, from the corner, that fills the screen.
    pub shown: &'a Cell<Vec2>,
}

/// What a run drew, squeezed so that differences are about those that a person sees.
#[derive(Clone)]
pub struct Colours {
    pub values: PerLane<Vec4>,
    pub steps: u64,
}

impl Studio {
    pub fn new(shader: &Shader, switches: &Switches) -> Result<Self, Diagnostic> {
        let compile = |tab| Compiled::new(shader, tab, switches);
        let passes = shader.ids().map(compile).collect::<Result<Vec<_>, _>>()?;
        let on_stage = passes.iter().map(|pass| {
            pass.as_ref().map_or(Ok(([SamplerKind::Flat; 4], None)), Compiled::on_stage)
        });
        let stage = Stage::new(shader, on_stage.collect::<Result<_, _>>()?);
        let has_buffers =
            shader.tabs.iter().any(|tab| matches!(tab.kind, TabKind::Buffer(_) | TabKind::Cubemap));
        Ok(Self { passes, stage: RefCell::new(stage), has_buffers, steps: Cell::new(0) })
    }

    pub fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        (0..).zip(&self.passes).filter_map(|(index, pass)| {
            let &Compiled { ref flow, entry, kind, ref limits, ref frame, ref pane, ref shown } =
                pass.as_ref()?;
            Some(Pass {
                tab: TabId(index),
                kind,
                flow,
                entry,
                studio: self,
                limits,
                frame,
                pane,
                shown,
            })
        })
    }

    pub fn pass(&self, tab: TabId) -> Pass<'_> {
        self.passes().find(|pass| pass.tab == tab).expect("every tab but Common is a pass")
    }

    pub fn image(&self) -> Pass<'_> {
        self.passes().find(|pass| pass.kind == TabKind::Image).expect("a shader has an Image tab")
    }

    pub fn has_buffers(&self) -> bool {
        self.has_buffers
    }

    /// How many steps all experiments so far have taken.
    pub fn steps(&self) -> u64 {
        self.steps.get()
    }
}

impl Compiled {
    fn new(shader: &Shader, tab: TabId, switches: &Switches) -> Result<Option<Self>, Diagnostic> {
        let kind = shader[tab].kind;
        if kind == TabKind::Common {
            return Ok(None);
        }
        let flow = Flow::new(crate::front::compile(shader, tab, switches)?);
        let entry = flow.entry_point(kind).ok_or_else(|| {
            Diagnostic::error(
                Code::NoEntryPoint,
                format!("the {kind} tab does not define `{}`", kind.entry_name()),
            )
            .help("paste the whole shader; Quiltify starts from `mainImage`, `mainVR` or `main`")
        })?;
        Ok(Some(Self {
            flow,
            entry,
            kind,
            limits: RefCell::default(),
            frame: Cell::new(SETTLED_FRAME),
            pane: Cell::new(Pane::WHOLE),
            shown: Cell::new(Vec2::ONE),
        }))
    }

    fn on_stage(&self) -> Result<([SamplerKind; 4], Option<interpret::Program>), Diagnostic> {
        let is_read = matches!(self.kind, TabKind::Buffer(_) | TabKind::Cubemap);
        let program =
            is_read.then(|| interpret::compile(&self.flow, self.entry, &[], &[])).transpose()?;
        Ok((self.flow.channel_kinds(), program))
    }
}

impl From<TooLarge> for Diagnostic {
    fn from(_: TooLarge) -> Self {
        Self::error(Code::LimitExceeded, "this shader's variables are too large to run")
            .help("make its largest arrays smaller")
    }
}

impl Pass<'_> {
    pub fn machine(&self, taps: &[Tap]) -> Result<Machine, TooLarge> {
        interpret::compile(self.flow, self.entry, taps, &[]).map(Machine::new)
    }

    pub fn run(
        &self,
        machine: &mut Machine,
        sample: &Sample,
        watcher: &mut dyn Watcher,
    ) -> Colours {
        self.run_through(machine, sample, |machine, uniforms, texels| {
            machine.run(uniforms, &self.pixels(sample), texels, watcher)
        })
    }

    /// Lets `run` drive a machine with this pass's loop limits, uniforms and channels.
    pub fn run_through(
        &self,
        machine: &mut Machine,
        sample: &Sample,
        run: impl FnOnce(&mut Machine, &Uniforms, &mut dyn Texels) -> interpret::Outcome,
    ) -> Colours {
        let frame = if self.studio.has_buffers { self.frame.get() } else { sample.uniforms.frame };
        let uniforms = Uniforms { frame, ..sample.uniforms };
        machine.limits = self.limits.borrow().clone();
        let outcome = run(
            machine,
            &uniforms,
            &mut self.studio.stage.borrow_mut().seen_by(self.tab, &uniforms),
        );
        self.studio.steps.set(self.studio.steps.get() + outcome.steps);
        Colours { values: outcome.colours.map(|colour| self.as_seen(colour)), steps: outcome.steps }
    }

    /// Tries an experiment in the first frame, and goes on watching that frame if it succeeds.
    pub fn in_first_frame<T>(&self, experiment: impl FnOnce() -> Option<T>) -> Option<T> {
        let before = self.frame.replace(0);
        experiment().or_else(|| {
            self.frame.set(before);
            None
        })
    }

    pub fn pane(&self) -> Pane {
        self.pane.get()
    }

    /// From now on, experiments take this pane for the whole screen.
    pub fn watch(&self, pane: Pane) {
        self.pane.set(pane);
    }

    /// The same for one experiment.
    pub fn within<T>(&self, pane: Pane, experiment: impl FnOnce() -> T) -> T {
        let before = self.pane.replace(pane);
        let outcome = experiment();
        self.pane.set(before);
        outcome
    }

    /// Where a sample's pixels lie on the canvas.
    pub fn pixels(&self, sample: &Sample) -> PerLane<Vec2> {
        match self.shown.get() {
            Vec2::ONE => {
                sample.pixels.map(|pixel| self.pane().locate(pixel, sample.uniforms.resolution))
            }
            shown => sample.pixels.map(|pixel| (pixel * shown).floor() + 0.5),
        }
    }

    /// Settles this pass's loop limits by the run that `machine` has just made.
    pub fn settle_limits(&self, machine: &mut Machine, steps: u64) {
        machine.settle_limits(steps);
        self.limits.replace(machine.limits.clone());
    }

    fn as_seen(&self, colour: Vec4) -> Vec4 {
        let colour = Vec4::select(colour.is_nan_mask(), Vec4::ZERO, colour);
        if self.kind == TabKind::Image {
            return colour.clamp(Vec4::ZERO, Vec4::ONE).with_w(0.0);
        }
        // Buffers hold linear light of any size, and often a depth or a count in alpha.
        let colour = colour.clamp(Vec4::splat(-1e9), Vec4::splat(1e9));
        colour.map(|value| (value.abs() / (1.0 + value.abs())).sqrt().copysign(value))
    }
}

impl Colours {
    /// How different two runs look, lane by lane.
    pub fn change(&self, other: &Self) -> PerLane<f32> {
        std::array::from_fn(|lane| self.values[lane].distance(other.values[lane]))
    }

    /// The same, summed so that no lane counts for much.
    pub fn total_change(&self, other: &Self, lanes: LaneSet) -> f32 {
        let change = self.change(other);
        lanes.iter().map(|lane| change[lane].min(0.25)).sum()
    }
}

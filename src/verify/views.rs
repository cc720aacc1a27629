//! Runs an edited pass as a quilt of three 16:9 views, and compares them with the original.

use glam::{Vec2, Vec3};

use super::Fault;
use super::tile::Tiled;
use crate::camera::Camera;
use crate::flow::{Flow, Path};
use crate::framing::Probes;
use crate::front::ir::StmtKind;
use crate::interpret::{
    self, Glimpse, LANES, LaneSet, Machine, Setting, Tap, TooLarge, Uniforms, Watcher,
};
use crate::observe::{Colours, Nudge, Pane, Pass, Pose, Sample, WIDESCREEN};
use crate::rewrite::Plan;
use crate::shader::Filter;

const VIEWS: u32 = 3;

/// Colours nearer than this are the same.
const SAME: f32 = 0.02;

/// What the harness works out about the camera, in the order of [`Axes::seen`].
const AXES: [&str; 3] = ["quiltEye", "quiltForward", "quiltRight"];

impl From<TooLarge> for Fault {
    fn from(_: TooLarge) -> Self {
        Self::Invalid("it is too large".into())
    }
}

/// Returns how far the side view is from the prediction, as a share of what the move changes.
pub fn check(plan: &Plan, edited: &Flow, pass: Pass, camera: &Camera) -> Result<f32, Fault> {
    let evidence = camera.evidence();
    let sample = &evidence.sample;
    // A focus in front of the scene makes all of it move, but a small subject must stay in sight.
    let nearness = if evidence.closer.is_some() { 0.7 } else { 0.4 };
    let (focus, spread) = (nearness * evidence.depth, evidence.pose.slope_for(0.06));
    let mut quilt = EditedPass::new(plan, edited, pass, focus, spread)?;
    let rigging = camera.passes.iter().find(|rigging| rigging.tab == pass.tab);
    if plan.frame.framing.fixed.is_some() {
        return if pass.tab == camera.tab {
            quilt.check_fixed(sample).map(|()| 0.0)
        } else {
            Ok(0.0)
        };
    }
    let original = match pass.tab == camera.tab && pass.pane() == Pane::WHOLE {
        true => evidence.shot.colours.clone(),
        false => pass.run(&mut pass.machine(&[])?, sample, &mut interpret::Unwatched),
    };
    let middle = quilt.draw(sample, 1)?;
    // The interpreter has no coarse levels to compare.
    let has_levels = plan.shader[pass.tab]
        .channels
        .iter()
        .flatten()
        .any(|channel| channel.filter == Filter::Mipmap)
        && plan.has_buffers();
    let change = middle.change(&original);
    let allowed = if plan.has_buffers() { LANES / 4 } else { 1 };
    if !has_levels && LaneSet::of(|lane| change[lane] > SAME).len() > allowed {
        return Err(Fault::ChangedPicture);
    }
    let Some(rigging) = rigging else { return Ok(0.0) };
    let mut rig = camera.rig(pass.studio, rigging)?;
    let own_pose = Pose::fit(&sample.places(), &rig.rays(sample, None));
    let (sample, middle) = match &evidence.closer {
        Some(closer) => (closer, quilt.draw(closer, 1)?),
        None => (sample, middle),
    };
    let side = quilt.draw(sample, 2)?;
    let [eye, forward, right] = quilt.axes.seen;
    // A pinhole moves alike wherever the harness thinks that it is.
    let is_pinhole = matches!(plan.frame.lens.probes, Probes::Pair { pinhole: true, .. });
    let pose = Pose {
        eye: own_pose.filter(|_| is_pinhole).map_or(eye, |own| own.eye),
        forward,
        right,
        ..evidence.pose
    };
    let predicted = rig.colours(sample, &Nudge::new(&pose, spread, |_| spread * focus));
    let (error, effect) = (
        side.total_change(&predicted, LaneSet::ALL),
        predicted.total_change(&middle, LaneSet::ALL),
    );
    let is_chaotic = evidence.noisy || has_levels;
    let agrees = error <= 0.5 * effect + SAME
        || is_chaotic && side.total_change(&middle, LaneSet::ALL) > 0.3 * effect;
    if agrees && own_pose.is_none_or(|own| own.right.dot(right) > 0.9) {
        Ok(error / (effect + 2.0 * SAME))
    } else {
        Err(Fault::WrongSideView)
    }
}

struct EditedPass<'a> {
    plan: &'a Plan<'a>,
    pass: Pass<'a>,
    machine: Machine,
    /// How many loops the prelude has.
    loops_before: usize,
    axes: Axes,
}

#[derive(Default)]
struct Axes {
    seen: [Vec3; 3],
}

impl Watcher for Axes {
    fn see(&mut self, glimpse: Glimpse) -> bool {
        self.seen[glimpse.number()] = glimpse.vector(0, glimpse.lanes().iter().next().unwrap_or(0));
        false
    }
}

impl<'a> EditedPass<'a> {
    /// Compiles the text as written, but for the values of its settings.
    fn new(
        plan: &'a Plan,
        edited: &Flow,
        pass: Pass<'a>,
        focus: f32,
        spread: f32,
    ) -> Result<Self, Fault> {
        let entry = edited
            .entry_point(pass.kind)
            .ok_or_else(|| Fault::Invalid("it has no entry point".into()))?;
        let global = |name: &str| edited.global(&plan.names.spell(name));
        let floats =
            |values: &[f32]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
        let mut values = vec![("QUILT_GRID", vec![VIEWS, 1])];
        if plan.frame.framing.fixed.is_none() {
            let keys = plan.frame.track.as_ref().map_or(0, |track| track.keys.len());
            values.extend([
                ("QUILT_ASPECT", floats(&[WIDESCREEN])),
                ("QUILT_ZOOM", floats(&[1.0])),
                ("QUILT_PAN", floats(&[0.0; 2])),
                ("QUILT_DEPTH", floats(&[1.0])),
                ("QUILT_FOCUS", floats(&[focus])),
                ("QUILT_SPREAD", floats(&[spread])),
                ("QUILT_MAX_SPREAD", floats(&[spread])),
                ("QUILT_TRACK", floats(&vec![1.0; 2 * keys])),
            ]);
        }
        let settings: Vec<Setting> =
            values.into_iter().filter_map(|(name, bits)| Some((global(name)?, bits))).collect();
        let last = edited[edited[entry].body].kind.statements().last().copied();
        let taps: Vec<Tap> = AXES
            .iter()
            .filter_map(|name| Some(Tap::Before(last?, Path::whole(global(name)?))))
            .collect();
        let is_ours = |statement| {
            edited.function_holding(statement).is_some_and(|f| {
                f != entry
                    && edited[f].name.starts_with(&plan.names.spell("quilt"))
                    && edited[f].name != plan.names.spell("quiltScene")
            })
        };
        let loops_before = edited
            .statement_ids()
            .filter(|&id| matches!(edited[id].kind, StmtKind::Loop { .. }) && is_ours(id))
            .count();
        let machine = Machine::new(interpret::compile(edited, entry, &taps, &settings)?);
        Ok(Self { plan, pass, machine, loops_before, axes: Axes::default() })
    }

    fn draw(&mut self, sample: &Sample, view: u32) -> Result<Colours, Fault> {
        let (wiring, mut leaked) = (self.plan.wiring, false);
        let buffers = wiring
            .sources(self.pass.tab)
            .map(|source| source.map(|source| !wiring.untiled.contains(&source)));
        let own_view = if wiring.untiled.contains(&self.pass.tab) { 0 } else { view };
        let pixels = (self.pass.pixels(sample))
            .map(|pixel| pixel + Vec2::X * sample.uniforms.resolution.x * own_view as f32);
        let colours =
            self.pass.run_through(&mut self.machine, sample, |machine, uniforms, original| {
                let uniforms = Uniforms {
                    resolution: uniforms.resolution * Vec2::new(VIEWS as f32, 1.0),
                    ..*uniforms
                };
                let mut texels =
                    Tiled { original, buffers, views: VIEWS, view: own_view, leaked: false };
                machine.limits = machine.limits.after(self.loops_before);
                let outcome = machine.run(&uniforms, &pixels, &mut texels, &mut self.axes);
                leaked = texels.leaked;
                outcome
            });
        if leaked { Err(Fault::Leak) } else { Ok(colours) }
    }

    /// The fixed camera draws another picture than the original, so it can only be asked to show
    /// something, and something else from the side.
    fn check_fixed(&mut self, sample: &Sample) -> Result<(), Fault> {
        for sample in sample.grids(0..4) {
            let (middle, side) = (self.draw(&sample, 1)?, self.draw(&sample, 2)?);
            let has_detail =
                middle.values.iter().any(|colour| colour.distance(middle.values[0]) > SAME);
            if has_detail && side.total_change(&middle, LaneSet::ALL) > SAME {
                return Ok(());
            }
        }
        Err(Fault::NothingInView)
    }
}

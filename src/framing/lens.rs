//! How the shader's own camera answers to the shape of its canvas, and where to ask it for rays.
//!
//! Some shaders widen their view with the canvas, some heighten it, and some assume 16:9. The
//! harness needs to know which, to give every display the proportions of the original.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::probes;
use crate::camera::Evidence;
use crate::interpret::LaneSet;
use crate::observe::{Affine, Colours, Nudge, Pane, Part, Pose, Rays, Rig, Sample, WIDESCREEN};

#[derive(Clone, Debug)]
pub struct Lens {
    /// The view's width and height grow with the canvas's aspect to these powers, above 1.
    pub wide_powers: Vec2,
    /// The same below 1.
    pub tall_powers: Vec2,
    /// How far the middle pixel's ray strays, in 16:9 half views, for each unit of aspect in x
    /// and of its reciprocal in y.
    pub drift: Vec2,
    /// The view's height over its width at 16:9; negative where up is not `cross(right, forward)`.
    pub height: f32,
    /// Whether the camera turns with the canvas's shape, as when it is aimed by the mouse's place.
    swings: bool,
    /// Whether black bars grow on a taller canvas, as they do to keep a cinema's shape.
    grows_bars: bool,
    pub probes: Probes,
    /// The columns and rows of a screen that is mirrored or tiled.
    pub panes: Option<UVec2>,
}

#[derive(Clone, Debug)]
pub enum Probes {
    /// The harness runs the camera at two pixels, this far to either side of `middle`.
    Pair {
        middle: Vec2,
        reach: f32,
        /// Whether it needs the middle pixel too, as the camera is not symmetric about it.
        off_axis: bool,
        /// Whether all rays start from one point, so that the probes need not reach the origin.
        pinhole: bool,
        /// Whether pixels take turns or are masked, so that a probe may have to try its neighbours.
        patchy: bool,
    },
    /// There is no ray to record, and the camera stands still like this.
    Still(Pose),
}

impl Lens {
    pub fn measure(rig: &mut Rig, evidence: &Evidence) -> Self {
        let (pose, sample, focus) = (&evidence.pose, &evidence.sample, evidence.depth);
        let (middle, reach, patchy) = probes::place(rig, sample);
        let places = sample.places();
        let near_middle = sample.at(|lane| middle + 0.7 * reach * places[lane]);
        let (mut leans, mut first, mut swings) = (false, None, false);
        let mut screen = |sample: &Sample| {
            let rays = rig.rays(sample, None);
            let own = Pose::fit(&sample.places(), &rays);
            leans |= own.is_some_and(|own| own.middle.dot(own.right).abs() > 0.04);
            first = first.or(own);
            let swung =
                own.zip(first).is_some_and(|(own, first)| own.right.dot(first.right) < 0.99);
            swings |= swung;
            on_focal_plane(sample, &rays, own.as_ref().filter(|_| swung).unwrap_or(pose), focus)
        };
        let [wide, square, tall] = [
            screen(&near_middle),
            screen(&near_middle.with_aspect(1.0)),
            screen(&near_middle.with_aspect(0.5)),
        ];
        let powers = |from: Option<(Vec2, Vec2)>, to: Option<(Vec2, Vec2)>, aspects: f32| {
            let measured = from
                .zip(to)
                .map(|(from, to)| (to.0 / from.0).map(|ratio| ratio.ln() / aspects.ln()));
            measured
                .filter(|powers| powers.is_finite())
                .map_or(Vec2::X, |powers| powers.map(|power| snap(power, 0.2)))
        };
        let panes = Some(rig.pass.pane()).filter(|&pane| pane != Pane::WHOLE).map(|pane| pane.grid);
        // A mirror's half strays with the canvas, but the camera's own middle does not.
        let strayed = wide
            .zip(square)
            .filter(|_| panes.is_none())
            .map_or(Vec2::ZERO, |(wide, square)| (square.1 - wide.1) / wide.0);
        let size = pose.half_size_at(focus);
        let probes = if rig.sites.iter().any(|site| site.part == Part::Point) {
            Probes::Still(*pose)
        } else {
            let rays = &evidence.shot.rays;
            let is_at_eye = |lane: usize| {
                rays.origins[lane] == rays.origins[rays.with_origin.iter().next().unwrap_or(0)]
            };
            Probes::Pair {
                middle,
                reach,
                off_axis: leans || middle.x != 0.0 || panes.is_some(),
                pinhole: rays.with_origin.iter().all(is_at_eye),
                patchy,
            }
        };
        Self {
            wide_powers: powers(wide, square, 1.0 / WIDESCREEN),
            tall_powers: powers(square, tall, 0.5),
            drift: strayed.map(|strayed| if strayed.abs() < 0.03 { 0.0 } else { strayed })
                / Vec2::new(1.0 - WIDESCREEN, 1.0 - 1.0 / WIDESCREEN),
            height: size.y / size.x * pose.up.dot(pose.right.cross(pose.forward)).signum(),
            swings,
            grows_bars: grows_bars(rig, evidence),
            probes,
            panes,
        }
    }

    /// Whether the view merely widens or heightens with the canvas. Any other camera is safer on
    /// the 16:9 canvas that it was written for.
    pub fn is_regular(&self) -> bool {
        !self.swings
            && !self.grows_bars
            && self.drift == Vec2::ZERO
            && [self.wide_powers, self.tall_powers].iter().all(|powers| powers.round() == *powers)
    }
}

/// Whether rows at the top and the bottom that have a picture lose it on a tall canvas.
fn grows_bars(rig: &mut Rig, evidence: &Evidence) -> bool {
    let lit = |colours: &Colours| {
        LaneSet::of(|lane| matches!(lane / 8, 1 | 6) && colours.values[lane] != Vec4::ZERO).len()
    };
    let still = Nudge::new(&evidence.pose, 0.0, |_| 0.0);
    !rig.pass.studio.has_buffers()
        && lit(&evidence.shot.colours) >= 12
        && lit(&rig.colours(&evidence.sample.with_aspect(0.75), &still)) == 0
}

/// The half size and the middle of the screen that rays draw on the focal plane of `pose`.
fn on_focal_plane(sample: &Sample, rays: &Rays, pose: &Pose, focus: f32) -> Option<(Vec2, Vec2)> {
    let hit = |lane: usize| {
        let (origin, direction) = (rays.origins[lane] - pose.eye, rays.directions[lane]);
        let point =
            origin + direction * (focus - origin.dot(pose.forward)) / direction.dot(pose.forward);
        Vec3::new(point.dot(pose.right), point.dot(pose.up), 0.0)
    };
    // The fit wants places that fill the screen.
    let places = sample.places();
    let reach = rays.lanes.iter().map(|lane| places[lane].abs().max_element()).fold(1e-3, f32::max);
    let matrix = Affine::fit(&places.map(|place| place / reach), rays.lanes, hit)?.matrix;
    Some((Vec2::new(matrix.x_axis.x, matrix.y_axis.y) / reach, matrix.z_axis.truncate()))
}

/// Rounds a value that is whole but for noise.
fn snap(value: f32, slack: f32) -> f32 {
    if (value - value.round()).abs() < slack { value.round() + 0.0 } else { value }
}

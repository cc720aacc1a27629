//! Focus, depth, zoom and pan.

use quiltify::display::{Device, Layout};
use quiltify::render::Picture;
use quiltify::report::Framing;
use quiltify::{Clip, Options, Shader};

use crate::views::*;

fn ball(old: &str, new: &str) -> Shader {
    edited(&fixture("framing/ball.glsl"), old, new)
}

fn framing(shader: &Shader, options: &Options) -> Framing {
    converted(shader, options).report.framing
}

/// The white ball's left, right, bottom and top, as shares of the view.
fn bounds(view: &Picture) -> [f32; 4] {
    let pixels = lit(view, 0, 0.5);
    let along = |axis: usize| pixels.iter().map(move |pixel| pixel[axis]);
    let share = |edge: u32, axis: usize| edge as f32 / view.size[axis] as f32;
    let [[left, right], [bottom, top]] = [0, 1].map(|axis| {
        [share(along(axis).min().unwrap(), axis), share(along(axis).max().unwrap() + 1, axis)]
    });
    [left, right, bottom, top]
}

fn middle_view(shader: &Shader, options: &Options, canvas: [u32; 2]) -> Picture {
    let Layout { columns, rows, .. } = options.layout;
    let quilt = draw(&converted(shader, options).quilt, canvas, 0.0, false);
    let middle = columns * rows / 2;
    tile(&quilt, [canvas[0] / columns, canvas[1] / rows], [middle % columns, middle / columns])
}

fn assert_round(view: &Picture, aspect: f32, name: &str) {
    let [left, right, bottom, top] = bounds(view);
    let (width, height) = ((right - left) * aspect, top - bottom);
    let pixel = aspect / view.size[0] as f32 + 1.0 / view.size[1] as f32;
    assert!((width - height).abs() < 1.2 * pixel, "{name}: {width} wide and {height} high");
}

#[test]
fn the_front_of_the_subject_lands_on_the_glass() {
    let found = framing(&fixture("framing/ball.glsl"), &Options::default());
    assert!((4.0..4.5).contains(&found.focus), "{found:?}");
    assert!(!found.follows_scene);
}

#[test]
fn scale_makes_no_difference() {
    let unit = framing(&fixture("framing/ball.glsl"), &Options::default());
    for scale in [0.001f32, 1000.0] {
        let scaled = framing(&ball("SCALE 1.0", &format!("SCALE {scale:?}")), &Options::default());
        assert!((scaled.focus / scale / unit.focus - 1.0).abs() < 0.01, "{scaled:?}");
        assert!((scaled.baseline / scale / unit.baseline - 1.0).abs() < 0.01, "{scaled:?}");
        assert!((scaled.zoom - unit.zoom).abs() < 0.01 && scaled.pan == unit.pan);
    }
}

#[test]
fn spheres_are_round_on_every_display() {
    for device in Device::ALL {
        let options = Options { layout: device.layout, ..Options::default() };
        let canvas = [device.layout.width / 8, device.layout.height / 8];
        assert_round(
            &middle_view(&fixture("framing/ball.glsl"), &options, canvas),
            device.layout.aspect,
            device.name,
        );
    }
}

#[test]
fn spheres_are_round_however_the_shader_scales_its_screen() {
    let screens = [
        "(2.0 * pixel - iResolution.xy) / iResolution.y",
        "(2.0 * pixel / iResolution.xy - 1.0) * vec2(1.7778, 1)",
        "(2.0 * pixel - iResolution.xy) / iResolution.x * 1.7778",
        "(2.0 * pixel - iResolution.xy) / min(iResolution.x, iResolution.y)",
        "2.0 * pixel / iResolution.y - vec2(1.7778, 1)",
    ];
    for screen in screens {
        let single = ball(screens[0], screen);
        let mut buffered = fixture("buffers/without-common.json");
        buffered.tabs[1].code = single.tabs[0].code.clone();
        for shader in [single, buffered] {
            let view = middle_view(&shader, &Options::default(), [800, 450]);
            assert_round(&view, 0.75, screen);
            assert!(
                (bounds(&view)[0] + bounds(&view)[1] - 1.0).abs() < 0.06,
                "{screen}: off centre"
            );
        }
    }
}

#[test]
fn a_subject_off_to_one_side_still_fits_a_narrow_display() {
    let go = Device::find("go").unwrap().layout;
    let view = middle_view(
        &ball("vec3(0, 0, 5)", "vec3(1.2, 0, 3.6)"),
        &Options { layout: go, ..Options::default() },
        [1100, 900],
    );
    let [left, right, ..] = bounds(&view);
    assert!(left > 0.0 && right < 1.0 && right - left > 0.6, "{left} to {right}");
}

#[test]
fn depth_stays_within_the_cone() {
    for view_cone in [10.0f32, 40.0] {
        let found = framing(
            &fixture("framing/ball.glsl"),
            &Options { layout: Layout { view_cone, ..three_views().layout }, ..Options::default() },
        );
        assert!(found.baseline / found.focus <= (view_cone / 2.0).to_radians().tan() * 1.001);
    }
}

#[test]
fn no_eye_stands_inside_a_wall() {
    let quilt = converted(&fixture("framing/narrow-corridor.glsl"), &three_views()).quilt;
    let views = draw_three(&quilt, 0.0, false);
    assert!(views.iter().all(|view| lit(view, 0, 0.05).len() > view.pixels.len() / 3));
    assert!(difference(&views[0], &views[2]) > 0.01);
}

#[test]
fn the_focus_follows_a_scene_that_changes_scale() {
    let shader = ball("SCALE 1.0", "SCALE exp(0.15 * iTime)");
    let conversion = converted(&shader, &three_views());
    assert!(conversion.report.framing.follows_scene);
    for time in [2.0, 11.0, 19.5, 28.0] {
        let [left, _, right] = draw_three(&conversion.quilt, time, false).map(|view| bounds(&view));
        assert!((left[0] - right[0]).abs() < 0.13, "at {time}: {left:?} and {right:?}");
    }
    let still =
        framing(&shader, &Options { clip: Clip { start: 20.0, duration: 0.0 }, ..three_views() });
    assert!(!still.follows_scene && (still.focus / 3f32.exp() - 4.4).abs() < 0.5);
}

#[test]
fn the_settings_in_the_output_do_what_the_flags_do() {
    let shader = fixture("framing/ball.glsl");
    let given =
        Options { focus: Some(4.0), zoom: Some(1.0), pan: Some([0.0, 0.0]), ..three_views() };
    let plain = converted(&shader, &given).quilt;
    let before = bounds(&draw_three(&plain, 0.0, false)[1]);
    let tuned = edited(
        &edited(&plain, "QUILT_ZOOM = 1.0", "QUILT_ZOOM = 1.5"),
        "QUILT_PAN = vec2(0.0, 0.0)",
        "QUILT_PAN = vec2(0.2, -0.1)",
    );
    let flagged =
        converted(&shader, &Options { zoom: Some(1.5), pan: Some([0.2, -0.1]), ..given.clone() })
            .quilt;
    for quilt in [tuned, flagged] {
        let [left, right, bottom, top] = bounds(&draw_three(&quilt, 0.0, false)[1]);
        assert!(((right - left) / (before[1] - before[0]) - 1.5).abs() < 0.06);
        assert!(
            ((left + right) / 2.0 - 0.3).abs() < 0.01 && ((bottom + top) / 2.0 - 0.6).abs() < 0.015
        );
    }
    let flat =
        draw_three(&converted(&shader, &Options { depth: Some(0.0), ..given }).quilt, 0.0, false);
    assert_eq!(flat[0], flat[2]);
}

#[test]
fn a_subject_in_front_of_rough_ground_still_fits_a_narrow_display() {
    let rough = "6.0 - p.z + 0.8 * sin(p.x) * sin(p.y)";
    let shader = edited(
        &ball("length(p - vec3(0, -2.4, 2)) - 0.5", &format!("0.6 * ({rough})")),
        "vec3(0, 0, 5)",
        "vec3(0, 0, 3.2)",
    );
    let go = Options { layout: Device::find("go").unwrap().layout, ..Options::default() };
    let [left, right, ..] = bounds(&middle_view(&shader, &go, [1100, 900]));
    assert!(left > 0.0 && right < 1.0 && right - left > 0.6, "{left} to {right}");
}

#[test]
fn a_glow_is_framed_rather_than_the_dome_behind_it() {
    let quilt = converted(&fixture("framing/glow-before-a-dome.glsl"), &three_views()).quilt;
    let [left, middle, right] = draw_three(&quilt, 0.0, false).map(|view| bounds(&view));
    assert!((left[0] - middle[0]).abs() < 0.1 && (right[0] - middle[0]).abs() < 0.1);
}

#[test]
fn a_row_of_objects_fits_a_narrow_display() {
    let view =
        middle_view(&fixture("framing/row-on-a-floor.glsl"), &Options::default(), [1600, 900]);
    let [left, right, ..] = bounds(&view);
    assert!(left > 0.0 && right < 1.0 && right - left > 0.85, "{left} to {right}");
}

#[test]
fn a_subject_that_roams_or_stands_on_uneven_ground_fits_a_narrow_display() {
    for (name, width) in [("ball-that-roams", 0.25), ("pair-over-waves", 0.7)] {
        let shader = fixture(&format!("framing/{name}.glsl"));
        let [left, right, ..] = bounds(&middle_view(&shader, &Options::default(), [1600, 900]));
        assert!(left > 0.0 && right < 1.0 && right - left > width, "{name}: {left} to {right}");
    }
}

#[test]
fn fog_is_framed_where_it_lies_rather_than_where_its_march_ends() {
    let found = framing(&fixture("framing/fog-before-a-ball.glsl"), &three_views());
    assert!(found.focus < 6.2 && found.depth_range.unwrap()[0] < 4.5, "{found:?}");
}

#[test]
fn a_camera_that_rolls_with_the_canvas_keeps_its_scale() {
    let roll = "rd.xy *= mat2(cos(2.0 * iResolution.x / iResolution.y + vec4(0, 11, 33, 0)));";
    let rolling = ball("float t = 0.0;", &format!("{roll}\n    float t = 0.0;"));
    let options = Options { zoom: Some(0.8), ..Options::default() };
    let [still, rolled] = [fixture("framing/ball.glsl"), rolling]
        .map(|shader| bounds(&middle_view(&shader, &options, [1600, 900])));
    assert!(
        still.iter().zip(rolled).all(|(a, b)| (a - b).abs() < 0.02),
        "{still:?} and {rolled:?}"
    );
}

#[test]
fn a_banded_glow_is_framed_alike_in_any_clip() {
    for start in [0.0, 1.0, 2.0, 3.0] {
        let options = Options { clip: Clip { start, duration: 30.0 }, ..three_views() };
        let found = framing(&fixture("framing/banded-glow.glsl"), &options);
        assert!((2.3..4.3).contains(&found.focus), "from {start}: {found:?}");
    }
}

#[test]
fn a_mirror_gets_less_depth_than_its_shape_alone_would() {
    let mirror = fixture("framing/rippled-mirror.glsl");
    let matte = edited(&mirror, "reflect(rd, normal)", "p");
    let [mirror, matte] = [mirror, matte].map(|shader| framing(&shader, &three_views()).baseline);
    assert!((0.15..0.6).contains(&(mirror / matte)), "{mirror} and {matte}");
}

#[test]
fn a_shader_with_no_origin_is_framed_by_its_points() {
    let found = framing(&fixture("framing/mirror-with-no-origin.glsl"), &three_views());
    let [near, far] = found.depth_range.unwrap();
    assert!((1.39..1.5).contains(&near) && far < 2.2, "{found:?}");
}

#[test]
fn a_near_surface_counts_though_only_the_sky_is_marched() {
    let found = framing(&fixture("framing/lake-under-clouds.glsl"), &three_views());
    assert!(found.focus < 20.0 && found.baseline < 2.0, "{found:?}");
}

#[test]
fn black_bars_do_not_grow_on_a_tall_display() {
    let shader = edited(
        &fixture("framing/narrow-corridor.glsl"),
        "float t = 0.0;",
        "float t = 0.0; colour *= 0.0;
        if (abs(pixel.y - 0.5 * iResolution.y) > 0.5 * iResolution.x / 2.0) return;",
    );
    let layout = Layout { aspect: 0.75, ..three_views().layout };
    let options = Options { layout, zoom: Some(1.0), ..three_views() };
    let [_, _, bottom, top] = bounds(&middle_view(&shader, &options, [180, 80]));
    assert!((0.8..0.95).contains(&(top - bottom)), "{bottom} to {top}");
}

#[test]
fn a_wall_at_the_typical_depth_is_not_taken_for_a_second_ray() {
    let report =
        converted(&fixture("framing/wall-seen-from-zero.glsl"), &Options::default()).report;
    assert_eq!(report.ray.len(), 2, "{:?}", report.ray);
    assert!((5.0..10.1).contains(&report.framing.focus), "{:?}", report.framing);
}

#[test]
fn a_sliver_near_the_eye_does_not_pull_the_focus_off_the_subject() {
    let wide = Options { zoom: Some(1.0), ..three_views() };
    let found = framing(&fixture("framing/sliver-in-a-corner.glsl"), &wide);
    assert!(found.focus > 3.0, "{found:?}");
}

#[test]
fn the_focus_follows_a_cut_from_a_subject_to_a_far_wall() {
    let shader = edited(
        &fixture("framing/wall-seen-from-zero.glsl"),
        "vec3(0, 0, 6)) - 1.0",
        "vec3(0, 0, iTime < 12.0 ? 2.0 : -9.0)) - 1.0",
    );
    assert!(framing(&shader, &Options::default()).follows_scene);
}

#[test]
fn a_subject_that_most_rays_pass_by_is_framed_in_any_clip() {
    for name in ["small-ball-before-a-sky", "glow-with-no-far-limit"] {
        for start in [0.0, 3.4, 5.7] {
            let options = Options { clip: Clip { start, ..Clip::default() }, ..Options::default() };
            let found = framing(&fixture(&format!("framing/{name}.glsl")), &options);
            assert!((3.0..4.8).contains(&found.focus), "{name} from {start}: {found:?}");
        }
    }
}

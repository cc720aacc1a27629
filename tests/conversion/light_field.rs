//! Every way of building a camera gives a true light field of the marker scene.

use quiltify::Shader;
use quiltify::report::Role;

use crate::support::{load, repository, shaders_in, stem};
use crate::views::*;

fn check(original: &Shader, quilt: &Shader, time: f32, high_performance: bool, name: &str) {
    let views = draw_three(quilt, time, high_performance);
    let moves = assert_light_field(&views, name);
    // The balls stand at equal steps of 1 / depth, and the green one a third of the way back.
    let expected = if name.starts_with("orthographic") { 1.0 / 3.0 } else { 0.5 };
    let share = (moves[1] - moves[0]) / (moves[2] - moves[0]);
    assert!((share - expected).abs() < 0.12, "{name}: the depths are distorted, {moves:?}");
    if original.tabs.iter().any(|tab| tab.code.contains("mainImage")) {
        let error = difference(&views[1], &draw(original, VIEW, time, high_performance));
        // A driver's coarsest level is not quite the mean, which is what a view gets.
        let allowed = if name == "bloom-from-mipmaps" { 0.012 } else { 0.002 };
        assert!(error < allowed, "{name}: the middle view is off by {error}");
    }
}

#[test]
fn every_camera_and_buffer_fixture_becomes_a_light_field() {
    let paths = ["fixtures/camera", "fixtures/buffers"]
        .map(|folder| shaders_in(&repository(folder)))
        .concat();
    // That one does not fit the canvas on which the original is drawn here.
    for path in paths.iter().filter(|path| stem(path) != "data-wider-than-a-view") {
        let shader = load(path);
        check(&shader, &converted(&shader, &three_views()).quilt, 7.3, false, &stem(path));
    }
}

#[test]
fn cameras_that_run_at_other_times_or_on_other_machines_are_converted_too() {
    for (name, time, high_performance) in [
        ("camera-cuts-over-time", 2.0, false),
        ("camera-in-late-branch", 2000.0, false),
        ("camera-in-both-branches", 2.0, true),
    ] {
        let shader = fixture(&format!("camera/{name}.glsl"));
        check(&shader, &converted(&shader, &three_views()).quilt, time, high_performance, name);
    }
}

#[test]
fn switches_can_be_flipped_after_converting() {
    for (name, off, on) in [
        ("antialiasing-switch", "#define AA 1", "#define AA 2"),
        ("lens-switch", "//#define WIDE", "#define WIDE"),
    ] {
        let shader = fixture(&format!("camera/{name}.glsl"));
        let conversion = converted(&shader, &three_views());
        assert_eq!(conversion.diagnostics, []);
        check(&edited(&shader, off, on), &edited(&conversion.quilt, off, on), 1.0, false, name);
    }
}

/// The red ball's brightness in the outermost views, with another light than the fixture's.
fn lit_by(light: &str) -> (bool, [f32; 2]) {
    let shader = edited(&fixture("camera/lamp-on-camera.glsl"), "normalize(lamp - p).x", light);
    let conversion = converted(&shader, &quiltify::Options { focus: Some(2.55), ..three_views() });
    let [left, _, right] =
        draw_three(&conversion.quilt, 0.0, false).map(|view| view.at(VIEW[0] / 2, VIEW[1] / 2)[0]);
    (conversion.report.ray.iter().any(|site| site.role == Role::Lamp), [left, right])
}

#[test]
fn a_lamp_on_the_camera_lights_a_point_alike_in_every_view() {
    for light in [
        "normalize(lamp - p).x",
        "normalize(vec3(.5 * ro.x, 1, ro.z) - p).x",
        "(lamp = normalize(ro - p)).x",
        "dot(normalize(sin(p) + vec3(2, 0, 0)), normalize(ro))",
    ] {
        let (has_lamp, [left, right]) = lit_by(light);
        assert!(has_lamp && left > 0.5 && (left - right).abs() < 0.005, "{light}: {left}, {right}");
    }
}

#[test]
fn a_highlight_goes_on_moving_with_the_eye() {
    let (has_lamp, [left, right]) = lit_by("normalize(ro - p).x");
    assert!(!has_lamp && (left - right).abs() > 0.02, "{left} and {right}");
}

#[test]
fn the_switch_back_to_2d_draws_the_original() {
    for name in ["showcase.glsl", "buffers/buffer-then-blur.json"] {
        let shader = fixture(name);
        let quilt = converted(&shader, &Default::default()).quilt;
        let flat = edited(&quilt, "QUILT_ENABLED = true", "QUILT_ENABLED = false");
        assert!(
            difference(&draw(&flat, VIEW, 3.0, false), &draw(&shader, VIEW, 3.0, false)) < 1e-4,
            "{name}"
        );
    }
}

#[test]
fn samples_smooth_edges_without_moving_them() {
    let shader = fixture("camera/plain.glsl");
    let [one, four] = [1, 2].map(|samples| {
        draw_three(
            &converted(&shader, &quiltify::Options { samples, ..three_views() }).quilt,
            0.0,
            false,
        )
    });
    assert!(four[1].pixels.iter().any(|pixel| pixel[0] == 0.5));
    assert!(difference(&one[0], &four[0]) < 0.002);
    assert_light_field(&four, "four samples");
}

#[test]
fn each_pane_of_a_mirrored_or_tiled_screen_is_a_light_field() {
    let mirrored = "vec2(abs(screen(f).x) - .9, screen(f).y)";
    for (screen, [columns, rows]) in [
        (mirrored, [2, 1]),
        ("(iTime < 20. ? vec2(abs(screen(f).x) - .9, screen(f).y) : screen(f))", [2, 1]),
        ("vec2(screen(f).x * 2., abs(screen(f).y) * 2. - 1.)", [1, 2]),
        ("screen(mod(2. * f, iResolution.xy))", [2, 2]),
    ] {
        let shader = edited(&fixture("framing/panes.glsl"), mirrored, screen);
        let (quilt, size) = (converted(&shader, &three_views()).quilt, VIEW.map(|side| 2 * side));
        let picture = draw(&quilt, [3 * size[0], size[1]], 7.3, false);
        let views = [0, 1, 2].map(|column| tile(&picture, size, [column, 0]));
        assert!(difference(&views[1], &draw(&shader, size, 7.3, false)) < 0.002, "{screen}");
        for pane in places([columns, rows]) {
            let size = [size[0] / columns, size[1] / rows];
            assert_light_field(&views.each_ref().map(|view| tile(view, size, pane)), screen);
        }
    }
}

#[test]
fn probes_skip_the_scene_and_never_return_from_within_a_loop() {
    for (name, exit) in [
        ("origin-outside-sample-loop", ") break;"),
        ("antialiasing-switch", "#if AA > 1\n#undef QUILT_LEAVE\n#define QUILT_LEAVE break"),
        ("inline-arguments", "b) {\n    if (quiltProbing && quiltSawDirection) return vec3(0);"),
    ] {
        let quilt = converted(&fixture(&format!("camera/{name}.glsl")), &three_views()).quilt;
        let code = crate::snapshots::without_blocks(&quilt.tabs[0].code);
        assert!(code.contains(exit) && !code.contains(") return;"), "{code}");
    }
}

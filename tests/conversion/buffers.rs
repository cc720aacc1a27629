//! Each view has its own history and its own post-processing.

use quiltify::Options;

use crate::views::*;

/// A side view must be what the same camera gives with no buffers at all.
fn assert_sides_match_single_pass(name: &str) {
    let options = Options { focus: Some(2.0), ..three_views() };
    let quilt = converted(&fixture(name), &options);
    let plain = converted(&fixture("camera/plain.glsl"), &options);
    let depth = Some(quilt.report.framing.baseline / plain.report.framing.baseline);
    let plain = converted(&fixture("camera/plain.glsl"), &Options { depth, ..options });
    for (ours, expected) in
        draw_three(&quilt.quilt, 0.0, false).iter().zip(draw_three(&plain.quilt, 0.0, false))
    {
        assert!(difference(ours, &expected) < 0.002, "{name}: {}", difference(ours, &expected));
    }
}

#[test]
fn reprojected_history_leaves_no_ghosts() {
    assert_sides_match_single_pass("buffers/temporal-reprojection.json");
}

#[test]
fn state_never_holds_a_shifted_eye() {
    assert_sides_match_single_pass("buffers/state-written-by-camera.json");
}

#[test]
fn passes_that_share_a_camera_agree() {
    assert_sides_match_single_pass("buffers/deferred-shading.json");
}

#[test]
fn stored_hit_points_are_not_moved_again() {
    assert_sides_match_single_pass("buffers/stored-positions.json");
    assert_sides_match_single_pass("buffers/aimed-at-stored-positions.json");
}

#[test]
fn pixels_that_take_turns_all_find_the_camera() {
    assert_sides_match_single_pass("buffers/pixels-take-turns.json");
}

#[test]
fn data_that_is_wider_than_a_view_is_kept_whole() {
    assert_sides_match_single_pass("buffers/data-wider-than-a-view.json");
}

#[test]
fn nothing_leaks_from_a_neighbouring_view() {
    for name in ["read-past-the-edge", "buffer-then-blur", "bloom-from-mipmaps", "repeating-read"] {
        let quilt = converted(&fixture(&format!("buffers/{name}.json")), &three_views()).quilt;
        let mut glaring = quilt.clone();
        let buffer = glaring.tabs.iter_mut().find(|tab| tab.code.contains("trace(ro")).unwrap();
        buffer.code = buffer.code.replace(
            "quiltScene(fragColor, place, _ro, _rd);",
            "quiltScene(fragColor, place, _ro, _rd); fragColor += 9. * abs(quiltSide);",
        );
        let [clean, beside_glare] = [quilt, glaring].map(|quilt| draw_three(&quilt, 0.0, false));
        assert!(difference(&clean[0], &beside_glare[0]) > 0.3);
        assert!(difference(&clean[1], &beside_glare[1]) < 1e-4, "{name}");
    }
}

#[test]
fn settings_stand_once_however_many_tabs_there_are() {
    let quilt = converted(&fixture("buffers/without-common.json"), &three_views()).quilt;
    assert_eq!(quilt.tabs.iter().filter(|tab| tab.code.contains("QUILT_FOCUS =")).count(), 1);
}

//! 2D pictures that use 3D vectors are refused.

use quiltify::{Options, convert};

use crate::views::*;

#[test]
fn a_slice_through_a_pattern_is_no_scene_however_it_is_warped_or_tinted() {
    let slice = fixture("refused/slice-through-a-pattern.glsl");
    for shade in [
        "waves(place + drift)",
        "waves(place + drift * waves(place))",
        "waves(drift + place * (1.0 + waves(place)))",
        "waves(place / (1.0 + 0.3 * length(place.xy)) + drift)",
        "waves(4.0 * normalize(place) + drift)",
        "octaves(place, drift)",
        "folds(place + drift)",
    ] {
        for colour in
            ["vec3(shade)", "mix(drift, place, shade)", "0.5 + 0.5 * cos(6.0 * shade + drift)"]
        {
            let shader = edited(&slice, "waves(place + drift)", shade);
            let shader = edited(&shader, "mix(drift, place, shade)", colour);
            assert!(convert(&shader, &Options::default()).is_err(), "{shade} as {colour}");
        }
    }
}

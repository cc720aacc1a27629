//! Pasted code, which does not say what its channels hold.

use quiltify::diagnostic::Code;
use quiltify::shader::{Channel, Filter, Source};
use quiltify::{Options, Shader, convert};

use crate::views::*;

/// A ball that is seen from as far as an expression says.
fn ball_at(distance: &str) -> Shader {
    Shader::from_glsl(format!(
        "void mainImage(out vec4 colour, in vec2 pixel) {{
            vec3 ro = vec3(0, 0, -({distance}));
            vec3 rd = normalize(vec3((2.0 * pixel - iResolution.xy) / iResolution.y, 2.0));
            float t = 0.0;
            for (int i = 0; i < 60 && t < 90.0; i++) t += length(ro + rd * t) - 1.5;
            colour = vec4(t < 89.0 ? 0.6 + 0.4 * sin(7.0 * (ro + rd * t)) : vec3(0), 1);
        }}"
    ))
}

fn bound(mut shader: Shader, source: Source) -> Shader {
    shader.tabs[0].channels[0] =
        Some(Channel { source, filter: Filter::Linear, repeat: false, flip: false });
    shader
}

fn focus(shader: &Shader) -> f32 {
    converted(shader, &Options::default()).report.framing.focus
}

fn refusal(shader: &Shader) -> Code {
    convert(shader, &Options::default()).unwrap_err().diagnostic.code
}

#[test]
fn no_key_is_taken_to_be_down() {
    for read in [
        "texelFetch(iChannel0, ivec2(38, 0), 0).x",
        "texelFetch(iChannel0, ivec2(191, 2), 0).x",
        "texture(iChannel0, vec2(87.5 / 256.0, 0.25)).x",
    ] {
        let pasted = ball_at(&format!("4.0 + 9.0 * ceil({read})"));
        assert_eq!(focus(&pasted), focus(&ball_at("4.0")), "{read}");
    }
}

#[test]
fn a_sound_is_framed_as_a_sound() {
    for read in ["texelFetch(iChannel0, ivec2(3, 0), 0).x", "texture(iChannel0, vec2(0.25)).r"] {
        let pasted = ball_at(&format!("3.0 + 6.0 * {read}"));
        assert_eq!(focus(&pasted), focus(&bound(pasted.clone(), Source::Audio)), "{read}");
    }
}

#[test]
fn a_guess_does_not_bind_the_quilt() {
    let pasted = ball_at("4.0 + texelFetch(iChannel0, ivec2(38, 0), 0).x");
    assert_eq!(converted(&pasted, &Options::default()).quilt.tabs[0].channels[0], None);
}

#[test]
fn a_camera_kept_in_a_missing_buffer_is_refused() {
    for read in [
        "texelFetch(iChannel0, ivec2(0), 0).z",
        "texture(iChannel0, vec2(2.5, 0.5) / iResolution.xy).z",
        "texture(iChannel0, vec2(2.5, 0.5) / iChannelResolution[0].xy).z",
    ] {
        let pasted = ball_at(&format!("4.0 + {read}"));
        assert_eq!(refusal(&pasted), Code::MissingBuffer, "{read}");
        assert!(focus(&bound(pasted, Source::Texture("settings.png".into()))) > 2.0);
    }
}

#[test]
fn noise_may_steer_the_camera() {
    for read in ["texture(iChannel0, vec2(0.01 * iTime)).z", "texture(iChannel0, vec2(0.3)).z"] {
        assert!((2.5..4.5).contains(&focus(&ball_at(&format!("4.0 + {read}")))), "{read}");
    }
}

#[test]
fn only_a_tab_that_shows_a_channel_is_said_to_miss_a_buffer() {
    let flat = |colour: &str| {
        refusal(&Shader::from_glsl(format!(
            "#define Main void mainImage(out vec4 colour, vec2 pixel)
            vec4 show(vec2 x) {{ return texture(iChannel0, x / iResolution.xy); }}
            Main {{ colour = {colour}; }}"
        )))
    };
    assert_eq!(flat("sqrt(show(pixel))"), Code::MissingBuffer);
    assert_eq!(flat("show(vec2(pixel.x, 90)).xxxx"), Code::NoCameraRay);
    assert_eq!(flat("show(0.01 * pixel)"), Code::NoCameraRay);
}

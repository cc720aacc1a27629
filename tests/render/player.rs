//! The player follows Shadertoy.

use quiltify::Shader;
use quiltify::render::{Error, Moment, Picture, Settings, Stage, draw_frame, draw_frames};
use quiltify::shader::{Channel, Filter, Source, StandIn, Tab, TabKind};

pub fn main_image(body: &str) -> String {
    format!("void mainImage(out vec4 c, in vec2 p) {{ {body} }}")
}

fn channel(source: Source, filter: Filter) -> Channel {
    Channel { source, filter, repeat: false, flip: false }
}

fn buffer(index: u8) -> Channel {
    channel(Source::Buffer(index), Filter::Nearest)
}

fn tab(kind: TabKind, code: &str, reads: &[Channel]) -> Tab {
    let code = if code.contains("void ") { code.into() } else { main_image(code) };
    Tab { kind, code, channels: std::array::from_fn(|index| reads.get(index).cloned()) }
}

/// Draws through both stages, which must agree.
fn play(tabs: &[Tab], size: [u32; 2], frames: u32) -> Picture {
    let shader = Shader { tabs: tabs.into(), credit: None };
    let [fragment, compute] = [Stage::Fragment, Stage::Compute].map(|stage| {
        let moments = (0..frames).map(|frame| Moment { time: 2.5, frame, frame_rate: 4.0 });
        draw_frames(&shader, &Settings { stage, ..Settings::new(size) }, moments).unwrap()
    });
    assert!(fragment == compute, "the stages differ");
    fragment
}

fn colour(code: &str, reads: &[Channel]) -> [f32; 3] {
    let [red, green, blue, _] = play(&[tab(TabKind::Image, code, reads)], [4, 2], 2).at(3, 1);
    [red, green, blue]
}

#[test]
fn every_uniform_is_set() {
    let noise = [channel(Source::Texture(String::new()), Filter::Linear)];
    for (value, expected) in [
        ("iResolution", [4.0, 2.0, 1.0]),
        ("p, gl_FragCoord.x", [3.5, 1.5, 3.5]),
        ("iTime, iTimeDelta, iFrameRate", [2.5, 0.25, 4.0]),
        ("iFrame, iSampleRate, HW_PERFORMANCE", [1.0, 44100.0, 1.0]),
        ("iDate.xw, iChannelTime[3]", [2024.0, 36002.5, 2.5]),
        ("iMouse", [0.0; 3]),
        ("iChannelResolution[0]", [256.0, 256.0, 1.0]),
        (
            "iCh0.size.x, iCh0.time, textureSize(iCh0.sampler, 0).y * iCh0.loaded",
            [256.0, 2.5, 256.0],
        ),
    ] {
        assert_eq!(colour(&format!("c.rgb = vec3({value});"), &noise), expected, "{value}");
    }
}

#[test]
fn variables_start_at_zero() {
    let code = "
        struct Hit { vec2 at[2]; mat2 turn; };
        float global;
        void forget(out float value) { value += 1.0; }
        float fallsOff(float x) { if (x < 0.0) return 9.0; }
        void mainImage(out vec4 c, in vec2 p) {
            for (int i; i < 3; i++) { float fresh, list[2]; fresh++; c.r += fresh + list[1]++; }
            Hit hit;
            struct { int n; } unnamed;
            c.g = hit.at[1].x + hit.turn[1][1] + float(unnamed.n) + global + fallsOff(p.x);
            c.b = 5.0;
            forget(c.b);
        }";
    assert_eq!(colour(code, &[]), [3.0, 0.0, 1.0]);
}

#[test]
fn names_that_only_desktop_glsl_takes_are_free() {
    let code = "
        float fma(float a, float b, float c) { return a; }
        float _playerColour = 3.0;
        void mainImage(out vec4 c, in vec2 p) {
            float buffer = step(0.0, 1.0), shared = 2.0, step = 0.0, char, iTime;
            st_assert(true);
            c.rgb = vec3(buffer, fma(shared, 7.0, 7.0), _playerColour);
        }";
    assert_eq!(colour(code, &[]), [1.0, 2.0, 3.0]);
}

#[test]
fn indices_are_clamped() {
    let code = "
        const int SECOND = 1;
        const float LIST[] = float[](4.0, 5.0, 6.0), FIVE = LIST[SECOND];
        c.rgb = vec3(LIST[iFrame + 90], vec2(7, 8)[-iFrame], FIVE);";
    assert_eq!(colour(code, &[]), [6.0, 7.0, 5.0]);
}

#[test]
fn a_pass_sees_this_frame_of_earlier_buffers_and_the_last_of_the_rest() {
    let at = |index| format!("texelFetch(iChannel{index}, ivec2(p), 0)");
    let (own, later) = (at(0), at(1));
    let tabs = [
        tab(TabKind::Image, &format!("c = vec4({own}.ra, {later}.r, 0);"), &[buffer(0), buffer(1)]),
        tab(
            TabKind::Buffer(0),
            &format!("c.r = {own}.r - ONE; c.a = {later}.r;"),
            &[buffer(0), buffer(1)],
        ),
        tab(TabKind::Buffer(1), &format!("c = 1000.0 * {own};"), &[buffer(0)]),
        Tab { code: "#define ONE 1.0".into(), ..tab(TabKind::Common, "", &[]) },
        tab(TabKind::Sound, "not drawn", &[]),
    ];
    assert_eq!(play(&tabs, [2, 2], 3).at(1, 1), [-3.0, -2000.0, -3000.0, 1.0]);
}

#[test]
fn a_cubemap_pass_is_read_back_along_its_rays() {
    let cube =
        "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(o + d, iResolution); }";
    let image = "
        vec3 d = normalize(vec3(0.3, -0.2, 0.1) + 2.0 * (p.y - 1.0) * 3.0 * mat3(1)[int(p.x)]);
        vec4 read = texture(iChannel0, d);
        c.rg = vec2(distance(read.rgb, d), read.a);";
    let reads = [channel(Source::CubemapTab, Filter::Linear)];
    let tabs = [tab(TabKind::Image, image, &reads), tab(TabKind::Cubemap, cube, &[])];
    for [error, side, ..] in play(&tabs, [3, 2], 1).pixels {
        assert!(error < 0.005, "{error}");
        assert_eq!(side, 1024.0);
    }
}

#[test]
fn sampler_options_apply_channel_by_channel() {
    let ramp = tab(TabKind::Buffer(0), "c.r = p.x;", &[]);
    let read = |filter, repeat| Channel { filter, repeat, ..buffer(0) };
    let reads =
        [read(Filter::Nearest, true), read(Filter::Linear, false), read(Filter::Mipmap, false)];
    let sample = |at: &str| {
        let code = format!(
            "c.rgb = vec3(textureLod(iChannel0, {at}).r, textureLod(iChannel1, {at}).r,
                textureLod(iChannel2, {at}).r);"
        );
        play(&[ramp.clone(), tab(TabKind::Image, &code, &reads)], [4, 4], 1).at(0, 0)
    };
    assert_eq!(sample("vec2(0.3125), 0.0"), [1.5, 1.25, 1.25, 1.0]);
    assert_eq!(sample("vec2(1.3125), 9.0"), [1.5, 3.5, 2.0, 1.0]);
}

#[test]
fn stand_ins_arrive_texel_for_texel() {
    for (source, read, at) in [
        (Source::Texture("a.jpg".into()), "texelFetch(iChannel0, ivec2(5, 9), 0)", [5, 9, 0]),
        (Source::Volume(String::new()), "texelFetch(iChannel0, ivec3(5, 9, 3), 0)", [5, 9, 3]),
        (Source::Cubemap(String::new()), "texture(iChannel0, vec3(0.01, -1, -0.01))", [32, 32, 3]),
    ] {
        let expected = StandIn::new(&source, false).unwrap().texel(at);
        let drawn = colour(&format!("c = {read};"), &[channel(source, Filter::Nearest)]);
        assert_eq!(drawn.map(|value| (value * 255.0).round() as u8), expected[..3], "{read}");
    }
}

#[test]
fn pieces_leave_no_seam() {
    let shader = Shader::from_glsl(main_image("c.rgb = vec3(p, fwidth(p.x + 2.0 * p.y));"));
    let picture = draw_frame(&shader, [1031, 517], 0.0).unwrap();
    for (x, y) in (0..1031).flat_map(|x| (0..517).map(move |y| (x, y))) {
        assert_eq!(picture.at(x, y), [x as f32 + 0.5, y as f32 + 0.5, 3.0, 1.0]);
    }
}

#[test]
fn a_discarded_pixel_is_black() {
    assert_eq!(colour("c = vec4(1); if (iFrame == 1) discard;", &[]), [0.0; 3]);
}

#[test]
fn an_invalid_shader_gets_a_diagnostic() {
    for code in [main_image("c = missing;"), "float unused;".into()] {
        let result = draw_frame(&Shader::from_glsl(code), [2, 2], 0.0);
        std::assert_matches!(result, Err(Error::Invalid(_)));
    }
}

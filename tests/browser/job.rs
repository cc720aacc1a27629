//! A shader as the page takes it: each pass under a header like Shadertoy's.

use quiltify::Shader;
use quiltify::shader::{Filter, Source, Tab, TabKind};
use serde_json::{Value, json};

/// What a channel that is bound to nothing may be. Pasted code does not say.
pub const SAMPLERS: [&str; 3] = ["sampler2D", "samplerCube", "sampler3D"];

/// Each way of giving one channel a sampler that is not flat.
pub fn other_samplers() -> Vec<[&'static str; 4]> {
    let with = |index, kind| [0, 1, 2, 3].map(|at| SAMPLERS[if at == index { kind } else { 0 }]);
    (0..4).flat_map(|index| [with(index, 1), with(index, 2)]).collect()
}

/// Without `views` it is compiled, and not drawn.
/// `unbound` is the sampler type of each channel that is bound to nothing.
pub fn job(shader: &Shader, views: Option<u32>, unbound: [&str; 4]) -> Value {
    let common = shader.find(TabKind::Common).map_or("", |common| &shader[common].code);
    let mut passes = Vec::from_iter(shader.tabs.iter().filter(|tab| tab.kind != TabKind::Common));
    passes.sort_by_key(|tab| tab.kind == TabKind::Image);
    let passes = Vec::from_iter(passes.into_iter().map(|tab| pass(tab, common, unbound)));
    json!({ "passes": passes, "views": views })
}

fn pass(tab: &Tab, common: &str, unbound: [&str; 4]) -> Value {
    let mut source = String::from(include_str!("page/header.glsl"));
    let mut channels = Vec::new();
    for (index, channel) in tab.channels.iter().enumerate() {
        let (sampler, buffer) = match channel.as_ref().map(|channel| &channel.source) {
            None => (unbound[index], None),
            Some(Source::Cubemap(_) | Source::CubemapTab) => ("samplerCube", None),
            Some(Source::Volume(_)) => ("sampler3D", None),
            Some(other) => ("sampler2D", other.tab().map(|tab| tab.to_string())),
        };
        source += &format!("uniform {sampler} iChannel{index};\n");
        let mipmap =
            buffer.is_some() && channel.iter().any(|channel| channel.filter == Filter::Mipmap);
        channels.push(json!({ "sampler": sampler, "buffer": buffer, "mipmap": mipmap }));
    }
    let canvas = include_str!("page/canvas.glsl");
    source.extend(match tab.kind {
        TabKind::Sound => ["", include_str!("page/sound.glsl")],
        TabKind::Cubemap => [canvas, include_str!("page/cubemap.glsl")],
        _ => [canvas, include_str!("page/image.glsl")],
    });
    source.extend([common, "\n#line 1\n", &tab.code, "\n"]);
    json!({ "tab": tab.kind.to_string(), "source": source, "channels": channels })
}

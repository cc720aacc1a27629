//! A shader whose scene is drawn in a buffer that was left behind.

use crate::Shader;
use crate::diagnostic::{Code, Diagnostic};
use crate::input::scan::Scan;
use crate::shader::{Source, Span, TabId, TabKind};

pub fn explain(shader: &Shader) -> Option<Diagnostic> {
    shader.ids().find_map(|tab| absent_buffer(shader, tab))
}

fn absent_buffer(shader: &Shader, tab: TabId) -> Option<Diagnostic> {
    (0..).zip(&shader[tab].channels).find_map(|(index, channel)| {
        let Source::Buffer(buffer) = channel.as_ref()?.source else { return None };
        let buffer = TabKind::Buffer(buffer);
        if shader.find(buffer).is_some() {
            return None;
        }
        let &read = Scan::new(shader, tab).uses(&format!("iChannel{index}")).first()?;
        let message = format!("`iChannel{index}` reads {buffer}, which is not in the input");
        Some(missing_buffer(message, read, index))
    })
}

pub fn missing_buffer(message: String, read: Span, channel: u8) -> Diagnostic {
    Diagnostic::error(Code::MissingBuffer, message)
        .label(read, "the scene probably comes from the buffer that this reads")
        .help("save every tab in one folder, as `image.glsl`, `buffer-a.glsl` and so on")
        .help(format!("then convert the folder, with `--channel{channel} buffer-a`"))
}

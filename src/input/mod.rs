//! From the bytes that people have to a [`Shader`]. Nothing here touches a file.

mod credit;
pub mod dialect;
mod explain;
mod json;
mod licence;
mod option_limits;
mod scan;
mod tab_name;
mod tabs;
mod text;
mod vs_code;
mod wire;
mod wiring;

pub use explain::explain_failure;
pub(crate) use explain::missing_buffer;
pub(crate) use json::JsonFile;
pub use licence::licence_warning;
pub use tab_name::is_glsl_file;
pub use tabs::Open;
pub(crate) use text::Text;
pub use wire::Wire;

use crate::diagnostic::{Code, Diagnostic};
use crate::shader::TabKind;
use crate::{Refusal, Shader};

/// A shader, with what [`output`](crate::output) needs to write it back as it came.
#[derive(Clone, Debug)]
pub struct Document {
    /// The shader. Its lines end in LF, and have the numbers that they have in the input.
    pub shader: Shader,
    /// What could not be kept.
    pub warnings: Vec<Diagnostic>,
    /// The name of each tab's file. Empty for JSON.
    pub files: Vec<String>,
    /// Each tab as it was saved.
    pub(crate) texts: Vec<Text>,
    pub(crate) json: Option<JsonFile>,
    /// Whether an unbound channel is known to read nothing.
    is_wired: bool,
}

/// One tab's file.
#[derive(Clone, Debug)]
pub struct TabFile {
    /// The tab that it holds.
    pub kind: TabKind,
    /// Its name, which paths in its directives are relative to.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// Reads GLSL, or Shadertoy's JSON in the shape of its API or of its export.
pub fn read(bytes: &[u8]) -> Result<Document, Refusal> {
    read_file("", bytes, &|_| None)
}

/// Like [`read`], and follows VS Code's `#iChannel0` and `#include` lines to other files.
pub fn read_file(name: &str, bytes: &[u8], open: Open) -> Result<Document, Refusal> {
    checked(Text::from_bytes(bytes).and_then(|text| match text.as_json() {
        Some(json) => json::read(json, text.lossy),
        None => tabs::read(vec![tabs::File::new(name, Some(TabKind::Image), text)], open),
    }))
}

/// Reads a shader that has a file for each tab. [`Document::wire`] binds its channels.
pub fn read_tabs(files: &[TabFile], open: Open) -> Result<Document, Refusal> {
    let read = |file: &TabFile| tabs::File::read(&file.name, Some(file.kind), &file.bytes);
    checked(files.iter().map(read).collect::<Result<_, _>>().and_then(|all| tabs::read(all, open)))
}

impl Document {
    fn new(shader: Shader, texts: Vec<Text>) -> Self {
        Self { shader, warnings: Vec::new(), files: Vec::new(), texts, json: None, is_wired: false }
    }

    /// Whether it was read from Shadertoy's JSON.
    pub fn is_json(&self) -> bool {
        self.json.is_some()
    }
}

/// Refusals here come before there is any code to point at.
fn checked(read: Result<Document, Diagnostic>) -> Result<Document, Refusal> {
    let diagnostic = match read {
        Ok(document) if document.shader.tabs.iter().all(|tab| tab.code.trim().is_empty()) => {
            Diagnostic::error(Code::EmptyInput, "the input is empty")
                .help("paste the shader's code into the file, and save it")
        }
        Ok(document) => return Ok(document),
        Err(diagnostic) => diagnostic,
    };
    Err(Refusal { diagnostic: Box::new(diagnostic), source_text: Shader::default() })
}

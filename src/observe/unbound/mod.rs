//! The channels of pasted code, which does not say what they hold.

mod holding;

use super::sample::Sample;
use super::studio::Studio;
use crate::diagnostic::{Code, Diagnostic};
use crate::input::missing_buffer;
use crate::shader::{Channel, Filter, Shader, TabId};
use holding::{Holding, guess_channels};

pub struct Unbound {
    image: TabId,
    guesses: Vec<(u8, Holding)>,
}

impl Unbound {
    /// Refuses a scene that a missing buffer arranges, as its framing would be that of noise.
    pub fn guess(shader: &Shader, studio: &Studio, samples: &[Sample]) -> Result<Self, Diagnostic> {
        let guesses = guess_channels(shader, studio, samples)?;
        for (channel, holding) in &guesses {
            if let &Holding::State(read) = holding {
                let message = format!(
                    "this tab loads values from `iChannel{channel}`; its buffer seems to be missing"
                );
                let picture =
                    format!("if it is a picture, name its file with `--channel{channel}`");
                return Err(missing_buffer(message, read, *channel).help(picture));
            }
        }
        Ok(Self { image: studio.image().tab, guesses })
    }

    /// The shader with the keyboard and sounds bound, if it seems to read any. Noise in their place
    /// would hold half the keys down.
    pub fn wire(&self, shader: &Shader) -> Option<Shader> {
        let mut wired = None;
        for (channel, holding) in &self.guesses {
            if let Holding::Signal(source) = holding.clone() {
                let tabs = &mut wired.get_or_insert_with(|| shader.clone()).tabs;
                tabs[self.image.index()].channels[usize::from(*channel)] =
                    Some(Channel { source, filter: Filter::Linear, repeat: false, flip: false });
            }
        }
        wired
    }

    /// Blames a missing buffer for a camera that was not found, if the tab seems to show one.
    pub fn explain(&self, failure: Diagnostic) -> Diagnostic {
        let shown = self.guesses.iter().find_map(|(channel, holding)| match holding {
            &Holding::Screen(read) => Some((*channel, read)),
            _ => None,
        });
        let is_unfound = matches!(failure.code, Code::NoCameraRay | Code::UnverifiedCameraRay);
        let Some((channel, read)) = shown.filter(|_| is_unfound) else { return failure };
        let message =
            format!("this tab only shows `iChannel{channel}`; its buffer seems to be missing");
        missing_buffer(message, read, channel)
            .help("if the channel is a picture or a video, this is a 2D filter with no camera ray")
    }
}

//! Experiments on a running shader: where its rays go, and what happens when they are moved.

mod depth;
mod eye;
mod fit;
mod hooks;
mod pane;
mod points;
mod pose;
mod reads;
mod rig;
mod sample;
mod site;
mod studio;
mod unbound;
mod untiled;
mod wiring;

pub use depth::{DepthSource, Depths, FAINTEST, median};
pub use eye::reads_of_eye;
pub use fit::{Affine, Fan};
pub use hooks::{Hooks, Nudge, Rays};
pub use pane::Pane;
pub use pose::Pose;
pub use rig::{Rig, Shot};
pub use sample::{FEW, Sample, WIDESCREEN};
pub use site::{Part, Site};
pub use studio::{Colours, Pass, Studio};
pub use unbound::Unbound;
pub use wiring::Wiring;

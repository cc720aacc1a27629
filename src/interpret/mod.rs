//! Runs a pass on the CPU, 64 pixels at a time.
//!
//! The tree is compiled to scalar instructions over registers that hold one value per pixel, so
//! every instruction is a short loop that vectorises. Callers look inside a run, and change what
//! they see, through [`Tap`]s. Nothing here knows about cameras.

mod channels;
mod compile;
mod lanes;
mod machine;
mod math;
mod operation;
mod program;
mod stage;
#[cfg(test)]
mod tests;
mod uniforms;
mod watcher;

pub use channels::{Read, StateOnly, Texels};
pub use compile::{Setting, TooLarge, compile};
pub use lanes::{LANES, LaneSet, PerLane, shared_value};
pub use machine::{LoopLimits, Machine, Outcome, STEP_LIMIT};
pub use program::{Program, Tap};
pub use stage::Stage;
pub use uniforms::{FRAME_RATE, Uniforms};
pub use watcher::{Glimpse, Unwatched, Watcher};

//! Conversions through the library, checked by their text and by what OpenGL draws of them.

#[path = "../support/mod.rs"]
mod support;

mod buffers;
mod corpus;
mod fixed;
mod flat;
mod framing;
mod hints;
mod light_field;
mod properties;
mod snapshots;
mod unbound;
mod views;

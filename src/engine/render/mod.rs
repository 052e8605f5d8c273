//! Charts, overlays and Compose projects to plain text, with the origin of each value.
//!
//! Rendering fetches nothing and runs nothing. What it cannot do exactly is a [`RenderError`].

pub mod archive;
mod data;
mod error;
pub mod helm;
mod rendered;
mod target;
mod template;

pub use data::{Data, Map, Value};
pub use error::RenderError;
pub use rendered::Rendered;
pub use target::{Target, TargetKind};

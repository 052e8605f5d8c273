//! Charts, overlays and Compose projects to plain text, with the origin of each value.
//!
//! Rendering fetches nothing and runs nothing. What it cannot do exactly is a [`RenderError`].

mod data;
mod error;
mod rendered;
mod target;

pub use data::{Data, Map, Value};
pub use error::RenderError;
pub use rendered::Rendered;
pub use target::{Target, TargetKind};

//! Charts, overlays and Compose projects to plain text, with the origin of each value.
//!
//! Rendering fetches nothing and runs nothing. What it cannot do exactly is a [`RenderError`].

pub mod archive;
pub mod compose;
mod data;
mod error;
pub mod gitops;
pub mod helm;
pub mod kustomize;
mod loose_files;
mod rendered;
mod target;
mod template;
pub mod values;

pub use data::Data;
pub use error::RenderError;
pub use rendered::Rendered;
pub use target::{Target, TargetKind};

//! Finds the charts, overlays and projects in a tree of files, and chooses which of them count.

mod charts;
mod choice;
mod coverage;
mod folders;
mod memo;
mod nodes_version;
mod project;
mod renderer;

pub use charts::values_files;
pub use choice::{Candidate, Choice, LOOSE_MANIFESTS};
pub use coverage::{FileRole, OwnedFile, TargetCoverage};
pub use folders::Folders;
pub use project::Project;
pub use renderer::Renderer;

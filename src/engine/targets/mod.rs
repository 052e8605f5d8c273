//! Finds the charts, overlays and projects in a tree of files, and chooses which of them count.

mod coverage;

pub use coverage::{FileRole, OwnedFile, TargetCoverage};

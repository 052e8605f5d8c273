//! What became of the files that targets own.

use std::sync::Arc;

use crate::engine::render::RenderError;

#[derive(Clone, Default)]
pub struct TargetCoverage {
    pub files: Vec<OwnedFile>,
    pub failures: Vec<Failure>,
    /// Sets of alternatives of which none has been chosen.
    pub open_choices: Vec<Alternatives>,
}

#[derive(Clone)]
pub struct OwnedFile {
    pub name: Arc<str>,
    pub target: String,
    pub role: FileRole,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileRole {
    Rendered,
    /// It lies in the target's folder, and the real tool would pass it over too.
    Unused,
    /// It belongs to a library chart or a component that nothing includes.
    NotInstalled,
    /// Its target is not among those chosen.
    NotChosen,
    /// Its target could not be rendered.
    Failed,
}

#[derive(Clone)]
pub struct Failure {
    pub target: String,

    pub error: RenderError,
}

/// Targets that hold the same object, and so are never added up.
#[derive(Clone)]
pub struct Alternatives {
    pub targets: Vec<String>,
    /// One such object, as `Kind/name`.
    pub object: String,
}

//! A set of files that a tool would make into one set of objects.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::RenderError;
use super::rendered::Rendered;

#[derive(Clone)]
pub struct Target {
    /// Its folder, or its first file.
    pub name: String,
    pub kind: TargetKind,
    /// The paths of the files that it owns, which are never read on their own.
    pub files: Vec<Arc<str>>,
    pub rendered: Rendered,
    /// With any, `rendered` lacks some or all of its objects.
    pub errors: Vec<RenderError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TargetKind {
    Chart,
    Kustomization,
    Compose,
    /// Layers of Helm values whose chart is not in the input.
    Values,
    /// The files that no tool renders.
    Manifests,
}

impl Target {
    pub fn new(
        name: String,
        kind: TargetKind,
        files: Vec<Arc<str>>,
        outcome: Result<Rendered, RenderError>,
    ) -> Target {
        let (rendered, errors) = match outcome {
            Ok(rendered) => (rendered, Vec::new()),
            Err(error) => (Rendered::default(), vec![error]),
        };
        Target {
            name,
            kind,
            files,
            rendered,
            errors,
        }
    }
}

//! An input once its targets are rendered.

use std::sync::Arc;

use crate::engine::render::gitops::{ChartAddress, ReleaseId};
use crate::engine::render::{RenderError, TargetKind};
use crate::engine::source::Source;

#[derive(Clone, Default)]
pub struct Project {
    /// What is to be read: the files that no target owns, and then each target's text.
    pub sources: Vec<Source>,
    pub(super) targets: Vec<ProjectTarget>,
    pub(super) owned_files: Vec<(Arc<str>, Owner)>,
    /// The releases in the input that are among the targets.
    pub(super) rendered_releases: Vec<ReleaseId>,
    pub(super) missing_charts: Vec<(ReleaseId, ChartAddress)>,
}

#[derive(Clone)]
pub(super) struct ProjectTarget {
    pub name: String,
    pub kind: TargetKind,
    /// An index into [`Project::sources`].
    pub source: usize,
    pub errors: Vec<RenderError>,
}

#[derive(Clone)]
pub(super) enum Owner {
    /// The indices of the targets that are rendered from it.
    Targets(Vec<usize>),
    /// It lies in the folder of this chart or kustomization, which does not use it.
    Unused(String),
    /// This library chart or component installs nothing by itself.
    NotInstalled(String),
}

impl Project {
    pub(super) fn loose_count(&self) -> usize {
        self.sources.len() - self.targets.len()
    }
}

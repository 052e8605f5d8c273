//! The version of the Nodes in the input, which charts are told unless one is chosen.

use super::project::Project;
use crate::engine::model::KubeVersion;
use crate::engine::read::Reader;
use crate::engine::source::Source;

/// As a manifest and `kubectl describe` spell it.
const SPELLINGS: [&str; 2] = ["kubeletVersion", "Kubelet Version"];

/// Keeps its reading, so that an edit elsewhere does not read a dump again.
#[derive(Default)]
pub struct NodesVersion {
    reader: Reader,
    /// What the last project had.
    pub last: Option<KubeVersion>,
}

impl NodesVersion {
    /// Returns whether it differs from the last project's.
    pub fn update(&mut self, project: &Project) -> bool {
        let mut sources: Vec<Source> = Vec::new();
        if !project.targets.is_empty() {
            for source in &project.sources[..project.loose_count()] {
                if SPELLINGS.iter().any(|key| source.text.contains(key)) {
                    sources.push(source.clone());
                }
            }
        }
        let version = self.reader.read(&sources).inventory.newest_kubelet();
        let has_changed = version != self.last;
        self.last = version;
        has_changed
    }
}

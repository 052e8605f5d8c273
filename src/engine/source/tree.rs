//! Files by their path, for what refers to other files: charts, overlays and Compose projects.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::Source;
use super::path;

/// The page holds its files in memory. The command line looks on the disk, since an overlay's base
/// may lie outside the folder that it was given. Paths are clean, as [`path::join`] leaves them.
pub trait FileTree {
    fn file(&self, path: &str) -> Option<Source>;

    /// The paths of all files below a folder, at any depth, in order.
    fn paths_below(&self, folder: &str) -> Vec<Arc<str>>;

    fn is_folder(&self, path: &str) -> bool;
}

#[derive(Default)]
pub struct MemoryTree(BTreeMap<Arc<str>, Source>);

impl MemoryTree {
    pub fn new(sources: &[Source]) -> MemoryTree {
        // `collect` would add a sort of its own to the page.
        let mut files = BTreeMap::new();
        for source in sources {
            files.insert(path::clean(&source.name).into(), source.clone());
        }
        MemoryTree(files)
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &Arc<str>> {
        let first = if folder.is_empty() {
            String::new()
        } else {
            format!("{folder}/")
        };
        let paths = self
            .0
            .range(Arc::from(first.as_str())..)
            .map(|(path, _)| path);
        paths.take_while(move |path| path.starts_with(&first))
    }
}

impl FileTree for MemoryTree {
    fn file(&self, path: &str) -> Option<Source> {
        self.0.get(path).cloned()
    }

    fn paths_below(&self, folder: &str) -> Vec<Arc<str>> {
        self.below(folder).cloned().collect()
    }

    fn is_folder(&self, path: &str) -> bool {
        self.below(path).next().is_some()
    }
}

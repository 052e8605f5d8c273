//! Keeps what was made from a tree of files until one of the files that it looked at changes.

use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashMap;

use crate::engine::render::RenderError;
use crate::engine::source::{FileTree, Provenance, Source};

pub struct Memo<T>(HashMap<String, Entry<T>>);

struct Entry<T> {
    lookups: Vec<Lookup>,
    made: Result<T, RenderError>,
}

/// A question to the tree, and its answer.
enum Lookup {
    File(String, Option<Source>),
    PathsBelow(String, Vec<Arc<str>>),
    IsFolder(String, bool),
}

struct RecordingTree<'a> {
    tree: &'a dyn FileTree,
    lookups: RefCell<Vec<Lookup>>,
}

impl<T> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo(HashMap::default())
    }
}

impl<T: Clone> Memo<T> {
    /// It is an error if `make` needs a file that could not be read, which would pass for empty.
    pub fn get_or_make(
        &mut self,
        key: &str,
        tree: &dyn FileTree,
        make: impl FnOnce(&dyn FileTree) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        if let Some(entry) = self.0.get(key)
            && entry.lookups.iter().all(|lookup| lookup.still_holds(tree))
        {
            return entry.made.clone();
        }
        let recording = RecordingTree {
            tree,
            lookups: RefCell::default(),
        };
        let made = make(&recording);
        let lookups = recording.lookups.into_inner();
        let made = lookups
            .iter()
            .find_map(Lookup::unreadable)
            .map_or(made, Err);
        self.0.insert(
            key.to_owned(),
            Entry {
                lookups,
                made: made.clone(),
            },
        );
        made
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|key, _| is_kept(key));
    }
}

impl Lookup {
    fn still_holds(&self, tree: &dyn FileTree) -> bool {
        match self {
            Lookup::File(path, file) => tree.file(path) == *file,
            Lookup::PathsBelow(folder, paths) => tree.paths_below(folder) == *paths,
            Lookup::IsFolder(path, is_folder) => tree.is_folder(path) == *is_folder,
        }
    }

    fn unreadable(&self) -> Option<RenderError> {
        let Lookup::File(
            _,
            Some(
                file @ Source {
                    provenance: Provenance::Unreadable(_),
                    ..
                },
            ),
        ) = self
        else {
            return None;
        };
        let name = file.name.clone();
        Some(RenderError::in_file(file, 0..0, move |language| {
            language.render_unreadable(&name)
        }))
    }
}

impl FileTree for RecordingTree<'_> {
    fn file(&self, path: &str) -> Option<Source> {
        let file = self.tree.file(path);
        self.lookups
            .borrow_mut()
            .push(Lookup::File(path.to_owned(), file.clone()));
        file
    }

    fn paths_below(&self, folder: &str) -> Vec<Arc<str>> {
        let paths = self.tree.paths_below(folder);
        self.lookups
            .borrow_mut()
            .push(Lookup::PathsBelow(folder.to_owned(), paths.clone()));
        paths
    }

    fn is_folder(&self, path: &str) -> bool {
        let is_folder = self.tree.is_folder(path);
        self.lookups
            .borrow_mut()
            .push(Lookup::IsFolder(path.to_owned(), is_folder));
        is_folder
    }
}

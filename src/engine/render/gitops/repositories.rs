//! Finds a release's `path` in the tree. Nothing says which repository the tree is, or where its
//! top is, so the evidence is that the path is there.

use std::collections::BTreeSet;

use crate::engine::source::{FileTree, path};

pub struct Repositories<'a> {
    tree: &'a dyn FileTree,
    /// The deepest folder that holds the whole input.
    input_top: String,
    /// The top folder of each repository that has been found, by its address.
    known: Vec<(String, String)>,
    /// The same folders, and those of repositories whose address is not in the input.
    tops: BTreeSet<String>,
}

impl<'a> Repositories<'a> {
    /// `paths` are those of the input's files and charts.
    pub fn new<'p>(
        tree: &'a dyn FileTree,
        paths: impl Iterator<Item = &'p str>,
    ) -> Repositories<'a> {
        let paths: Vec<String> = paths.map(path::clean).collect();
        let input_top = paths
            .iter()
            .map(|file| path::parent(file))
            .reduce(|top, folder| {
                let holds = |candidate: &&str| {
                    *candidate == folder || path::below(candidate, folder).is_some()
                };
                ancestors(top).find(holds).unwrap_or_default()
            });
        Repositories {
            tree,
            input_top: input_top.unwrap_or_default().to_owned(),
            known: Vec::new(),
            tops: BTreeSet::new(),
        }
    }

    /// The top folder of the repository at `url`, if it is in the tree and holds `relative`.
    /// `file` holds the release, and `url` is empty if it is not known.
    pub fn locate(&mut self, url: &str, relative: &str, file: &str) -> Option<String> {
        let address = normalize(url);
        let relative = path::clean(relative.trim_start_matches('/'));
        if relative.starts_with("..") {
            return None;
        }
        let holds_path = |top: &String| {
            let path = path::join(top, &relative);
            path.is_empty() || self.tree.is_folder(&path) || self.tree.file(&path).is_some()
        };
        if let Some((_, top)) = self.known.iter().find(|(known, _)| *known == address) {
            return Some(top.clone()).filter(holds_path);
        }
        let name = path::file_name(&address);
        let file = &path::clean(file);
        let mut candidates = self.candidates(file);
        if !name.is_empty() {
            candidates.push(path::join(&self.input_top, name));
        }
        candidates.retain(|top| self.may_be_top(top));
        // Any folder holds the path `.`, and a release is often in one that is named after what it
        // deploys. Neither is evidence.
        if relative.is_empty() {
            candidates
                .retain(|top| path::file_name(top) == name && path::below(top, file).is_none());
        }
        if !address.is_empty() {
            candidates.retain(|top| self.known.iter().all(|(_, taken)| taken != top));
        }
        let top = candidates.into_iter().find(holds_path)?;
        if !address.is_empty() {
            self.known.push((address, top.clone()));
        }
        self.tops.insert(top.clone());
        Some(top)
    }

    /// Repositories may lie side by side in the input. Only a checkout lies deeper, or in another.
    fn may_be_top(&self, folder: &str) -> bool {
        let is_inside = |top: &String| top != folder && path::below(top, folder).is_some();
        let is_deep = path::below(&self.input_top, folder).is_some_and(|rest| rest.contains('/'));
        self.is_checkout(folder) || !(is_deep || self.tops.iter().any(is_inside))
    }

    fn is_checkout(&self, folder: &str) -> bool {
        // In a worktree or a submodule it is a file.
        let git = path::join(folder, ".git");
        self.tree.is_folder(&git) || self.tree.file(&git).is_some()
    }

    /// The folders around `file` that may be the top of its repository, the likeliest first.
    fn candidates(&self, file: &str) -> Vec<String> {
        let mut folders: Vec<&str> = ancestors(path::parent(file)).collect();

        let is_in_input = |folder: &&str| {
            *folder == self.input_top || path::below(&self.input_top, folder).is_some()
        };
        if let Some(checkout) = folders.iter().position(|folder| self.is_checkout(folder)) {
            folders.truncate(checkout + 1);
        } else if file.starts_with('/') {
            // Folders such as `/etc` are no part of any repository.
            folders.retain(is_in_input);
        }
        let inside = folders.iter().copied().filter(is_in_input).rev();
        let above = folders
            .iter()
            .copied()
            .filter(|folder| !is_in_input(folder));
        inside.chain(above).map(str::to_owned).collect()
    }
}

/// `folder` and those above it.
fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| match *folder {
        "" | "/" => None,
        _ => Some(path::parent(folder)),
    })
}

/// `host/owner/name`, whether `url` is for SSH or HTTPS.
fn normalize(url: &str) -> String {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let rest = rest.split_once('@').map_or(rest, |(_, rest)| rest);
    let rest = rest.trim_end_matches('/').trim_end_matches(".git");
    rest.replace(':', "/").to_lowercase()
}

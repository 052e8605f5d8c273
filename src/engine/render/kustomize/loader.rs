//! Reads the files that a build asks for, and remembers which they were.

use std::sync::Arc;

use foldhash::HashSet;

use super::budget::Budget;
use crate::engine::render::data::{Data, Map, Value};
use crate::engine::render::error::RenderError;
use crate::engine::source::{FileTree, Provenance, Source, path};
use crate::text::Language;

/// A file costs more to open than a field does to look at.
const STEPS_PER_FILE: usize = 400;

pub struct Loader<'a> {
    pub tree: &'a dyn FileTree,
    pub budget: Budget,
    pub files: HashSet<Arc<str>>,
}

impl<'a> Loader<'a> {
    pub fn new(tree: &'a dyn FileTree) -> Loader<'a> {
        Loader {
            tree,
            budget: Budget::default(),
            files: HashSet::default(),
        }
    }

    /// The file `relative`, which `entry` of the kustomization in `folder` names.
    pub fn file(
        &mut self,
        folder: &str,
        relative: &str,
        entry: &Data,
    ) -> Result<Source, RenderError> {
        let path = path::join(folder, relative);
        let Some(file) = self.tree.file(&path) else {
            if is_remote(relative) {
                return Err(entry.error(Language::kustomize_remote, relative));
            }
            return Err(entry.error(Language::kustomize_missing, &path));
        };
        if matches!(file.provenance, Provenance::Unreadable(_)) {
            return Err(entry.error(Language::kustomize_unreadable, &path));
        }
        self.budget.spend_steps(STEPS_PER_FILE)?;
        self.budget.spend_bytes(file.text.len())?;
        self.files.insert(path.into());
        Ok(file)
    }

    /// The documents of the file that the string `entry` names.
    pub fn documents(&mut self, folder: &str, entry: &Data) -> Result<Vec<Data>, RenderError> {
        let Some(relative) = entry.str() else {
            return Err(entry.error(Language::kustomize_invalid, "path"));
        };
        let documents = Data::parse_all(&self.file(folder, relative, entry)?)?;
        self.charged(documents)
    }

    /// The documents that the string `entry` holds.
    pub fn embedded(&self, entry: &Data) -> Result<Vec<Data>, RenderError> {
        self.charged(entry.parse_embedded()?)
    }

    pub fn charged(&self, documents: Vec<Data>) -> Result<Vec<Data>, RenderError> {
        self.budget
            .spend_bytes(documents.iter().map(Data::size).sum())?;
        Ok(documents)
    }
}

/// Some fields take either a path or the YAML itself.
pub fn is_inline(entry: &Data) -> bool {
    let text = entry.str().unwrap_or_default();
    text.contains("kind:") || text.trim_start().starts_with('{')
}

fn is_remote(path: &str) -> bool {
    let prefixes = ["git@", "git::", "github.com/", "github.com:"];
    path.contains("://")
        || path.contains("?ref=")
        || prefixes.iter().any(|prefix| path.starts_with(prefix))
}

/// The objects among `documents`, with each `List` replaced by its items.
pub fn objects(documents: Vec<Data>) -> Result<Vec<Data>, RenderError> {
    let mut found = Vec::new();
    for mut document in documents {
        if document.map().is_some_and(Map::is_empty) {
            continue;
        }
        let kind = document.get("kind").text().unwrap_or_default();
        let is_list = kind.ends_with("List");
        if kind.is_empty() {
            return Err(document.error(Language::kustomize_not_an_object, "kind"));
        }
        if is_list && let Some(items) = document.remove("items") {
            if let Value::List(items) = items.value {
                found.extend(objects(items)?);
            }
            continue;
        }
        if !is_list && document.at(&["metadata", "name"]).text().is_none() {
            return Err(document.error(Language::kustomize_not_an_object, "metadata.name"));
        }
        keep_words(&mut document);
        found.push(document);
    }
    Ok(found)
}

/// Kustomize reads objects as YAML 1.2, where `yes` and `off` are words and not booleans.
fn keep_words(data: &mut Data) {
    let is_word = |written: &&str| {
        let words = ["y", "n", "yes", "no", "on", "off"];
        words.iter().any(|word| word.eq_ignore_ascii_case(written))
    };
    if data.bool().is_some()
        && let Some(word) = data.written().filter(is_word)
    {
        data.value = Value::String(word.to_owned());
    }
    if let Some(map) = data.map_mut() {
        for key in ["true", "false"] {
            if let Some((index, _, value)) = map.get_full(key)
                && let Some(origin) = &value.key_origin
                && let Some(word) = origin.file.text.get(origin.bytes.clone()).filter(is_word)
            {
                let word = word.to_owned();
                // If the word is a key already, the two stay apart.
                let _ = map.replace_index(index, word);
            }
        }
    }
    data.children_mut().for_each(keep_words);
}

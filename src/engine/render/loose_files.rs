//! What Compose projects and layers of values share: both are found among the loose files.

use crate::engine::read::syntax::{Excerpt, Node, parse_yaml, split};
use crate::engine::source::{Provenance, ReadAs, Source};

/// The largest values files have a quarter of this. It keeps large pastes from being parsed twice.
const MAX_SIZE: usize = 1_000_000;

/// A test that is cheap enough for every source, after every edit.
pub fn may_be(source: &Source, format: ReadAs) -> bool {
    let is_users = matches!(source.provenance, Provenance::Given | Provenance::InFolder);
    let starts_object = |line: &str| {
        let line = line.trim_start_matches('\u{feff}');
        line.starts_with("apiVersion:") || line.trim_ascii_start().starts_with("\"apiVersion\":")
    };
    is_users
        && source.read_as.is_none_or(|chosen| chosen == format)
        && source.text.len() <= MAX_SIZE
        && !source.is_house_rules()
        && !source.text.lines().any(starts_object)
}

/// Calls `read` on each document that is not empty. None if one does not parse.
pub fn read_documents<T>(source: &Source, mut read: impl FnMut(Node) -> T) -> Option<Vec<T>> {
    let mut rest = Excerpt::new(&source.text, 1);
    let mut results = Vec::new();
    while !rest.as_str().is_empty() {
        let document = split::document(rest.as_str());
        let tree = parse_yaml(rest.slice(document.body)).ok()?;
        if document.bad_separator.is_some() {
            return None;
        }
        if !tree.root().is_null() {
            results.push(read(tree.root()));
        }
        rest = rest.slice(document.next.max(1)..rest.as_str().len());
    }
    Some(results)
}

/// Hands out names, and numbers those that are taken.
#[derive(Default)]
pub struct UniqueNames(foldhash::HashSet<String>);

impl UniqueNames {
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.0.insert(name.clone()) {
            name = format!("{name}-{}", self.0.len() + 1);
        }
        name
    }
}

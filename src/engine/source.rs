//! One input.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The name of the source that holds a team's policies and node pools, apart from what a user pastes.
pub const HOUSE_RULES: &str = "house-rules.yaml";

/// A text to analyse: manifests in YAML or JSON, or anything else that podfit reads. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<String>,
}

impl Source {
    /// Findings in `text` give `name` as their file.
    pub fn new(name: impl AsRef<str>, text: impl Into<String>) -> Source {
        Source { name: name.as_ref().into(), text: Arc::new(text.into()) }
    }

    pub(crate) fn is_house_rules(&self) -> bool {
        &*self.name == HOUSE_RULES
    }
}

/// How many bytes two texts share at the start and at the end, give or take a word. The two never overlap.
pub fn same_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    if old.len() == new.len() && old.as_ptr() == new.as_ptr() {
        return (0, new.len());
    }
    let start = 8 * same_words(old.as_chunks().0.iter().zip(new.as_chunks().0));
    let (old, new) = (old.get(start..).unwrap_or_default(), new.get(start..).unwrap_or_default());
    (start, 8 * same_words(old.as_rchunks().1.iter().rev().zip(new.as_rchunks().1.iter().rev())))
}

fn same_words<'a>(pairs: impl Iterator<Item = (&'a [u8; 8], &'a [u8; 8])>) -> usize {
    pairs.take_while(|(old, new)| u64::from_ne_bytes(**old) == u64::from_ne_bytes(**new)).count()
}

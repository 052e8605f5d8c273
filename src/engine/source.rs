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

//! All that an analysis depends on.

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use super::source::Source;

/// Cloning and comparing it do not touch a text that is unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub sources: Vec<Source>,
    /// What `sources` are a change from.
    pub before: Option<Vec<Source>>,
    pub settings: Settings,
}

impl Input {
    pub fn all_sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().chain(self.before.iter().flatten())
    }
}

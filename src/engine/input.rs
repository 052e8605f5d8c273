//! All that an analysis depends on.

use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::read::read;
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
    /// Analyses it in one go.
    pub fn analyse(&self) -> Analysis {
        let before = self.before.as_ref().map(|before| Analysis::new(read(before), &self.settings, None));
        Analysis::new(read(&self.sources), &self.settings, before.as_ref())
    }

    pub fn all_sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().chain(self.before.iter().flatten())
    }

    pub fn all_sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        self.sources.iter_mut().chain(self.before.iter_mut().flatten())
    }
}

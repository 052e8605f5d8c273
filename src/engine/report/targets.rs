//! Each chart, kustomization or project on its own.

use serde::{Deserialize, Serialize};

use super::namespace::Totals;
use super::verdict::{Statement, Tone};
use crate::engine::facts::Facts;
use crate::engine::query::Query;
use crate::engine::render::TargetKind;
use crate::engine::rules::Finding;
use crate::engine::source::Provenance;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetReport {
    /// Its path from the folder that was given.
    pub name: String,
    pub kind: TargetKind,
    /// It is in the report's totals.
    pub selected: bool,
    /// Another target holds the same object, and neither has been chosen.
    pub alternative: bool,
    pub complete: bool,
    pub summary: Phrase,
    pub totals: Totals,
    /// The worst verdict of its namespaces, or its first error.
    pub verdict: Option<Statement>,
    /// Only an alternative's. Those of a selected target are among the report's own.
    pub findings: Vec<Finding>,
}

/// The worst of these verdicts.
pub fn worst<'a>(verdicts: impl Iterator<Item = &'a Statement>) -> Option<Statement> {
    let rank = |verdict: &&Statement| match verdict.tone {
        Tone::Bad => 0,
        Tone::Warning => 1,
        Tone::Neutral => 2,
        Tone::Good => 3,
    };
    verdicts.min_by_key(rank).cloned()
}

/// The name and the text of each selected target, as it was rendered.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RenderedYaml;

impl Query for RenderedYaml {
    const NAME: &'static str = "rendered";
    type Answer = Vec<(String, String)>;

    fn answer(self, facts: &Facts) -> Self::Answer {
        let sources = facts.reading.map.sources().iter();
        let rendered =
            sources.filter(|source| matches!(source.provenance, Provenance::Rendered(_)));
        rendered
            .map(|source| (source.name.to_string(), source.text.to_string()))
            .collect()
    }
}

//! What a reader has chosen to look at or to try. None of it changes the report.

use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::engine::kube::count::Level;
use crate::engine::kube::runtime::eviction::Signal;
use crate::engine::report::Explain;
use crate::text::{Language, Phrase};

#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    /// Without a choice, the one that the input has most to say in.
    pub(super) section: Option<SectionName>,
    pub(super) sheet: Option<Sheet>,
    pub(super) grouping: Grouping,
    pub(super) level: Level,
    /// The table of workloads shows storage and devices in place of CPU and memory.
    pub(super) other_resources: bool,
    /// The namespace whose quota is shown.
    pub(super) namespace: Option<String>,
    /// The id of the workload whose rollout is drawn.
    pub(super) rollout: Option<String>,
    /// The last text of each field that stands for a setting. One that is refused is only here.
    pub(super) drafts: Vec<(Field, String)>,
    pub what_ifs: WhatIfs,
}

/// What is being tried in the Runtime section.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WhatIfs {
    /// The id of the workload that is inspected, and the name of its container.
    pub(super) workload: Option<String>,
    pub(super) container: Option<String>,
    /// The name of the node under pressure.
    pub(super) node: Option<String>,
    pub(super) signal: Signal,
    pub(super) assumed_percent: Option<u64>,
    pub(super) fill_gaps: bool,
    pub(super) guaranteed: bool,
    pub(super) texts: Vec<(Field, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionName {
    Workloads,
    Findings,
    Quota,
    Nodes,
    Runtime,
}

/// What opens over an answer.
#[derive(Clone, PartialEq)]
pub enum Sheet {
    Sum(Explain),
    /// The workload with this id.
    Workload(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Grouping {
    #[default]
    Workload,
    Container,
    Namespace,
}

impl Choices {
    /// Drops all that was about one text, for when another takes its place.
    pub fn forget_input(&mut self) {
        *self = Choices::default();
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref()
    }

    /// A field for a setting whose text does not parse, and why that leaves no verdict.
    pub fn refused(&self, language: Language) -> Option<(&Field, Phrase)> {
        let mut drafts = self.drafts.iter();
        let (field, text) = drafts.find(|(field, text)| !field.accepts(text))?;
        Some((
            field,
            language.verdict_withheld(&field.label(language), text),
        ))
    }

    pub(super) fn typed(&self, field: &Field) -> Option<&str> {
        let mut texts = self.drafts.iter().chain(&self.what_ifs.texts);
        let (_, text) = texts.find(|(typed_in, _)| typed_in == field)?;
        Some(text)
    }

    pub(super) fn set_typed(&mut self, field: Field, text: Option<String>) {
        let texts = if field.is_what_if() {
            &mut self.what_ifs.texts
        } else {
            &mut self.drafts
        };
        texts.retain(|(typed_in, _)| *typed_in != field);
        if let Some(text) = text {
            texts.push((field, text));
        }
    }
}

impl SectionName {
    pub const ALL: [SectionName; 5] = [
        SectionName::Workloads,
        SectionName::Findings,
        SectionName::Quota,
        SectionName::Nodes,
        SectionName::Runtime,
    ];

    /// Its name in ids.
    pub fn code(self) -> &'static str {
        match self {
            SectionName::Workloads => "workloads",
            SectionName::Findings => "findings",
            SectionName::Quota => "quota",
            SectionName::Nodes => "nodes",
            SectionName::Runtime => "runtime",
        }
    }

    pub fn title(self, language: Language) -> Phrase {
        match self {
            SectionName::Workloads => language.breakdown_title(),
            SectionName::Findings => language.findings_title(),
            SectionName::Quota => language.section_quota(),
            SectionName::Nodes => language.nodes_title(),
            SectionName::Runtime => language.runtime_title(),
        }
    }
}

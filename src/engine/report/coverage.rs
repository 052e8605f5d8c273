//! What became of every file and document, grouped by file, state and reason.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Coverage, Document, Guessed, NoPods, NotCounted, ReadErrorKind, Span};
use crate::engine::rules::{Place, not_counted_message};
use crate::engine::targets::{FileRole, OwnedFile, TargetCoverage};
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoverageEntry {
    pub file: Option<Arc<str>>,
    /// Of the first such document.
    pub line: Option<usize>,
    pub state: CoverageState,
    /// What `count` counts.
    pub unit: CoverageUnit,
    pub count: u64,
    pub message: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CoverageState {
    Counted,
    Guessed,
    NoPods,
    NotCounted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CoverageUnit {
    Document,
    File,
    Release,
    /// A chart, a kustomization or a Compose project.
    Target,
}

/// Documents are listed together if only their names differ.
#[derive(PartialEq, Eq, Hash)]
enum Reason<'a> {
    Exactly(&'a Coverage),
    NotCounted(Discriminant<NotCounted>),
}

pub fn entries(facts: &Facts) -> Vec<CoverageEntry> {
    let injections: HashMap<Span, Document> = facts
        .unknown_injections()
        .map(|(workload, reason)| (workload.object.meta.span, injection(workload, reason)))
        .collect();
    let mut groups: IndexMap<_, (&Document, u64), foldhash::fast::RandomState> =
        IndexMap::default();
    for document in &facts.reading.inventory.documents {
        let document = match injections.get(&document.span) {
            Some(injection) if !document.coverage.is_not_counted() => injection,
            _ => document,
        };
        let file = facts.reading.map.file_name(document.span);
        let has_failed = || {
            facts
                .targets
                .failures
                .iter()
                .any(|failure| Some(&*failure.target) == file)
        };
        let reason = match &document.coverage {
            Coverage::NoPods(NoPods::List) => continue,
            Coverage::NoPods(NoPods::Empty) if has_failed() => continue,
            Coverage::NotCounted(reason) => Reason::NotCounted(discriminant(reason)),
            other => Reason::Exactly(other),
        };
        groups.entry((file, reason)).or_insert((document, 0)).1 += document.count;
    }
    let mut entries: Vec<_> = groups
        .into_values()
        .map(|(first, count)| entry(facts, first, count))
        .collect();
    add_targets(facts.settings.language, &facts.targets, &mut entries);
    entries
}

/// Reading counts such a document. Only admission shows that it is not counted in full.
fn injection(workload: &WorkloadState, reason: NotCounted) -> Document {
    Document {
        span: workload.object.meta.span,
        coverage: Coverage::NotCounted(reason),
        is_object: true,
        count: 1,
    }
}

/// `complete` follows from this alone.
pub fn is_complete(entries: &[CoverageEntry]) -> bool {
    entries
        .iter()
        .all(|entry| entry.state != CoverageState::NotCounted)
}

fn entry(facts: &Facts, first: &Document, count: u64) -> CoverageEntry {
    let language = facts.settings.language;
    let (state, message) = match &first.coverage {
        Coverage::Counted => (CoverageState::Counted, language.coverage_counted(count)),
        Coverage::Guessed(reason) => (CoverageState::Guessed, guessed(language, reason)),
        Coverage::NoPods(reason) => (CoverageState::NoPods, no_pods(language, *reason, count)),
        Coverage::NotCounted(_) if is_missing_input(facts, first) => {
            (CoverageState::NotCounted, language.coverage_no_input())
        }
        Coverage::NotCounted(reason) => (
            CoverageState::NotCounted,
            not_counted(language, reason, count),
        ),
    };
    let unit = match &first.coverage {
        Coverage::NotCounted(NotCounted::Release(_)) => CoverageUnit::Release,
        Coverage::NotCounted(NotCounted::Unreadable(_) | NotCounted::ProjectFile) => {
            CoverageUnit::File
        }
        _ => CoverageUnit::Document,
    };
    let place = Place::of(facts, first.span);
    CoverageEntry {
        line: place.as_ref().map(|place| place.line),
        file: place.map(|place| place.file),
        state,
        unit,
        count,
        message,
    }
}

fn is_missing_input(facts: &Facts, document: &Document) -> bool {
    // That error is found after all others.
    let last = facts.reading.inventory.errors.last();
    last.is_some_and(|error| {
        error.span == document.span && matches!(error.kind, ReadErrorKind::NoInput)
    })
}

pub fn guessed(language: Language, reason: &Guessed) -> Phrase {
    match reason {
        Guessed::Fragment | Guessed::WithoutType => language.coverage_fragment(),
        Guessed::HelmValues => language.coverage_values(),
        Guessed::UnknownKind { kind } => language.coverage_unknown_kind(kind),
        Guessed::VariableDefaults(defaults) => {
            let settings: Vec<_> = defaults
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .collect();
            language.coverage_variables(&language.names(settings.iter().map(String::as_str)))
        }
    }
}

fn no_pods(language: Language, reason: NoPods, count: u64) -> Phrase {
    match reason {
        NoPods::Kind | NoPods::List => language.coverage_no_pods_kind(count),
        NoPods::Unrelated => language.coverage_unrelated(),
        NoPods::Prose => language.coverage_prose(),
        NoPods::Observations => language.coverage_observations(),
        NoPods::Empty => language.coverage_empty(),
        NoPods::MadeWorkloads => language.coverage_made(),
    }
}

fn not_counted(language: Language, first: &NotCounted, count: u64) -> Phrase {
    let message = not_counted_message(language, first, count);
    if count == 1 || *first == NotCounted::Error {
        return message;
    }
    language.coverage_and_more(&message, count - 1)
}

/// A target that is not counted has one entry, and its files point to it.
fn add_targets(language: Language, targets: &TargetCoverage, entries: &mut Vec<CoverageEntry>) {
    for OwnedFile { name, target, role } in &targets.files {
        let (state, message) = match role {
            FileRole::Rendered => (CoverageState::Counted, language.coverage_rendered(target)),
            FileRole::Unused => (CoverageState::NoPods, language.coverage_unused(target)),
            FileRole::NotChosen => (CoverageState::NoPods, language.coverage_alternative(target)),
            FileRole::NotInstalled => (
                CoverageState::NoPods,
                language.coverage_not_installed(target),
            ),
            FileRole::Failed => continue,
        };
        let file = Some(name.clone());
        entries.push(CoverageEntry {
            file,
            line: None,
            state,
            unit: CoverageUnit::File,
            count: 1,
            message,
        });
    }
    let mut not_counted = |file, line, count, message| {
        let (state, unit) = (CoverageState::NotCounted, CoverageUnit::Target);
        entries.push(CoverageEntry {
            file,
            line,
            state,
            unit,
            count,
            message,
        });
    };
    for failures in targets
        .failures
        .chunk_by(|one, other| one.target == other.target)
    {
        let first = &failures[0];
        let place = first.error.origin.as_ref().map(Place::of_origin);
        let file = place
            .as_ref()
            .map_or_else(|| first.target.as_str().into(), |place| place.file.clone());
        not_counted(
            Some(file),
            place.map(|place| place.line),
            1,
            first.error.message(language),
        );
    }
    for choice in &targets.open_choices {
        let names = language.names(choice.targets.iter().map(String::as_str));
        not_counted(
            None,
            None,
            choice.targets.len() as u64,
            language.not_counted_alternatives(&names, &choice.object),
        );
    }
}

//! Findings, and how a rule collects them.

use std::sync::Arc;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::fix::Fix;
use super::{Rule, Severity};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Ignore, Span};
use crate::engine::read::Written;
use crate::engine::source::Origin;
use crate::text::{Phrase, Style};

/// Something that is wrong with the input, or worth knowing about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `memory-millibytes`.
    pub rule: String,
    /// How much it matters.
    pub severity: Severity,
    /// The id of the workload that it is about: `Kind/namespace/name`.
    pub workload: Option<String>,
    /// The name of the source that it points into.
    pub file: Option<String>,
    /// The line that it points at, from 1.
    pub line: Option<usize>,
    /// The bytes to underline.
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) message: Phrase,
    /// The server's or the scheduler's own sentences, if it has any.
    pub(crate) reasons: Vec<String>,
    pub(crate) fixes: Vec<Fix>,
    /// There is an older input, and it did not have this finding.
    pub(crate) new: bool,
}

/// How many of a rule's findings are left out, by the settings or by annotations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ignored {
    pub rule: String,
    pub count: u64,
}

impl Finding {
    /// What is wrong, what will happen, and what to write instead.
    pub fn message(&self) -> String {
        self.message.to_string()
    }

    pub(crate) fn place(&self) -> Option<Place> {
        Some(Place {
            file: self.file.as_deref()?.into(),
            line: self.line?,
            start: self.start,
            end: self.end,
        })
    }

    /// Offers fixes, the likeliest first.
    pub(crate) fn fixes(&mut self, fixes: impl IntoIterator<Item = Fix>) -> &mut Finding {
        self.fixes.extend(fixes);
        self
    }

    pub(crate) fn reasons(&mut self, sentences: impl IntoIterator<Item = String>) -> &mut Finding {
        self.reasons.extend(sentences);
        self
    }
}

/// A range of UTF-8 bytes in one source, and the line that it starts on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn of(facts: &Facts, span: Span) -> Option<Place> {
        facts.reading.map.written(span).map(Place::from)
    }

    pub fn of_origin(origin: &Origin) -> Place {
        Written::at(origin).into()
    }
}

impl From<Written<'_>> for Place {
    fn from(Written { file, bytes, line }: Written) -> Place {
        Place {
            file: file.name.clone(),
            line,
            start: bytes.start,
            end: bytes.end,
        }
    }
}

/// One rule's findings.
pub struct Findings<'a> {
    facts: &'a Facts,
    rule: &'static Rule,
    list: Vec<Finding>,
    /// The annotations that name the rule.
    ignores: Vec<&'a Ignore>,
    /// The indices in `list` of the findings that those cover, in order.
    ignored: Vec<usize>,
    seen: HashSet<[u32; 3]>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(facts: &'a Facts, rule: &'static Rule) -> Findings<'a> {
        let ignores = facts.reading.inventory.ignores.iter();
        let names_rule = |ignore: &&Ignore| ignore.rules().any(|name| name == rule.name);
        Findings {
            facts,
            rule,
            list: Vec::new(),
            ignores: ignores.filter(names_rule).collect(),
            ignored: Vec::new(),
            seen: HashSet::default(),
        }
    }

    /// A finding at `span`, or if that is nowhere at its workload. Chain `fixes` and `reasons` to
    /// it.
    pub fn add(
        &mut self,
        span: Span,
        workload: Option<&WorkloadState>,
        message: Phrase,
    ) -> &mut Finding {
        let span = workload.map_or(span, |workload| span.or(workload.object.meta.span));
        let mut message = self.naming(workload, message);
        if let Some(template) = self.facts.reading.map.template(span) {
            message = self
                .facts
                .settings
                .language
                .finding_in_template(&message, template);
        }
        let owner = workload.map_or(span, |workload| workload.object.meta.span);
        let is_covered = |ignore: &&Ignore| ignore.covers(span) || ignore.covers(owner);
        if self.ignores.iter().any(is_covered) {
            self.ignored.push(self.list.len());
        }
        let finding = self.add_at(Place::of(self.facts, span), message);
        finding.workload = workload.map(|workload| workload.id.clone());
        finding
    }

    pub fn add_at(&mut self, place: Option<Place>, message: Phrase) -> &mut Finding {
        let at = self.list.len();
        self.list.push(Finding {
            rule: self.rule.name.to_owned(),
            severity: self.rule.severity,
            workload: None,
            file: place.as_ref().map(|place| place.file.to_string()),
            line: place.as_ref().map(|place| place.line),
            start: place.as_ref().map_or(0, |place| place.start),
            end: place.as_ref().map_or(0, |place| place.end),
            message,
            reasons: Vec::new(),
            fixes: Vec::new(),
            new: false,
        });
        &mut self.list[at]
    }

    /// Among several workloads, a message that does not name its own starts with the name.
    fn naming(&self, workload: Option<&WorkloadState>, message: Phrase) -> Phrase {
        let Some(workload) = workload else {
            return message;
        };
        let label = workload.label();
        let is_named = message.pieces().any(|piece| piece == (Style::Name, label));
        if workload.name().is_empty() || is_named || self.facts.cluster.workloads.len() == 1 {
            return message;
        }
        self.facts.settings.language.about(label, &message)
    }

    /// True the first time that it is asked about a span: text that aliases repeat is still one
    /// cause.
    pub fn is_first_at(&mut self, span: Span) -> bool {
        span == Span::NOWHERE || self.seen.insert([span.piece, span.start, span.end])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Those to report, and the number of those that are ignored.
    pub(super) fn finish(mut self) -> (Vec<Finding>, usize) {
        let muted = &self.facts.settings.ignore;
        if muted.iter().any(|name| name == self.rule.name) {
            return (Vec::new(), self.list.len());
        }
        let mut indices = 0..;
        let is_ignored = |index| self.ignored.binary_search(&index).is_ok();
        self.list
            .retain(|_| !indices.next().is_some_and(is_ignored));
        (self.list, self.ignored.len())
    }
}

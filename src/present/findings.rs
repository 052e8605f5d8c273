//! What is wrong, worst first, grouped by rule.

use std::ops::Range;

use super::change::Change;
use super::controls::{Action, Button};
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use super::table::{Cell, plain};
use crate::engine::rules::fix::Fix;
use crate::engine::rules::{self, Severity};
use crate::text::Phrase;

/// The findings of one rule.
#[derive(Clone, PartialEq)]
pub struct FindingGroup {
    pub rule: String,
    /// The rule's title, in the tone of its severity.
    pub title: Statement,
    /// "Error:", for where a tone cannot be seen.
    pub severity: Phrase,
    /// "3 places", if there are several.
    pub count: Option<Phrase>,
    /// Their indices in the report.
    pub findings: Range<usize>,
    pub starts_open: bool,
    /// To the rule's page, and to mute it.
    pub links: Vec<Button>,
}

/// A message about a place in the input.
#[derive(Clone, Default, PartialEq)]
pub struct Remark {
    pub message: Phrase,
    pub place: Option<Cell>,
    /// Kubernetes' own sentences.
    pub reasons: Vec<String>,
    pub fixes: Vec<Fix>,
}

impl Presenter<'_> {
    /// "2 errors", "1 warning" and "5 notes", as far as there are any.
    pub fn finding_counts(self) -> Vec<Statement> {
        let mut counts = Vec::new();
        for same in self
            .report
            .findings
            .chunk_by(|a, b| a.severity == b.severity)
        {
            let (severity, count) = (same[0].severity, same.len() as u64);
            counts.push(Tone::from(severity).says(match severity {
                Severity::Error => self.language.findings_errors(count),
                Severity::Warning => self.language.findings_warnings(count),
                Severity::Info => self.language.findings_notes(count),
            }));
        }
        counts
    }

    pub fn finding_groups(self) -> Vec<FindingGroup> {
        let mut groups = Vec::new();
        let mut start = 0;
        let findings = &self.report.findings;
        for same in findings.chunk_by(|a, b| (&a.rule, a.severity) == (&b.rule, b.severity)) {
            groups.push(self.finding_group(start..start + same.len()));
            start += same.len();
        }
        groups
    }

    pub fn finding(self, index: usize) -> Option<Remark> {
        let finding = self.report.findings.get(index)?;
        Some(Remark {
            message: finding.message.clone(),
            place: finding.place().map(|place| self.place(&place)),
            reasons: finding.reasons.clone(),
            fixes: finding.fixes.clone(),
        })
    }

    /// "3 findings of `missing-request` are ignored."
    pub fn ignored_findings(self) -> Option<Phrase> {
        let ignored = &self.report.ignored;
        let count = ignored.iter().map(|own| own.count).sum();
        let rules = ignored.iter().map(|own| own.rule.as_str());
        let language = self.language;
        (count > 0).then(|| language.findings_ignored(count, &language.codes(rules)))
    }

    /// There is nothing to tell but that there is nothing.
    pub(super) fn is_empty_input(self) -> bool {
        let report = self.report;
        matches!(&report.findings[..], [only] if only.rule == "no-input")
            && report.workloads.is_empty()
    }

    /// "2 rules muted", and a button to unmute each.
    pub fn muted_rules(self) -> Option<(Phrase, Vec<Button>)> {
        let (language, muted) = (self.language, &self.settings.ignore);
        if muted.is_empty() {
            return None;
        }
        let unmute = |rule: &String| {
            let change = Change::Mute {
                rule: rule.clone(),
                muted: false,
            };
            Button::new(language.findings_unmute(rule), change)
        };
        let buttons = muted.iter().map(unmute).collect();
        Some((language.findings_muted(muted.len() as u64), buttons))
    }

    fn finding_group(self, findings: Range<usize>) -> FindingGroup {
        let (language, all) = (self.language, &self.report.findings);
        let first = &all[findings.start];
        let title = match rules::named(&first.rule) {
            Some(rule) => (rule.title)(language),
            None => plain(&first.rule),
        };
        let severity = match first.severity {
            Severity::Error => language.findings_error(),
            Severity::Warning => language.findings_warning(),
            Severity::Info => language.findings_note(),
        };
        // Notes give way to anything worse.
        let starts_open = first.severity != Severity::Info || all[0].severity == Severity::Info;
        let about = Button {
            label: language.findings_about(&first.rule),
            action: Action::Topic(first.rule.clone()),
        };
        let mute = Change::Mute {
            rule: first.rule.clone(),
            muted: true,
        };
        FindingGroup {
            rule: first.rule.clone(),
            title: Tone::from(first.severity).says(title),
            severity,
            count: match findings.len() {
                1 => None,
                count => Some(language.findings_count(count as u64)),
            },
            findings,
            starts_open,
            links: vec![about, Button::new(language.findings_mute(), mute)],
        }
    }
}

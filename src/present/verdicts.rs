//! What leads an answer: whether it fits, and what to do if it does not.

use super::change::Change;
use super::choices::SectionName;
use super::controls::{Action, Button};
use super::presenter::Presenter;
use super::statement::{Statement, Tone};
use crate::engine::report::NamespaceReport;
use crate::engine::rules::fix::Fix;
use crate::engine::rules::{Finding, Severity};
use crate::text::{Phrase, Style};

/// The rest are counted, and stand in their sections.
const MAX_VERDICTS: usize = 3;

/// The rules whose findings a namespace's verdict sums up.
const ADMISSION_RULES: [&str; 8] = [
    "invalid",
    "request-above-limit",
    "limitrange-violation",
    "quota-must-specify",
    "quota-exceeded",
    "quota-blocks-rollout",
    "quota-slows-rollout",
    "quota-caps-autoscaler",
];

#[derive(Clone, PartialEq)]
pub struct Verdict {
    pub statement: Statement,
    /// The likeliest cure.
    pub fix: Option<Fix>,
    /// Leads to the rest of the story, unless that is in view.
    pub details: Option<Button>,
    pub button: Option<Button>,
}

/// Worst first.
#[derive(Clone, PartialEq)]
pub struct Verdicts {
    pub shown: Vec<Verdict>,
    /// A count of the others.
    pub rest: Option<Phrase>,
}

impl<'a> Presenter<'a> {
    /// What is requested, in a sentence or two.
    pub fn headline(self) -> &'a Phrase {
        &self.report.summary
    }

    /// Each namespace's verdict, and that of the nodes.
    pub fn verdicts(self) -> Verdicts {
        if let Some(withheld) = self.withheld_verdict() {
            return Verdicts {
                shown: vec![withheld],
                rest: None,
            };
        }
        let mut judged: Vec<(&NamespaceReport, Tone)> = Vec::new();
        for namespace in &self.report.namespaces {
            if let Some(verdict) = &namespace.verdict {
                judged.push((namespace, verdict.tone.into()));
            }
        }
        judged.sort_by_cached_key(|(_, tone)| *tone);
        let worst = judged.iter().take(MAX_VERDICTS);
        let mut shown: Vec<Verdict> = worst
            .filter_map(|(namespace, _)| self.namespace_verdict(namespace))
            .collect();
        if let Some(statement) = self.nodes_verdict() {
            shown.push(self.verdict(statement, SectionName::Nodes));
        }
        shown.sort_by_cached_key(|verdict| verdict.statement.tone);
        let rest = match judged.len().saturating_sub(MAX_VERDICTS) {
            0 => None,
            rest => Some(self.language.answer_more_verdicts(rest as u64)),
        };
        Verdicts { shown, rest }
    }

    /// The verdicts, with the worst of what a front that shows one section at a time would hide.
    pub fn verdicts_and_alerts(self) -> Verdicts {
        let mut verdicts = self.verdicts();
        if let Some(error) = self.first_untold_error() {
            let statement = Tone::Error.says(error.message.clone());
            let alert = Verdict {
                fix: error.fixes.first().cloned(),
                ..self.verdict(statement, SectionName::Findings)
            };
            verdicts.shown.push(alert);
        }
        let diagnoses = self.report.observed.diagnoses.iter();
        if let Some(worst) = diagnoses.min_by_key(|diagnosis| Tone::from(diagnosis.tone))
            && self.section() != SectionName::Runtime
        {
            let statement = Tone::from(worst.tone).says(worst.message.clone());
            let alert = self.verdict(statement, SectionName::Runtime);
            verdicts.shown.push(alert);
        }
        verdicts
            .shown
            .sort_by_cached_key(|verdict| verdict.statement.tone);
        verdicts
    }

    /// Stands in for all verdicts while a field that they rest on is refused.
    pub(super) fn withheld_verdict(self) -> Option<Verdict> {
        let language = self.language;
        let (field, message) = self.choices.refused(language)?;
        let discard = Change::Discard(field.clone());
        Some(Verdict {
            statement: Tone::Neutral.says(message),
            fix: None,
            details: None,
            button: Some(Button::new(language.verdict_discard(), discard)),
        })
    }

    /// It names its namespace where there are several.
    pub(super) fn namespace_verdict(self, namespace: &NamespaceReport) -> Option<Verdict> {
        let mut statement = Statement::from(namespace.verdict.as_ref()?);
        let cause = self.cause_of(namespace, &statement);
        if self.report.namespaces.len() > 1 {
            statement.message = self.language.about(&namespace.name, &statement.message);
        }
        let mut verdict = self.verdict(statement, SectionName::Quota);
        verdict.fix = cause.and_then(|finding| finding.fixes.first().cloned());
        if let Some(details) = &mut verdict.details {
            details.action = Action::Change(Change::QuotaOf(namespace.name.clone()));
        }
        Some(verdict)
    }

    /// Good news needs no further reading.
    fn verdict(self, statement: Statement, section: SectionName) -> Verdict {
        let mut details = None;
        if statement.tone != Tone::Good && section != self.section() {
            let label = self.language.verdict_details();
            details = Some(Button::new(label, Change::Section(section)));
        }
        Verdict {
            statement,
            fix: None,
            details,
            button: None,
        }
    }

    pub(super) fn nodes_verdict(self) -> Option<Statement> {
        if let Some(pool) = self.unreadable_pool() {
            return Some(Tone::Neutral.says(self.language.verdict_pool_withheld(&pool.name)));
        }
        let cluster = self.report.cluster.as_ref()?;
        let so_far = || self.language.verdict_so_far(&cluster.verdict);
        Some(match (cluster.severity, self.report.complete) {
            (None, true) => Tone::Good.says(cluster.verdict.clone()),
            (None, false) => Tone::Neutral.says(so_far()),
            // More pods would not mend an error.
            (Some(severity @ Severity::Error), _) | (Some(severity), true) => {
                Tone::from(severity).says(cluster.verdict.clone())
            }
            (Some(severity), false) => Tone::from(severity).says(so_far()),
        })
    }

    /// The finding that says the same as a verdict at more length: the worst one about the
    /// workload that the verdict names, or about its namespace if it names none.
    fn cause_of(self, namespace: &NamespaceReport, verdict: &Statement) -> Option<&'a Finding> {
        if verdict.tone > Tone::Warning {
            return None;
        }
        let mut pieces = verdict.message.pieces();
        let named = pieces.find(|(style, _)| *style == Style::Name);
        let is_cause = |finding: &&Finding| {
            if !ADMISSION_RULES.contains(&finding.rule.as_str()) {
                return false;
            }
            match (&finding.workload, named) {
                (Some(id), Some((_, name))) => id.ends_with(&format!("/{}/{name}", namespace.name)),
                (Some(id), None) => id.split('/').nth(1) == Some(&namespace.name),
                (None, _) => self.report.namespaces.len() == 1,
            }
        };
        self.report.findings.iter().find(is_cause)
    }

    fn first_untold_error(self) -> Option<&'a Finding> {
        if self.is_only_pasted_errors() {
            return None;
        }
        let report = self.report;
        let mut verdicts = report
            .namespaces
            .iter()
            .flat_map(|namespace| &namespace.verdict);
        let refusals_are_told = verdicts.any(|verdict| Tone::from(verdict.tone) == Tone::Error);
        let is_told = |finding: &Finding| {
            let rule = finding.rule.as_str();
            (refusals_are_told && ADMISSION_RULES.contains(&rule))
                || (report.cluster.is_some() && rule == "unschedulable")
                || report
                    .input
                    .errors
                    .iter()
                    .any(|error| error.place == finding.place())
        };
        let findings = report.findings.iter();
        findings
            .take_while(|finding| finding.severity == Severity::Error)
            .find(|finding| !is_told(finding))
    }
}

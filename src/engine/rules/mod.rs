//! What podfit has to say about an input. Each rule is one file: its check, its fixes, and its page
//! in the Reference.

mod findings;
pub mod fix;
mod nodes;
pub mod pasted;
mod pod;
mod policy;
mod reading;
mod runtime;
mod units;

pub use findings::{Finding, Findings, Ignored, Place};
pub use nodes::{
    disks_left_behind, may_be_launched_after_all, pool_error, pool_fault, preemption_message,
    remedy_fix,
};
pub use pod::{make_guaranteed, why_not_guaranteed};
pub use reading::not_counted::message as not_counted_message;
pub use runtime::missing_request_message;
use serde::{Deserialize, Serialize};

use super::facts::Facts;
use crate::text::{Language, Phrase};

/// Every rule, by area, in the order of the Reference.
pub const AREAS: &[Area] = &[
    Area {
        title: Language::area_reading,
        rules: reading::RULES,
    },
    Area {
        title: Language::area_units,
        rules: units::RULES,
    },
    Area {
        title: Language::area_pod,
        rules: pod::RULES,
    },
    Area {
        title: Language::area_policy,
        rules: policy::RULES,
    },
    Area {
        title: Language::area_nodes,
        rules: nodes::RULES,
    },
    Area {
        title: Language::area_runtime,
        rules: runtime::RULES,
    },
];

pub struct Area {
    pub title: fn(Language) -> Phrase,
    pub rules: &'static [Rule],
}

pub struct Rule {
    /// It is promised for good: people mute rules by name.
    pub name: &'static str,
    pub severity: Severity,
    pub check: fn(&Facts, &mut Findings),
    /// A few words, to head its findings.
    pub title: fn(Language) -> Phrase,
    /// Why it matters, for the Reference.
    pub explanation: fn(Language) -> Phrase,
    /// A short input that has this finding. A test holds it to that.
    pub example: &'static str,
}

impl Rule {
    /// The name of the example's file, which a first line such as `# kustomization.yaml` gives.
    pub fn example_file(&self) -> &'static str {
        let comment = self
            .example
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "));
        comment
            .filter(|name| name.ends_with(".yaml"))
            .unwrap_or("example.yaml")
    }
}

/// How much a finding matters. It sorts worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Severity {
    /// Kubernetes refuses it, or it cannot be what was meant.
    Error,
    /// It is likely to hurt.
    Warning,
    /// It is worth knowing.
    Info,
}

impl Severity {
    pub(crate) fn title(self, language: Language) -> Phrase {
        match self {
            Severity::Error => language.export_error(),
            Severity::Warning => language.export_warning(),
            Severity::Info => language.export_info(),
        }
    }
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    AREAS.iter().flat_map(|area| area.rules)
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}

/// The findings: worst first, then by rule, then in input order. Those that are ignored are only
/// counted.
pub fn check(facts: &Facts) -> (Vec<Finding>, Vec<Ignored>) {
    let (mut found, mut ignored) = (Vec::new(), Vec::new());
    for severity in [Severity::Error, Severity::Warning, Severity::Info] {
        for rule in all().filter(|rule| rule.severity == severity) {
            let mut findings = Findings::new(facts, rule);
            (rule.check)(facts, &mut findings);
            pasted::add_to(rule.name, facts, &mut findings);
            let (reported, count) = findings.finish();
            found.extend(reported);
            if count > 0 {
                ignored.push(Ignored {
                    rule: rule.name.to_owned(),
                    count: count as u64,
                });
            }
        }
    }
    // A finding that rests on a guess is a warning, whatever its rule's severity.
    found.sort_by_cached_key(|finding| finding.severity);
    (found, ignored)
}

#[cfg(test)]
mod tests {
    use crate::{Settings, Source, analyze};

    #[test]
    fn each_rules_example_has_its_finding() {
        for rule in super::all() {
            let report = analyze(
                &[Source::new(rule.example_file(), rule.example)],
                &Settings::default(),
            );
            let found: Vec<&str> = report
                .findings
                .iter()
                .map(|finding| finding.rule.as_str())
                .collect();
            assert!(
                found.contains(&rule.name),
                "{} has only {found:?}",
                rule.name
            );
        }
    }
}

//! Input with nothing in it.

use crate::engine::facts::Facts;
use crate::engine::model::ReadErrorKind;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "no-input",
    severity: Severity::Error,
    check,
    title: Language::no_input_title,
    explanation: Language::no_input_explanation,
    example: "# The command that was to print manifests has failed.\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    for error in &facts.reading.inventory.errors {
        if matches!(error.kind, ReadErrorKind::NoInput) {
            findings.add(error.span, None, facts.settings.language.no_input_found());
        }
    }
}

//! `1.1Gi` is not a whole number of bytes.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "memory-fractional",
    severity: Severity::Info,
    check: |facts, findings| mistakes::report(facts, findings, &[MistakeKind::Fractional]),
    title: Language::memory_fractional_title,
    explanation: Language::memory_fractional_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 1.1Gi\n",
};

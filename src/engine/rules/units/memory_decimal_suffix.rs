//! `512M` is less than `512Mi`.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "memory-decimal-suffix",
    severity: Severity::Warning,
    check: |facts, findings| mistakes::report(facts, findings, &[MistakeKind::DecimalSuffix]),
    title: Language::memory_decimal_suffix_title,
    explanation: Language::memory_decimal_suffix_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 512M\n",
};

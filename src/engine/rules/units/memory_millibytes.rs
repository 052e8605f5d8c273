//! `512m` of memory is half a byte.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "memory-millibytes",
    severity: Severity::Error,
    check: |facts, findings| mistakes::report(facts, findings, &[MistakeKind::Millibytes]),
    title: Language::memory_millibytes_title,
    explanation: Language::memory_millibytes_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 512m\n",
};

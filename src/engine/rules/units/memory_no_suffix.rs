//! `512` of memory is 512 bytes.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "memory-no-suffix",
    severity: Severity::Error,
    check: |facts, findings| mistakes::report(facts, findings, &[MistakeKind::BareBytes]),
    title: Language::memory_no_suffix_title,
    explanation: Language::memory_no_suffix_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 512\n",
};

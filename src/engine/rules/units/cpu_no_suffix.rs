//! `500` of CPU is 500 cores.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "cpu-no-suffix",
    severity: Severity::Warning,
    check: |facts, findings| mistakes::report(facts, findings, &[MistakeKind::BareCores]),
    title: Language::cpu_no_suffix_title,
    explanation: Language::cpu_no_suffix_why,
    example: "resources:\n  requests:\n    cpu: 500\n    memory: 128Mi\n",
};

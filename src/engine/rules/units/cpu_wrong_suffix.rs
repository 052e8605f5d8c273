//! `100M` of CPU is a hundred million cores.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "cpu-wrong-suffix",
    severity: Severity::Error,
    check: |facts, findings| mistakes::report(facts, findings, &[MistakeKind::CpuSizeSuffix]),
    title: Language::cpu_wrong_suffix_title,
    explanation: Language::cpu_wrong_suffix_why,
    example: "resources:\n  requests:\n    cpu: 100M\n    memory: 128Mi\n",
};

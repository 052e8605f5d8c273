//! `500` of CPU is 500 cores.

use super::slips;
use crate::engine::quantity::SlipKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "cpu-no-suffix",
    severity: Severity::Warning,
    check: |facts, findings| slips::report(facts, findings, &[SlipKind::BareCores]),
    title: Language::cpu_no_suffix_title,
    explanation: Language::cpu_no_suffix_why,
    example: "resources:\n  requests:\n    cpu: 500\n    memory: 128Mi\n",
};

//! `512m` of memory is half a byte.

use super::slips;
use crate::engine::quantity::SlipKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "memory-millibytes",
    severity: Severity::Error,
    check: |facts, findings| slips::report(facts, findings, &[SlipKind::Millibytes]),
    title: Language::memory_millibytes_title,
    explanation: Language::memory_millibytes_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 512m\n",
};

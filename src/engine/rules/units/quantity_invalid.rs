//! Text that is no quantity, or one too large for Kubernetes.

use super::slips;
use crate::engine::quantity::SlipKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "quantity-invalid",
    severity: Severity::Error,
    check: |facts, findings| {
        slips::report(facts, findings, &[SlipKind::Invalid, SlipKind::Overflow])
    },
    title: Language::quantity_invalid_title,
    explanation: Language::quantity_invalid_why,
    example: "resources:\n  requests:\n    cpu: 0,5\n    memory: 1GB\n",
};

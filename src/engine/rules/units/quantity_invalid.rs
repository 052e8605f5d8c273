//! Text that is no quantity, or one too large for Kubernetes.

use super::mistakes;
use crate::engine::quantity::MistakeKind;
use crate::engine::rules::{Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "quantity-invalid",
    severity: Severity::Error,
    check: |facts, findings| {
        mistakes::report(
            facts,
            findings,
            &[MistakeKind::Invalid, MistakeKind::Overflow],
        )
    },
    title: Language::quantity_invalid_title,
    explanation: Language::quantity_invalid_why,
    example: "resources:\n  requests:\n    cpu: 0,5\n    memory: 1GB\n",
};

//! A limit many times its request.

use super::helpers::{fully_read, has_serious_mistake};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::{Side, Span};
use crate::engine::quantity::Decimal;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

const NOTABLE_MEMORY_RATIO: u64 = 4;

/// CPU that is not there only slows a container, so it is allowed more than memory.
const NOTABLE_CPU_RATIO: u64 = 10;

pub const RULE: Rule = Rule {
    name: "limit-ratio",
    severity: Severity::Info,
    check,
    title: Language::limit_ratio_title,
    explanation: Language::limit_ratio_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 128Mi\n  limits:\n    memory: 2Gi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in fully_read(facts) {
        if let Some((span, name, ratio)) = first_above(workload, "memory", NOTABLE_MEMORY_RATIO) {
            findings.add(
                span,
                Some(workload),
                language.limit_ratio_memory(name, ratio),
            );
        } else if let Some((span, name, ratio)) = first_above(workload, "cpu", NOTABLE_CPU_RATIO) {
            findings.add(span, Some(workload), language.limit_ratio_cpu(name, ratio));
        }
    }
}

/// The first container that the user wrote whose limit is at least `times` its request.
fn first_above<'a>(
    workload: &'a WorkloadState,
    resource: &str,
    times: u64,
) -> Option<(Span, &'a str, Decimal)> {
    for (index, container) in workload.pod.containers.iter().enumerate() {
        let request = container.resources.requests.of(resource);
        let limit = container.resources.limits.of(resource);
        if !request.is_positive() || limit < request * times {
            continue;
        }
        let is_injected = workload
            .written_container(index)
            .is_none_or(|written| written.injected);
        if is_injected || has_serious_mistake(workload, Some(index), resource) {
            continue;
        }
        let written = |side| workload.written(Some(index), side, resource);
        if let Some(written) = written(Side::Limits).or(written(Side::Requests)) {
            return Some((
                written.span,
                &container.name,
                Decimal::ratio(limit, request, 1),
            ));
        }
    }
    None
}

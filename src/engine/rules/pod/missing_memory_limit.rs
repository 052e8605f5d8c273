//! Containers whose memory nothing caps.

use super::helpers::{container_names, containers_without, fully_read, has_serious_mistake};
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::Side;
use crate::engine::quantity::Dimension;
use crate::engine::rules::fix::{Fix, change_resources};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "missing-memory-limit",
    severity: Severity::Warning,
    check,
    title: Language::missing_memory_limit_title,
    explanation: Language::missing_memory_limit_why,
    example: "resources:\n  requests:\n    cpu: 100m\n    memory: 128Mi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in fully_read(facts) {
        let containers = containers_without(workload, Side::Limits, "memory");
        let Some(&first) = containers.first() else {
            continue;
        };
        let names = container_names(facts, workload, &containers);
        let message = language.missing_memory_limit(containers.len() as u64, &names);
        findings
            .add(workload.span_of(first), Some(workload), message)
            .fixes(add_limits(facts, workload, &containers));
    }
}

/// Twice the request. With no request there is no fix, since a wrong guess kills the container.
fn add_limits(facts: &Facts, workload: &WorkloadState, containers: &[usize]) -> Option<Fix> {
    let mut changes = Vec::new();
    for &index in containers {
        if has_serious_mistake(workload, Some(index), "memory") {
            return None;
        }
        let request = workload.pod.containers[index]
            .resources
            .positive(Side::Requests, "memory")?;
        let text = (request * 2).for_manifest(Dimension::Bytes);
        changes.push(Change::new(Some(index), Side::Limits, "memory", text));
    }
    change_resources(
        facts,
        workload,
        &changes,
        facts.settings.language.fix_add_memory_limits(),
    )
}

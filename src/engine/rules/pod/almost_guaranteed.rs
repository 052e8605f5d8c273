//! A Burstable pod that looks as if it was meant to be Guaranteed.

use super::helpers::{fully_read, has_serious_mistake};
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::pod::{Pod, QosMismatch, Resources, qos_mismatches};
use crate::engine::model::{Qos, Role, Side};
use crate::engine::quantity::Dimension;
use crate::engine::rules::fix::{Fix, change_resources};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "almost-guaranteed",
    severity: Severity::Info,
    check,
    title: Language::almost_guaranteed_title,
    explanation: Language::almost_guaranteed_why,
    example: "resources:\n  requests:\n    cpu: 500m\n    memory: 1Gi\n  limits:\n    memory: 1Gi\n",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in fully_read(facts) {
        let pod = &workload.pod;
        if !workload.pod_is_sound || pod.qos != Qos::Burstable || !comes_close(pod) {
            continue;
        }
        let Some(mismatch) = qos_mismatches(pod).next() else {
            continue;
        };
        let written = Side::BOTH
            .iter()
            .find_map(|&side| workload.written(mismatch.container, side, mismatch.resource));
        let span = match (written, mismatch.container) {
            (Some(written), _) => written.span,
            (None, Some(index)) => workload.span_of(index),
            (None, None) => workload.object.meta.span,
        };
        let message = language.almost_guaranteed(&why_not_guaranteed(language, pod, mismatch));
        findings
            .add(span, Some(workload), message)
            .fixes(make_guaranteed(facts, workload));
    }
}

/// The main container's requests are at its limits; or every container's memory is, and each has a
/// CPU request.
fn comes_close(pod: &Pod) -> bool {
    if let Some(level) = &pod.level {
        return is_at_limit(level, "memory");
    }
    if let Some(main) = pod
        .containers
        .iter()
        .find(|container| container.role == Role::Regular)
        && is_at_limit(&main.resources, "cpu")
        && is_at_limit(&main.resources, "memory")
    {
        return true;
    }
    pod.containers.iter().all(|container| {
        let resources = &container.resources;
        container.role == Role::Init
            || (is_at_limit(resources, "memory") && resources.requests.has("cpu"))
    })
}

/// Within a tenth, so that `1G` beside `1Gi` counts.
fn is_at_limit(resources: &Resources, resource: &str) -> bool {
    let limit = resources.limits.of(resource);
    limit.is_positive() && resources.requests.of(resource) * 10 > limit * 9
}

/// What keeps a pod from being Guaranteed, as a sentence.
pub fn why_not_guaranteed(language: Language, pod: &Pod, mismatch: QosMismatch) -> Phrase {
    let subject = match mismatch.container {
        Some(index) => language.qos_container(&pod.containers[index].name),
        None => language.qos_the_pod(),
    };
    match (mismatch.resource, mismatch.has_limit) {
        ("cpu", false) => language.qos_no_cpu_limit(&subject),
        ("cpu", true) => language.qos_cpu_differs(&subject),
        (_, false) => language.qos_no_memory_limit(&subject),
        (_, true) => language.qos_memory_differs(&subject),
    }
}

/// Raising requests comes first: it only costs room, where lowering limits may throttle or kill.
pub fn make_guaranteed(facts: &Facts, workload: &WorkloadState) -> Vec<Fix> {
    let language = facts.settings.language;
    let raised = equalize(facts, workload, Side::Limits);
    let lowered = equalize(facts, workload, Side::Requests);
    let options = if raised == lowered {
        vec![(raised, language.fix_guaranteed())]
    } else {
        vec![
            (raised, language.fix_guaranteed_raise()),
            (lowered, language.fix_guaranteed_lower()),
        ]
    };
    options
        .into_iter()
        .filter_map(|(changes, title)| change_resources(facts, workload, &changes?, title))
        .collect()
}

/// The changes that make each request equal its limit, keeping the side `keep` where it is set.
fn equalize(facts: &Facts, workload: &WorkloadState, keep: Side) -> Option<Vec<Change>> {
    let sizing = &facts.settings.sizing;
    let mut changes = Vec::new();
    for QosMismatch {
        container,
        resource,
        ..
    } in qos_mismatches(&workload.pod)
    {
        if has_serious_mistake(workload, container, resource) {
            return None;
        }
        let resources = workload.pod.resources_of(container)?;
        let default = match resource {
            "cpu" => sizing.default_cpu_request,
            _ => sizing.default_memory_request,
        };
        let amount = [keep, Side::Limits, Side::Requests]
            .iter()
            .find_map(|&side| resources.positive(side, resource))
            .unwrap_or(default);
        for side in Side::BOTH {
            if resources.side(side).get(resource) != Some(amount) {
                let text = amount.for_manifest(Dimension::of(resource));
                changes.push(Change::new(container, side, resource, text));
            }
        }
    }
    Some(changes)
}

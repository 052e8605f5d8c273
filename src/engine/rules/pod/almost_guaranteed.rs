//! A Burstable pod that looks as if it was meant to be Guaranteed.

use super::{has_serious_mistake, read_whole};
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
    for workload in read_whole(facts).filter(|workload| {
        workload.pod_is_sound && workload.pod.qos == Qos::Burstable && comes_close(&workload.pod)
    }) {
        let Some(first) = qos_mismatches(&workload.pod).next() else {
            continue;
        };
        let written = Side::BOTH
            .iter()
            .find_map(|side| workload.written(first.container, *side, first.resource));
        let span = written
            .map(|written| written.span)
            .or(first.container.map(|at| workload.span_of(at)))
            .unwrap_or_default();
        let message =
            language.almost_guaranteed(&why_not_guaranteed(language, &workload.pod, first));
        findings
            .add(span, Some(workload), message)
            .fixes(make_guaranteed(facts, workload));
    }
}

/// The main container is pinned whole, or all have pinned memory and a CPU request. `1G` beside `1Gi` counts as pinned.
fn comes_close(pod: &Pod) -> bool {
    let is_pinned = |resources: &Resources, resource| {
        resources
            .positive(Side::Limits, resource)
            .is_some_and(|limit| resources.requests.of(resource) * 10 > limit * 9)
    };
    if let Some(level) = &pod.level {
        return is_pinned(level, "memory");
    }
    let mut running = pod
        .containers
        .iter()
        .filter(|container| container.role != Role::Init);
    let main = running
        .clone()
        .find(|container| container.role == Role::Regular)
        .map(|container| &container.resources);
    main.is_some_and(|main| is_pinned(main, "cpu") && is_pinned(main, "memory"))
        || running
            .all(|own| is_pinned(&own.resources, "memory") && own.resources.requests.has("cpu"))
}

/// What keeps a pod from being Guaranteed, as a sentence.
pub fn why_not_guaranteed(
    language: Language,
    pod: &Pod,
    why_not_guaranteed: QosMismatch,
) -> Phrase {
    let subject = why_not_guaranteed.container.map_or_else(
        || language.qos_the_pod(),
        |at| language.qos_container(&pod.containers[at].name),
    );
    match (why_not_guaranteed.resource, why_not_guaranteed.has_limit) {
        ("cpu", false) => language.qos_no_cpu_limit(&subject),
        ("cpu", true) => language.qos_cpu_differs(&subject),
        (_, false) => language.qos_no_memory_limit(&subject),
        (_, true) => language.qos_memory_differs(&subject),
    }
}

/// Raising requests comes first: it costs room on the nodes, where lowering limits may throttle or kill.
pub fn make_guaranteed(facts: &Facts, workload: &WorkloadState) -> Vec<Fix> {
    let (language, sizing) = (facts.settings.language, &facts.settings.sizing);
    let changes = |keep: Side| {
        let mut changes = Vec::new();
        for QosMismatch {
            container,
            resource,
            ..
        } in qos_mismatches(&workload.pod)
        {
            let resources = container
                .map(|at| &workload.pod.containers[at].resources)
                .or(workload.pod.level.as_ref())?;
            let default = if resource == "cpu" {
                sizing.default_cpu_request
            } else {
                sizing.default_memory_request
            };
            let amount = [keep, Side::Limits, Side::Requests]
                .iter()
                .find_map(|side| resources.positive(*side, resource))
                .unwrap_or(default);
            let sides = Side::BOTH
                .into_iter()
                .filter(|side| resources.side(*side).get(resource) != Some(amount));
            changes.extend(sides.map(|side| {
                Change::new(
                    container,
                    side,
                    resource,
                    amount.for_manifest(Dimension::of(resource)),
                )
            }));
            if has_serious_mistake(workload, container, resource) {
                return None;
            }
        }
        Some(changes)
    };
    let (raised, lowered) = (changes(Side::Limits), changes(Side::Requests));
    let options = match raised == lowered {
        true => vec![(raised, language.fix_guaranteed())],
        false => vec![
            (raised, language.fix_guaranteed_raise()),
            (lowered, language.fix_guaranteed_lower()),
        ],
    };
    options
        .into_iter()
        .filter_map(|(changes, title)| change_resources(facts, workload, &changes?, title))
        .collect()
}

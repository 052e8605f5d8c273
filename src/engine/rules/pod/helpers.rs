//! What the rules about a pod's resources share.

use crate::engine::facts::Facts;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::kube::{WorkloadState, charge};
use crate::engine::model::{FieldError, Role, Side, Span};
use crate::engine::rules::units::is_serious_mistake;
use crate::engine::rules::{Finding, Findings, Severity};
use crate::text::Phrase;

/// Adds a finding about why a workload is refused. If that rests on a guess, it is only a warning.
pub fn add_refusal<'a>(
    facts: &Facts,
    findings: &'a mut Findings,
    span: Span,
    workload: &WorkloadState,
    message: Phrase,
) -> &'a mut Finding {
    if !workload.refusal_is_guessed() {
        return findings.add(span, Some(workload), message);
    }
    let language = facts.settings.language;
    let message = language.sentences([message, language.guessed_pod_caveat()]);
    let finding = findings.add(span, Some(workload), message);
    finding.severity = Severity::Warning;
    finding
}

/// The workloads whose containers were read in full. Advice on any other would be false.
pub fn fully_read(facts: &Facts) -> impl Iterator<Item = &WorkloadState> {
    facts.counted().filter(|workload| {
        let has_unread_amounts = workload
            .object
            .field_errors
            .iter()
            .any(FieldError::hides_resources);
        !workload.spec.is_summary && (workload.pod_is_sound || !has_unread_amounts)
    })
}

/// The containers with no amount for `resource`, where no other finding says so.
pub fn containers_without(workload: &WorkloadState, side: Side, resource: &str) -> Vec<usize> {
    let mut indices = Vec::new();
    if is_demanded_by_quota(workload, side, resource) {
        return indices;
    }
    for index in workload.pod.lacking(side, resource) {
        let container = &workload.pod.containers[index];
        let is_unreadable = container.unknown.iter().any(|(_, name)| name == resource);
        // A request of 0 is a choice, and an init container runs in the room of the others.
        let needs_none = side == Side::Requests
            && (container.resources.requests.has(resource) || container.role == Role::Init);
        if !is_unreadable && !needs_none {
            indices.push(index);
        }
    }
    indices
}

fn is_demanded_by_quota(workload: &WorkloadState, side: Side, resource: &str) -> bool {
    workload.errors().any(|error| match &error.reason {
        RefusalReason::MustSpecify { missing, .. } => missing
            .iter()
            .any(|(key, _)| charge::resource_of(key) == Some((side, resource))),
        _ => false,
    })
}

pub fn container_names(facts: &Facts, workload: &WorkloadState, indices: &[usize]) -> Phrase {
    let containers = &workload.pod.containers;
    facts
        .settings
        .language
        .names(indices.iter().map(|&index| containers[index].name.as_str()))
}

/// The request or the limit has the wrong unit, which is then the one thing to report.
pub fn has_serious_mistake(
    workload: &WorkloadState,
    container: Option<usize>,
    resource: &str,
) -> bool {
    Side::BOTH.iter().any(|&side| {
        workload
            .written(container, side, resource)
            .is_some_and(is_serious_mistake)
    })
}

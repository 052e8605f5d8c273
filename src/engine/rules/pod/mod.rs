//! Requests and limits that Kubernetes refuses, or that are likely to hurt.

mod almost_guaranteed;
mod invalid;
mod limit_ratio;
mod misplaced_resources;
mod missing_memory_limit;
mod missing_request;
mod request_above_limit;

pub use almost_guaranteed::{make_guaranteed, why_not_guaranteed};

use super::Rule;
use super::units::is_serious_mistake;
use crate::engine::facts::Facts;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::kube::{WorkloadState, charge};
use crate::engine::model::{FieldError, Role, Side};

pub const RULES: &[Rule] = &[
    request_above_limit::RULE,
    misplaced_resources::RULE,
    invalid::RULE,
    missing_request::RULE,
    missing_memory_limit::RULE,
    almost_guaranteed::RULE,
    limit_ratio::RULE,
];

/// The workloads that advice is for: not those whose amounts went unread, which would make it false.
fn read_whole(facts: &Facts) -> impl Iterator<Item = &WorkloadState> {
    let written = facts.counted().filter(|workload| !workload.spec.is_summary);
    written.filter(|workload| {
        workload.pod_is_sound
            || !workload
                .object
                .field_errors
                .iter()
                .any(FieldError::hides_resources)
    })
}

/// The containers with no amount for `resource`, where no other finding says so.
fn lacking(workload: &WorkloadState, side: Side, resource: &str) -> Vec<usize> {
    let is_demanded = workload.errors().any(|error| match &error.reason {
        RefusalReason::MustSpecify { missing, .. } => missing
            .iter()
            .any(|(key, _)| charge::resource_of(key) == Some((side, resource))),
        _ => false,
    });
    let is_unwritten = |at: usize| {
        Side::BOTH.iter().all(|own| {
            workload
                .written(Some(at), *own, resource)
                .is_none_or(|written| written.value.is_ok())
        })
    };
    let is_lacking = |at: &usize| {
        let container = &workload.pod.containers[*at];
        // A request of 0 is a choice, and an init container starts in the room that the others ask for.
        let is_excused = side == Side::Requests
            && (container.resources.requests.has(resource) || container.role == Role::Init);
        !is_excused && !is_demanded && is_unwritten(*at)
    };
    workload
        .pod
        .lacking(side, resource)
        .filter(is_lacking)
        .collect()
}

fn has_serious_mistake(workload: &WorkloadState, container: Option<usize>, resource: &str) -> bool {
    Side::BOTH.iter().any(|side| {
        workload
            .written(container, *side, resource)
            .is_some_and(is_serious_mistake)
    })
}

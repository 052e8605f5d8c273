//! A pod as it is written, and the API server's own defaults for it.

use crate::engine::kube::pod::{Origin, Pod, PodContainer, Resources, aggregate};
use crate::engine::kube::resource_names::{is_huge_pages, is_pod_level_resource};
use crate::engine::model::{FieldError, Object, PodTemplate, Requirements, Side};
use crate::engine::quantity::Key;

pub fn as_written(object: &Object, template: &PodTemplate) -> Pod {
    let has_unread_block = object.field_errors.iter().any(FieldError::hides_resources);
    let mut pod = Pod {
        overhead: template.overhead.amounts(),
        ..Pod::default()
    };
    for (index, container) in template.containers.iter().enumerate() {
        pod.containers.push(PodContainer {
            name: container.name.clone(),
            role: container.role,
            written: Some(index),
            added_by: None,
            resources: Resources::of(&container.resources),
            defaulted: Vec::new(),
            unknown: unknown_amounts(&container.resources, has_unread_block),
        });
    }
    if let Some(written) = &template.resources {
        pod.level = Some(Resources::of(written));
        pod.unknown = unknown_amounts(written, has_unread_block);
    }
    pod
}

/// The amounts that do not parse. If a misspelt or misplaced key hides some of the object's
/// resources, any request that seems to be missing may be among them.
fn unknown_amounts(written: &Requirements, has_unread_block: bool) -> Vec<(Side, Key)> {
    let mut unknown = Vec::new();
    for side in Side::BOTH {
        for entry in &written.side(side).entries {
            if entry.value.is_err() {
                unknown.push((side, entry.name.clone()));
            }
        }
    }
    if has_unread_block {
        for limit in &written.limits.entries {
            if written.requests.get(&limit.name).is_none() {
                unknown.push((Side::Requests, limit.name.clone()));
            }
        }
    }
    unknown
}

/// A controller reads its template from storage, where each amount is text.
pub fn read_back_from_storage(pod: &mut Pod) {
    let containers = pod
        .containers
        .iter_mut()
        .map(|container| &mut container.resources);
    for resources in containers.chain(&mut pod.level) {
        resources.requests.reprint();
        resources.limits.reprint();
    }
}

/// `SetDefaults_Pod`: a missing request is the limit.
pub fn apply(pod: &mut Pod) {
    for container in &mut pod.containers {
        let limits = std::mem::take(&mut container.resources.limits);
        container.fill(Side::Requests, &limits, &Origin::OwnLimit);
        container.resources.limits = limits;
    }
    if pod.has_level_resources() {
        apply_at_pod_level(pod);
    }
}

/// A missing pod-level request is the containers' total, or else the pod-level limit.
fn apply_at_pod_level(pod: &mut Pod) {
    let Some(level) = &mut pod.level else {
        return;
    };
    for (name, amount) in aggregate(&pod.containers, Side::Limits).iter() {
        if is_huge_pages(name) && !level.requests.has(name) && !level.limits.has(name) {
            level.limits.set(name.clone(), amount);
        }
    }
    if level.limits.is_empty() {
        return;
    }
    for (name, amount) in aggregate(&pod.containers, Side::Requests).iter() {
        if matches!(&**name, "cpu" | "memory") && !level.requests.has(name) {
            level.requests.set(name.clone(), amount);
        }
    }
    for (name, limit) in level.limits.iter() {
        let request = (Side::Requests, name.clone());
        let is_unknown = pod.unknown.contains(&request)
            || pod
                .containers
                .iter()
                .any(|container| container.unknown.contains(&request));
        if is_pod_level_resource(name) && !level.requests.has(name) && !is_unknown {
            level.requests.set(name.clone(), limit);
        }
    }
}

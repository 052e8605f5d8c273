//! What pods dumped from a cluster tell.

use super::{class_plugins, defaults};
use crate::engine::kube::classes::Classes;
use crate::engine::kube::pod::{Origin, Pod, PodContainer, Resources, qos_class};
use crate::engine::kube::workload_state::WorkloadState;
use crate::engine::model::{Body, PodTemplate, Role, Side, Workload};

/// A Pod from a cluster is past admission. During a resize it holds the larger of what it has and
/// what it asks for.
pub fn running_pod(mut pod: Pod, spec: &Workload, classes: &Classes) -> Pod {
    let status = spec.status.as_ref();
    let resize_is_infeasible = status.is_some_and(|status| status.resize_is_infeasible);
    defaults::apply(&mut pod);
    class_plugins::set_priority(&mut pod, &spec.template, classes);
    pod.qos = status
        .and_then(|status| status.qos)
        .unwrap_or_else(|| qos_class(&pod));

    for (container, written) in pod.containers.iter_mut().zip(&spec.template.containers) {
        let actual = match &written.actual {
            Some(actual) if written.role != Role::Init => Resources::of(actual),
            _ => continue,
        };
        if resize_is_infeasible {
            container.resources = actual;
        } else {
            container.resources.requests.raise_to(&actual.requests);
            container.resources.limits.raise_to(&actual.limits);
        }
    }
    // `kubectl describe` prints a pod's RuntimeClass, and not the overhead that came with it.
    if pod.overhead.is_empty()
        && let Some(name) = &spec.template.runtime_class
        && let Some(class) = classes.runtime(&name.value)
    {
        pod.overhead = class.overhead.amounts();
    }
    pod.effective = pod.with_overhead();
    pod
}

/// The last of the workload's pods in the dump whose containers are known.
pub fn latest_pod(workload: &WorkloadState) -> Option<&PodTemplate> {
    workload
        .live_pods
        .iter()
        .rev()
        .find_map(|object| match &object.body {
            Body::Workload(pod) if !pod.is_summary => Some(&pod.template),
            _ => None,
        })
}

/// A live pod shows what webhooks and LimitRanges that are not in the input add to the template.
pub fn copy_additions(pod: &mut Pod, live: &PodTemplate) {
    let mut next_index = 0;
    for seen in &live.containers {
        let index = match pod.containers.iter().position(|own| own.name == seen.name) {
            Some(index) => index,
            None => {
                let index = match seen.role {
                    Role::Regular => pod.containers.len(),
                    Role::Init | Role::Sidecar => next_index.min(pod.init_container_count()),
                };
                let added = PodContainer {
                    name: seen.name.clone(),
                    role: seen.role,
                    ..PodContainer::default()
                };
                pod.containers.insert(index, added);
                index
            }
        };
        for side in Side::BOTH {
            let amounts = seen.resources.side(side).amounts();
            pod.containers[index].fill(side, &amounts, &Origin::LivePod);
        }
        next_index = index + 1;
    }
    if pod.overhead.is_empty() {
        pod.overhead = live.overhead.amounts();
    }
}

//! The QoS class, as `ComputePodQOS` gives it.

use super::resources::{Pod, Resources};
use crate::engine::model::{Qos, Side};

const RESOURCES: [&str; 2] = ["cpu", "memory"];

/// One thing that keeps a pod from being Guaranteed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QosMismatch {
    /// None for the pod-level resources.
    pub container: Option<usize>,
    pub resource: &'static str,
    /// If it has a limit, its request differs.
    pub has_limit: bool,
}

pub fn qos_class(pod: &Pod) -> Qos {
    if !deciding_resources(pod).any(|(_, resources)| sets_cpu_or_memory(resources)) {
        Qos::BestEffort
    } else if qos_mismatches(pod).next().is_none() {
        Qos::Guaranteed
    } else {
        Qos::Burstable
    }
}

/// Upstream compares sums. No valid request is above its limit, so comparing each container's own
/// amounts comes to the same.
pub fn qos_mismatches(pod: &Pod) -> impl Iterator<Item = QosMismatch> {
    deciding_resources(pod).flat_map(|(container, resources)| {
        RESOURCES.into_iter().filter_map(move |resource| {
            let limit = resources.positive(Side::Limits, resource);
            if limit.is_some() && limit == resources.requests.get(resource) {
                return None;
            }
            Some(QosMismatch {
                container,
                resource,
                has_limit: limit.is_some(),
            })
        })
    })
}

fn sets_cpu_or_memory(resources: &Resources) -> bool {
    RESOURCES.iter().any(|name| {
        resources.requests.of(name).is_positive() || resources.limits.of(name).is_positive()
    })
}

/// Pod-level resources, even empty ones, decide alone. Otherwise each container's do.
fn deciding_resources(pod: &Pod) -> impl Iterator<Item = (Option<usize>, &Resources)> {
    let containers: &[_] = if pod.level.is_some() {
        &[]
    } else {
        &pod.containers
    };
    let of_containers = containers
        .iter()
        .enumerate()
        .map(|(index, container)| (Some(index), &container.resources));
    pod.level
        .iter()
        .map(|level| (None, level))
        .chain(of_containers)
}

//! The QoS class: the twin of `ComputePodQOS`.

use super::{Pod, Resources};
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
    let sets_any = |resources: &Resources| {
        Side::BOTH.iter().any(|side| {
            RESOURCES
                .iter()
                .any(|name| resources.positive(*side, name).is_some())
        })
    };
    if !judged(pod).any(|(_, resources)| sets_any(resources)) {
        Qos::BestEffort
    } else if qos_mismatches(pod).next().is_none() {
        Qos::Guaranteed
    } else {
        Qos::Burstable
    }
}

/// Upstream compares sums. Since no valid request is above its limit, that is to compare each container's own.
pub fn qos_mismatches(pod: &Pod) -> impl Iterator<Item = QosMismatch> {
    judged(pod).flat_map(|(container, resources)| {
        RESOURCES.into_iter().filter_map(move |resource| {
            let limit = resources.positive(Side::Limits, resource);
            let falls_short = limit.is_none() || limit != resources.requests.get(resource);
            falls_short.then_some(QosMismatch {
                container,
                resource,
                has_limit: limit.is_some(),
            })
        })
    })
}

/// Pod-level resources, even empty ones, are judged alone.
fn judged(pod: &Pod) -> impl Iterator<Item = (Option<usize>, &Resources)> {
    let containers = pod
        .containers
        .iter()
        .enumerate()
        .filter(|_| pod.level.is_none());
    pod.level
        .iter()
        .map(|level| (None, level))
        .chain(containers.map(|(at, container)| (Some(at), &container.resources)))
}

//! Whom the kernel kills when memory runs out, and what counts towards that.

use crate::engine::kube::pod::{Pod, aggregate};
use crate::engine::model::{EmptyDir, Qos, Role, Side};
use crate::engine::quantity::Quantity;

const SPARED: i64 = -997;
const FIRST_TO_GO: i64 = 1000;

/// Each container's `oom_score_adj` on a node with this much memory: `pkg/kubelet/qos/policy.go`.
pub fn oom_score_adjustments(pod: &Pod, capacity: Quantity) -> Vec<i64> {
    let count = pod.containers.len();
    match pod.qos {
        _ if pod.priority_class.as_deref() == Some("system-node-critical") => {
            return vec![SPARED; count];
        }
        Qos::Guaranteed => return vec![SPARED; count],
        Qos::BestEffort => return vec![FIRST_TO_GO; count],
        Qos::Burstable => {}
    }
    let pod_level = pod
        .level
        .as_ref()
        .and_then(|level| level.positive(Side::Requests, "memory"));
    let unclaimed = pod_level.map_or(0, |all| {
        (all - aggregate(&pod.containers, Side::Requests).of("memory")).units()
    });
    let extra = unclaimed / count.max(1) as i128;
    let requests = pod
        .containers
        .iter()
        .map(|own| (own.role, own.resources.requests.of("memory").units()));
    let smallest = requests
        .clone()
        .filter(|(role, _)| *role == Role::Regular)
        .map(|(_, request)| request)
        .min();
    let adjustment = |(role, request): (Role, i128)| {
        // A sidecar must not go before the containers that it serves.
        let request = if role == Role::Sidecar {
            request.max(smallest.unwrap_or(0))
        } else {
            request
        };
        let per_mille =
            request.saturating_add(extra).saturating_mul(1000) / capacity.units().max(1);
        FIRST_TO_GO - per_mille.clamp(1, (-SPARED).into()) as i64
    };
    requests.map(adjustment).collect()
}

/// The limit on the pod as a whole, which it has only if nothing in it is unbounded.
pub fn pod_limit(pod: &Pod, resource: &str) -> Option<Quantity> {
    pod.effective
        .positive(Side::Limits, resource)
        .filter(|_| pod.is_bounded(resource))
}

/// A volume's `sizeLimit`, of which 0 is none.
pub fn size_limit(volume: &EmptyDir) -> Option<Quantity> {
    volume
        .size_limit
        .as_ref()?
        .value
        .ok()
        .filter(|size| size.is_positive())
}

/// How large a memory-backed volume can grow; none if only the node's allocatable memory stops it.
pub fn tmpfs_size(volume: &EmptyDir, pod: &Pod) -> Option<Quantity> {
    size_limit(volume)
        .into_iter()
        .chain(pod_limit(pod, "memory"))
        .min()
}

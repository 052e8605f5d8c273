//! Whom the kernel kills when memory runs out, and what counts towards that.

use crate::engine::kube::pod::{Pod, PodContainer, aggregate};
use crate::engine::model::{EmptyDir, Qos, Role, Side};
use crate::engine::quantity::Quantity;

const GUARANTEED_ADJUSTMENT: i64 = -997;
const BEST_EFFORT_ADJUSTMENT: i64 = 1000;

/// Each container's `oom_score_adj` on a node with this much memory: `pkg/kubelet/qos/policy.go`.
pub fn oom_score_adjustments(pod: &Pod, capacity: Quantity) -> Vec<i64> {
    let count = pod.containers.len();
    let is_node_critical = pod.priority_class.as_deref() == Some("system-node-critical");
    if is_node_critical || pod.qos == Qos::Guaranteed {
        return vec![GUARANTEED_ADJUSTMENT; count];
    }
    if pod.qos == Qos::BestEffort {
        return vec![BEST_EFFORT_ADJUSTMENT; count];
    }

    // What the containers leave of a pod-level request is shared out among them.
    let mut remaining_per_container = 0;
    if let Some(level) = &pod.level
        && let Some(pod_request) = level.positive(Side::Requests, "memory")
    {
        let remaining = pod_request - aggregate(&pod.containers, Side::Requests).of("memory");
        remaining_per_container = remaining.units() / count.max(1) as i128;
    }
    let request_of = |container: &PodContainer| container.resources.requests.of("memory").units();
    let regular = pod
        .containers
        .iter()
        .filter(|container| container.role == Role::Regular);
    let min_regular_request = regular.map(request_of).min().unwrap_or(0);

    let mut adjustments = Vec::with_capacity(count);
    for container in &pod.containers {
        let mut request = request_of(container);
        // A sidecar must not go before the containers that it serves.
        if container.role == Role::Sidecar {
            request = request.max(min_regular_request);
        }
        let request = request.saturating_add(remaining_per_container);
        let per_mille = request.saturating_mul(1000) / capacity.units().max(1);
        let per_mille = per_mille.clamp(1, (-GUARANTEED_ADJUSTMENT).into()) as i64;
        adjustments.push(BEST_EFFORT_ADJUSTMENT - per_mille);
    }
    adjustments
}

/// The limit on the pod as a whole, which it has only if no container is without one.
pub fn pod_limit(pod: &Pod, resource: &str) -> Option<Quantity> {
    if !pod.is_bounded(resource) {
        return None;
    }
    pod.effective.positive(Side::Limits, resource)
}

/// A volume's `sizeLimit`, of which 0 is none.
pub fn size_limit(volume: &EmptyDir) -> Option<Quantity> {
    let size = volume.size_limit.as_ref()?.value.ok()?;
    size.is_positive().then_some(size)
}

/// How large a memory-backed volume can grow; none if only the node's memory stops it.
pub fn tmpfs_size(volume: &EmptyDir, pod: &Pod) -> Option<Quantity> {
    size_limit(volume)
        .into_iter()
        .chain(pod_limit(pod, "memory"))
        .min()
}

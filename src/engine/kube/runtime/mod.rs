//! What the kubelet, the kernel and the autoscaler do with a pod once it runs.

pub mod autoscale;
pub mod cgroup;
pub mod eviction;
pub mod heap;
pub mod memory;
pub mod observed;
pub mod owners;
pub mod pressure;
pub mod throttle;

use super::pod::Pod;
use crate::engine::model::Side;
use crate::engine::quantity::Quantity;

/// The limit that the kernel holds a container to: its own, or else the pod-level one.
pub fn enforced_limit(pod: &Pod, container: usize, resource: &str) -> Option<Quantity> {
    let own = pod
        .containers
        .get(container)?
        .resources
        .positive(Side::Limits, resource);
    own.or_else(|| pod.level.as_ref()?.positive(Side::Limits, resource))
}

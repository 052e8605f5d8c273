//! The containers that the runtime rules look at.

use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::Heap;

/// The counted workloads whose containers are known one by one.
pub fn workloads(facts: &Facts) -> impl Iterator<Item = &WorkloadState> {
    facts.counted().filter(|workload| !workload.spec.is_summary)
}

/// Each heap setting, with its workload and the index of its container.
pub fn heaps(facts: &Facts) -> Vec<(&WorkloadState, usize, &Heap)> {
    let mut heaps = Vec::new();
    for workload in workloads(facts) {
        for index in 0..workload.pod.containers.len() {
            if let Some(container) = workload.written_container(index)
                && let Some(heap) = &container.heap
            {
                heaps.push((workload, index, &**heap));
            }
        }
    }
    heaps
}

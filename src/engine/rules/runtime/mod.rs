//! What hurts only once the pod runs.

mod cpu_throttling;
mod emptydir_memory;
mod heap_above_limit;
mod heap_invalid;
mod hpa_missing_request;

pub use hpa_missing_request::missing_request_message;

use super::Rule;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::model::Heap;

pub const RULES: &[Rule] = &[
    hpa_missing_request::RULE,
    heap_above_limit::RULE,
    heap_invalid::RULE,
    emptydir_memory::RULE,
    cpu_throttling::RULE,
];

fn workloads(facts: &Facts) -> impl Iterator<Item = &WorkloadState> {
    facts.counted().filter(|workload| !workload.spec.is_summary)
}

/// Each heap setting, with its workload and the index of its container.
fn heaps(facts: &Facts) -> impl Iterator<Item = (&WorkloadState, usize, &Heap)> {
    workloads(facts).flat_map(|workload| {
        let heap = move |at| {
            Some((
                workload,
                at,
                workload.written_container(at)?.heap.as_deref()?,
            ))
        };
        (0..workload.pod.containers.len()).filter_map(heap)
    })
}

//! What the kernel is told about a workload's containers.

use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::pod::Pod;
use crate::engine::kube::runtime::cgroup::Cgroup;
use crate::engine::kube::runtime::memory::oom_score_adjustments;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CgroupReport {
    pub cpu_shares: u64,
    pub cpu_max: String,
    pub memory_max: String,
}

impl CgroupReport {
    pub fn new(pod: &Pod, container: usize) -> CgroupReport {
        let cgroup = Cgroup::of(pod, container);
        CgroupReport {
            cpu_shares: cgroup.shares,
            cpu_max: cgroup.cpu_max(),
            memory_max: cgroup.memory_max(),
        }
    }
}

/// Each container's `oom_score_adj` on the smallest of its workload's nodes, and on the largest.
pub fn oom_score_ranges(facts: &Facts, workload: usize) -> Vec<(i64, i64)> {
    let cluster = &facts.cluster;
    let Some(placement) = &cluster.placement else {
        return Vec::new();
    };
    let mut capacities = Vec::new();
    for (node, _) in placement.snapshot.groups[workload].nodes() {
        let capacity = cluster.cluster_nodes.nodes[node].size.capacity.of("memory");
        if capacity.is_positive() {
            capacities.push(capacity);
        }
    }
    let (Some(&least), Some(&most)) = (capacities.iter().min(), capacities.iter().max()) else {
        return Vec::new();
    };
    let pod = &cluster.workloads[workload].pod;
    let on_smallest = oom_score_adjustments(pod, least).into_iter();
    on_smallest.zip(oom_score_adjustments(pod, most)).collect()
}

/// Each container's `oom_score_adj`, where it is the same on all the nodes that its pods are on.
pub fn oom_scores(facts: &Facts, workload: usize) -> Vec<Option<i64>> {
    let ranges = oom_score_ranges(facts, workload).into_iter();
    ranges
        .map(|(low, high)| (low == high).then_some(low))
        .collect()
}

//! The part of the report that is about running pods, and the what-ifs behind it.

mod diagnosis;
mod eviction;
mod inspect;
mod rightsize;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use serde::{Deserialize, Serialize};

pub use diagnosis::Diagnosis;
pub use eviction::{Pressure, PressureReport, eviction_orders};
pub use inspect::{Inspect, Inspection, Scaling};
pub use rightsize::{RightSize, RightSizing, Suggestion};

use crate::engine::advise::rightsize::Aim;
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
    pub(super) fn new(pod: &Pod, container: usize) -> CgroupReport {
        let cgroup = Cgroup::of(pod, container);
        CgroupReport {
            cpu_shares: cgroup.shares,
            cpu_max: cgroup.cpu_max(),
            memory_max: cgroup.memory_max(),
        }
    }
}

/// What the input's statuses and measurements tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ObservedReport {
    pub diagnoses: Vec<Diagnosis>,
    pub right_sizing: Option<RightSizing>,
}

impl ObservedReport {
    pub(super) fn new(facts: &Facts) -> ObservedReport {
        ObservedReport {
            diagnoses: diagnosis::all(facts),
            right_sizing: RightSizing::new(facts, Aim::default()),
        }
    }
}

/// For each container of a workload: its `oom_score_adj` on the smallest of its nodes, and on the largest.
fn oom_score_ranges(facts: &Facts, workload: usize) -> Vec<(i64, i64)> {
    let cluster = &facts.cluster;
    let nodes = cluster
        .placement
        .iter()
        .flat_map(|placement| placement.layout.outcomes[workload].nodes());
    let capacities = nodes.map(|(node, _)| cluster.fleet.nodes[node].size.capacity.of("memory"));
    let capacities: Vec<_> = capacities
        .filter(|capacity| capacity.is_positive())
        .collect();
    let (Some(least), Some(most)) = (capacities.iter().min(), capacities.iter().max()) else {
        return Vec::new();
    };
    let [low, high] = [least, most]
        .map(|capacity| oom_score_adjustments(&cluster.workloads[workload].pod, *capacity));
    low.into_iter().zip(high).collect()
}

/// Each container's `oom_score_adj`, where it is the same on all the nodes that its pods are on.
pub(super) fn oom_scores(facts: &Facts, workload: usize) -> Vec<Option<i64>> {
    oom_score_ranges(facts, workload)
        .into_iter()
        .map(|(low, high)| (low == high).then_some(low))
        .collect()
}

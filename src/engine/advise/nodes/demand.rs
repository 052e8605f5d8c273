//! The cluster's workloads, as the input of what-ifs.

use crate::engine::kube::scheduler::PodGroup;
use crate::engine::kube::{Cluster, WorkloadState};

#[derive(Clone)]
pub struct Demand<'a> {
    pub groups: Vec<PodGroup<'a>>,
    /// By group.
    pub growth: Vec<Growth>,
}

/// The pods that a workload may add to those of its steady state.
#[derive(Clone, Copy, Default)]
pub struct Growth {
    pub to_max_replicas: u64,
    pub surge: u64,
    /// It is a DaemonSet that would have a pod on any new node that suits it.
    pub(super) follows_nodes: bool,
}

impl Growth {
    fn of(workload: &WorkloadState) -> Growth {
        // Pods that admission holds back do not get to the scheduler in any scenario.
        if workload.refusal.is_some() || workload.left_out {
            return Growth::default();
        }
        let steady = workload.replicas.steady;
        Growth {
            to_max_replicas: workload.replicas.max.saturating_sub(steady),
            surge: workload.plan.peak().saturating_sub(steady),
            follows_nodes: workload.follows_nodes(),
        }
    }
}

impl<'a> Demand<'a> {
    pub fn of(cluster: &'a Cluster) -> Demand<'a> {
        Demand {
            groups: cluster.pod_groups(),
            growth: cluster.workloads.iter().map(Growth::of).collect(),
        }
    }

    /// With DaemonSets that follow the number of nodes.
    pub(super) fn on_any_nodes(&self) -> Demand<'a> {
        let mut demand = self.clone();
        for (group, growth) in demand.groups.iter_mut().zip(&self.growth) {
            if growth.follows_nodes {
                group.count = u64::MAX;
            }
        }
        demand
    }

    /// The same, as if no pod ran yet but those that can never leave their node.
    pub fn on_empty_nodes(&self) -> Demand<'a> {
        let mut demand = self.on_any_nodes();
        for group in &mut demand.groups {
            if group.pinned_to.is_none() {
                group.running_on.clear();
            }
        }
        demand
    }
}

/// By bisection, the least of `low..=high` for which `holds` is true, given that it is for `high`.
pub fn least_where(mut low: u64, mut high: u64, mut holds: impl FnMut(u64) -> bool) -> u64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}

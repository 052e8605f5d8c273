//! Where the cluster's pods are, and the load that they put on each node.

use std::rc::Rc;

use super::nodes::NodeInfo;
use super::pod::{Pod, Resources};
use super::scheduler::{Eligible, Snapshot};
use crate::engine::model::{Body, Object, Side};

/// The cluster in steady state. The snapshot's groups are its workloads, in the same order.
pub struct Placement {
    pub snapshot: Snapshot,
    /// By workload.
    pub eligible: Vec<Rc<Eligible>>,
    /// By node.
    pub loads: Vec<Load>,
}

/// What runs on a node, or on several.
#[derive(Clone, Default)]
pub struct Load {
    /// Each workload with pods here, and how many, in input order.
    pub workloads: Vec<(usize, u64)>,
    pub pods: u64,
    /// A missing limit adds 0, as in `kubectl describe node`.
    pub totals: Resources,
    pub without_cpu_limit: u64,
    pub without_memory_limit: u64,
}

impl Load {
    /// A node before any workload is on it. Its agents' limits are not known, and add nothing.
    pub fn of_agents(node: &NodeInfo) -> Load {
        let mut load = Load::default();
        for agent in node.agents.iter() {
            load.pods += 1;
            load.totals.requests.add_all(&agent.requests, 1);
        }
        load
    }

    pub fn add_pods(&mut self, workload: usize, pod: &Pod, pods: u64) {
        self.workloads.push((workload, pods));
        self.pods = self.pods.saturating_add(pods);
        for side in Side::BOTH {
            self.totals
                .side_mut(side)
                .add_all(pod.effective.side(side), pods);
        }
        if !pod.is_bounded("cpu") {
            self.without_cpu_limit = self.without_cpu_limit.saturating_add(pods);
        }
        if !pod.is_bounded("memory") {
            self.without_memory_limit = self.without_memory_limit.saturating_add(pods);
        }
    }

    pub fn add(&mut self, other: &Load) {
        self.workloads.extend_from_slice(&other.workloads);
        self.pods = self.pods.saturating_add(other.pods);
        for side in Side::BOTH {
            self.totals
                .side_mut(side)
                .add_all(other.totals.side(side), 1);
        }
        self.without_cpu_limit = self
            .without_cpu_limit
            .saturating_add(other.without_cpu_limit);
        self.without_memory_limit = self
            .without_memory_limit
            .saturating_add(other.without_memory_limit);
    }
}

/// A Pod's `nodeName`.
pub fn node_of(pod: &Object) -> Option<&str> {
    let Body::Workload(pod) = &pod.body else {
        return None;
    };
    pod.template.scheduling.node_name.as_deref()
}

//! What keeps a workload off a pool: the very taint, label or shortage.

use crate::engine::kube::nodes::{ClusterNodes, NodeInfo};
use crate::engine::kube::placement::Placement;
use crate::engine::kube::scheduler::{Filter, PodGroup, Reason, Scheduler, untolerated_taints};
use crate::engine::model::{Operator, Requirement, Scheduling, Taint};
use crate::engine::quantity::{Key, Quantity};

/// One workload against one pool.
pub struct PoolFit {
    pub pods: u64,
    /// What the pool's nodes have against one more pod. It is empty if some node would take it.
    pub obstacles: Vec<Obstacle>,
}

pub enum Obstacle {
    Taint(Taint),
    /// A requirement that the nodes do not meet.
    Selector(Requirement),
    Shortage {
        resource: Key,
        needed: Quantity,
        most_free: Quantity,
    },
    Other(Filter),
}

/// How a workload fits each of the first `pools` pools.
pub fn fit_by_pool(
    cluster_nodes: &ClusterNodes,
    placement: &Placement,
    scheduler: &Scheduler,
    workload: usize,
    pools: usize,
) -> Vec<PoolFit> {
    let group = &scheduler.groups[workload];
    let status = &placement.snapshot.groups[workload];
    let members: Vec<&[usize]> = cluster_nodes
        .pools
        .iter()
        .take(pools)
        .map(|pool| &pool.members[..])
        .collect();
    let reasons = scheduler.reasons_by_set(&placement.snapshot, workload, &members);
    let mut fits = Vec::new();
    for (pool, reasons) in reasons.into_iter().enumerate() {
        let mut obstacles = Vec::new();
        for (reason, node) in reasons {
            obstacles.push(match reason {
                Reason::Filter(filter) => explain(filter, &cluster_nodes.nodes[node], group),
                Reason::Insufficient(resource) => Obstacle::Shortage {
                    needed: group.requests.of(&resource),
                    most_free: most_free(cluster_nodes, placement, members[pool], &resource),
                    resource,
                },
            });
        }
        let pods = status.pods_on(|node| cluster_nodes.nodes[node].pool == pool);
        fits.push(PoolFit { pods, obstacles });
    }
    fits
}

/// The first part of a pod's node selector or affinity that the node does not meet.
pub fn unmet_requirement(pod: &Scheduling, node: &NodeInfo) -> Option<Requirement> {
    for (key, value) in &pod.node_selector.0 {
        if node.labels.get(key) != Some(value) {
            return Some(Requirement::new(key, Operator::In, value));
        }
    }
    let terms = pod.node_terms.as_deref()?;
    let mut on_labels = terms.iter().flat_map(|term| &term.labels.0);
    let mut on_name = terms.iter().flat_map(|term| &term.names);
    on_labels
        .find(|requirement| !requirement.holds_for(node.labels.get(&requirement.key)))
        .or_else(|| on_name.find(|requirement| !requirement.holds_for(Some(&node.name))))
        .cloned()
}

fn explain(filter: Filter, node: &NodeInfo, group: &PodGroup) -> Obstacle {
    let pod = &group.scheduling;
    let detail = match filter {
        Filter::TaintToleration => {
            let mut taints = untolerated_taints(node, pod, group.daemon.is_some());
            taints.next().cloned().map(Obstacle::Taint)
        }
        Filter::NodeAffinity | Filter::NodeNames => {
            unmet_requirement(pod, node).map(Obstacle::Selector)
        }
        _ => None,
    };
    detail.unwrap_or(Obstacle::Other(filter))
}

fn most_free(
    cluster_nodes: &ClusterNodes,
    placement: &Placement,
    nodes: &[usize],
    resource: &str,
) -> Quantity {
    let mut most = Quantity::ZERO;
    for &node in nodes {
        let allocatable = cluster_nodes.nodes[node].size.allocatable.of(resource);
        most = most.max(allocatable - placement.loads[node].totals.requests.of(resource));
    }
    most
}

//! What keeps a workload off a pool: the very taint, label or shortage.

use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{NodeInfo, NodePool};
use crate::engine::kube::placement::Placement;
use crate::engine::kube::scheduler::{Filter, Reason, Scheduler, Subject, barring_taints};
use crate::engine::model::{Operator, Requirement, Scheduling, Taint};
use crate::engine::quantity::{Key, Quantity};

/// One workload against one pool.
pub struct Cell {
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

/// A cell for each of `pools`.
pub fn row(
    cluster: &Cluster,
    placement: &Placement,
    scheduler: &Scheduler,
    index: usize,
    pools: &[NodePool],
) -> Vec<Cell> {
    let subject = &scheduler.subjects[index];
    let groups: Vec<&[usize]> = pools.iter().map(|pool| pool.members.as_slice()).collect();
    let errors = scheduler.errors(&placement.layout, index, &groups);
    let cell = |(pool, errors): (usize, Vec<(Reason, usize)>)| {
        let here = placement.layout.outcomes[index]
            .nodes()
            .filter(|(node, _)| cluster.fleet.nodes[*node].pool == pool);
        let explain = |(reason, node): (Reason, usize)| {
            explain(reason, &cluster.fleet.nodes[node], subject, &|resource| {
                most_free(cluster, placement, &pools[pool], resource)
            })
        };
        Cell {
            pods: here.map(|(_, pods)| pods).sum(),
            obstacles: errors.into_iter().map(explain).collect(),
        }
    };
    errors.into_iter().enumerate().map(cell).collect()
}

/// The first part of a pod's node selector or affinity that the node does not meet.
pub fn unmet_requirement(pod: &Scheduling, node: &NodeInfo) -> Option<Requirement> {
    let selector = pod
        .node_selector
        .0
        .iter()
        .map(|(key, value)| Requirement::new(key, Operator::In, value));
    let terms = pod.node_terms.iter().flatten();
    let mut on_labels =
        selector.chain(terms.clone().flat_map(|term| term.labels.0.iter().cloned()));
    let unmet =
        on_labels.find(|requirement| !requirement.holds_for(node.labels.get(&requirement.key)));
    unmet.or_else(|| {
        terms
            .flat_map(|term| &term.names)
            .find(|name| !name.holds_for(Some(&node.name)))
            .cloned()
    })
}

fn explain(
    reason: Reason,
    node: &NodeInfo,
    subject: &Subject,
    most_free: &dyn Fn(&str) -> Quantity,
) -> Obstacle {
    let pod = &subject.scheduling;
    let filter = match reason {
        Reason::Filter(filter) => filter,
        Reason::Insufficient(resource) => {
            return Obstacle::Shortage {
                needed: subject.requests.of(&resource),
                most_free: most_free(&resource),
                resource,
            };
        }
    };
    let detail = match filter {
        Filter::Tainted => barring_taints(node, pod, subject.daemon.is_some())
            .next()
            .cloned()
            .map(Obstacle::Taint),
        Filter::Unselected | Filter::Unlisted => {
            unmet_requirement(pod, node).map(Obstacle::Selector)
        }
        _ => None,
    };
    detail.unwrap_or(Obstacle::Other(filter))
}

fn most_free(
    cluster: &Cluster,
    placement: &Placement,
    pool: &NodePool,
    resource: &str,
) -> Quantity {
    let free = |node: &usize| {
        cluster.fleet.nodes[*node].size.allocatable.of(resource)
            - placement.loads[*node].totals.requests.of(resource)
    };
    pool.members
        .iter()
        .map(free)
        .max()
        .unwrap_or_default()
        .max(Quantity::ZERO)
}

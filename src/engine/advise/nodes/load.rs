//! How full nodes and pools are.

use std::cmp::Reverse;

use crate::engine::kube::nodes::{ClusterNodes, NodePool};
use crate::engine::kube::placement::Load;
use crate::engine::quantity::{Amounts, Decimal, Quantity};

/// All of a pool's nodes together.
#[derive(Default)]
pub struct PoolLoad {
    pub load: Load,
    pub allocatable: Amounts,
}

impl PoolLoad {
    pub fn of(pool: &NodePool, cluster_nodes: &ClusterNodes, loads: &[Load]) -> PoolLoad {
        let mut sum = PoolLoad::default();
        for &node in &pool.members {
            sum.load.add(&loads[node]);
            sum.allocatable
                .add_all(&cluster_nodes.nodes[node].size.allocatable, 1);
        }
        sum
    }
}

/// A node whose pods may together use more memory than it has.
pub struct Overcommit {
    pub node: usize,
    pub limits: Quantity,
    pub allocatable: Quantity,
    /// How many of the nodes that were looked at are overcommitted, this one included.
    pub nodes: u64,
}

impl Overcommit {
    pub fn percent(&self) -> Decimal {
        Decimal::percent(self.limits, self.allocatable, 0)
    }
}

pub fn worst_overcommit(
    cluster_nodes: &ClusterNodes,
    loads: &[Load],
    nodes: impl IntoIterator<Item = usize>,
) -> Option<Overcommit> {
    let mut overcommitted = Vec::new();
    for node in nodes {
        let limits = loads[node].totals.limits.of("memory");
        let allocatable = cluster_nodes.nodes[node].size.allocatable.of("memory");
        if limits > allocatable {
            overcommitted.push((node, limits, allocatable));
        }
    }
    let most_first = |&&(_, limits, allocatable): &&_| Reverse(per_mille(limits, allocatable));
    let &(node, limits, allocatable) = overcommitted.iter().min_by_key(most_first)?;
    Some(Overcommit {
        node,
        limits,
        allocatable,
        nodes: overcommitted.len() as u64,
    })
}

/// The share of the CPU that is requested, plus that of the memory.
pub fn fullness(requests: &Amounts, allocatable: &Amounts) -> u64 {
    let share = |resource| per_mille(requests.of(resource), allocatable.of(resource));
    share("cpu").saturating_add(share("memory"))
}

pub fn fullest_first(cluster_nodes: &ClusterNodes, loads: &[Load], nodes: &mut [usize]) {
    nodes.sort_by_cached_key(|&node| {
        Reverse(fullness(
            &loads[node].totals.requests,
            &cluster_nodes.nodes[node].size.allocatable,
        ))
    });
}

fn per_mille(part: Quantity, whole: Quantity) -> u64 {
    if whole.is_positive() {
        (part * 1000).div_floor(whole)
    } else {
        0
    }
}

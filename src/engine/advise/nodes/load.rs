//! How full nodes and pools are.

use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{ClusterNodes, NodePool};
use crate::engine::kube::placement::{Load, Placement};
use crate::engine::quantity::{Amounts, Decimal, Quantity};

/// All of a pool's nodes together.
#[derive(Default)]
pub struct PoolLoad {
    pub load: Load,
    pub allocatable: Amounts,
}

impl PoolLoad {
    pub fn of_all(cluster: &Cluster, placement: &Placement) -> Vec<PoolLoad> {
        let of_pool = |pool: &NodePool| {
            let mut sum = PoolLoad::default();
            for &node in &pool.members {
                sum.load.absorb(&placement.loads[node]);
                sum.allocatable
                    .add_all(&cluster.fleet.nodes[node].size.allocatable, 1);
            }
            sum
        };
        cluster.fleet.pools.iter().map(of_pool).collect()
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
    cluster: &Cluster,
    placement: &Placement,
    nodes: &mut dyn Iterator<Item = usize>,
) -> Option<Overcommit> {
    let memory = |node: usize| {
        (
            placement.loads[node].totals.limits.of("memory"),
            cluster.fleet.nodes[node].size.allocatable.of("memory"),
        )
    };
    let over: Vec<usize> = nodes
        .filter(|node| memory(*node).0 > memory(*node).1)
        .collect();
    let node = *over
        .iter()
        .rev()
        .max_by_key(|node| share(memory(**node).0, memory(**node).1))?;
    let (limits, allocatable) = memory(node);
    Some(Overcommit {
        node,
        limits,
        allocatable,
        nodes: over.len() as u64,
    })
}

/// The share of the CPU that is requested, plus that of the memory.
pub fn fullness(requests: &Amounts, allocatable: &Amounts) -> i128 {
    ["cpu", "memory"]
        .map(|resource| share(requests.of(resource), allocatable.of(resource)))
        .iter()
        .sum()
}

pub fn fullest_first(fleet: &ClusterNodes, loads: &[Load], nodes: &mut [usize]) {
    rank(nodes, &|node| {
        fullness(
            &loads[node].totals.requests,
            &fleet.nodes[node].size.allocatable,
        )
    });
}

/// Sorts by falling score, and then by rising index.
pub fn rank(indices: &mut [usize], score: &dyn Fn(usize) -> i128) {
    indices.sort_by(|a, b| score(*b).cmp(&score(*a)).then(a.cmp(b)));
}

/// In thousandths.
fn share(part: Quantity, whole: Quantity) -> i128 {
    if whole.is_positive() {
        (part * 1000).div_floor(whole).into()
    } else {
        0
    }
}

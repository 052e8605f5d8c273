//! How many nodes each pool needs, found by placing every pod on larger and smaller clusters.

use super::demand::{Demand, least_where};
use super::headroom::Scenario;
use super::load::fullness;
use crate::engine::kube::nodes::{ClusterNodes, InstanceType};
use crate::engine::kube::scheduler::Scheduler;
use crate::engine::model::MAX_NODES;
use crate::engine::quantity::Amounts;

/// Pools beyond this many keep their size.
const MAX_POOLS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct NodeCounts {
    /// By pool.
    pub counts: Vec<usize>,
    /// Pods that stay pending however many nodes are added.
    pub pending: u64,
}

/// One pool, made of another instance type.
pub struct Alternative {
    pub nodes: usize,
    pub pending: u64,
    pub allocatable: Amounts,
    pub requested: Amounts,
}

impl NodeCounts {
    pub fn is_at_limit(&self) -> bool {
        self.counts.iter().any(|count| *count >= MAX_NODES)
    }
}

impl Alternative {
    pub fn fullness(&self) -> u64 {
        fullness(&self.requested, &self.allocatable)
    }
}

impl Demand<'_> {
    /// `pending_now` is the outcome on the cluster as it is, where pods may be packed better.
    pub fn nodes_needed(
        &self,
        cluster_nodes: &ClusterNodes,
        scenario: Scenario,
        pending_now: u64,
    ) -> NodeCounts {
        let pools: Vec<usize> = (0..cluster_nodes.pools.len().min(MAX_POOLS)).collect();
        self.on_empty_nodes()
            .search(cluster_nodes, scenario, &pools, pending_now)
    }

    /// What one pool would need in steady state, were its nodes of this type.
    pub fn with_instance_type(
        &self,
        cluster_nodes: &ClusterNodes,
        pool: usize,
        instance_type: &InstanceType,
    ) -> Option<Alternative> {
        let demand = self.on_empty_nodes();
        let cluster_nodes = cluster_nodes.with_instance_type(pool, instance_type)?;
        let pending = demand.simulate(&cluster_nodes, None, Scenario::Rest).pods();
        let NodeCounts { counts, pending } =
            demand.search(&cluster_nodes, Scenario::Rest, &[pool], pending);

        let cluster_nodes = cluster_nodes.resized(&counts);
        let snapshot = Scheduler::new(&cluster_nodes.nodes, &demand.groups).run();
        let mut requested = Amounts::default();
        for (group, status) in demand.groups.iter().zip(&snapshot.groups) {
            requested.add_all(
                &group.requests,
                status.pods_on(|node| cluster_nodes.nodes[node].pool == pool),
            );
        }
        let mut allocatable = Amounts::default();
        allocatable.add_all(
            &cluster_nodes.pools[pool].template.size.allocatable,
            counts[pool] as u64,
        );
        Some(Alternative {
            nodes: counts[pool],
            pending,
            allocatable,
            requested,
        })
    }

    fn search(
        &self,
        cluster_nodes: &ClusterNodes,
        scenario: Scenario,
        pools: &[usize],
        pending_now: u64,
    ) -> NodeCounts {
        let pending_with = |counts: &[usize]| {
            self.simulate(&cluster_nodes.resized(counts), None, scenario)
                .pods()
        };
        let present = cluster_nodes.counts();
        let mut best = NodeCounts {
            counts: present.clone(),
            pending: pending_now,
        };

        // Double the pools while that helps.
        while best.pending > 0 {
            let mut counts = best.counts.clone();
            for &pool in pools {
                let doubled = 2 * counts[pool] + cluster_nodes.pools[pool].zones.len().max(2);
                counts[pool] = doubled.min(MAX_NODES).max(counts[pool]);
            }
            let pending = pending_with(&counts);
            if pending >= best.pending {
                break;
            }
            best = NodeCounts { counts, pending };
        }
        if best.pending > 0 && best.is_at_limit() {
            return best;
        }

        let fewest = |best: &NodeCounts, pool: usize, floor: usize| {
            let mut counts = best.counts.clone();
            let count = least_where(floor as u64, best.counts[pool] as u64, |count| {
                counts[pool] = count as usize;
                pending_with(&counts) <= best.pending
            });
            count as usize
        };
        // Give back the nodes that were added in vain, and then those that were there in vain.
        for &pool in pools.iter().rev() {
            best.counts[pool] = fewest(&best, pool, present[pool]);
        }
        for &pool in pools.iter().rev() {
            if best.counts[pool] == present[pool] || present[pool] == 1 {
                best.counts[pool] = fewest(&best, pool, 1);
            }
        }
        best
    }
}

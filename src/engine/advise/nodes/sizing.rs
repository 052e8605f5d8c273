//! How many nodes each pool needs, found by placing every pod on larger and smaller clusters.

use super::demand::{Demand, Growth, least_where};
use super::headroom::Scenario;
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
#[derive(Clone)]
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
        let agents = cluster_nodes.pools[pool].template.agent_requests();
        requested.add_all(&agents, counts[pool] as u64);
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
        let present = cluster_nodes.counts();
        let demand = match pending_now {
            0 => self,
            _ => &self.without_hopeless(cluster_nodes, pools),
        };
        let curable_with = |counts: &[usize]| {
            let resized = cluster_nodes.resized(counts);
            demand.simulate(&resized, None, scenario).curable()
        };
        let mut best = present.clone();
        let mut least = match pending_now {
            0 => 0,
            _ => curable_with(&present).min(pending_now),
        };

        // The scheduler spreads small pods over all nodes, so a doubling may gain nothing for a
        // large pod that the next one has room for.
        let mut counts = present.clone();
        while least > 0 && demand.double(cluster_nodes, pools, &mut counts) {
            let curable = curable_with(&counts);
            if curable < least {
                (least, best) = (curable, counts.clone());
            }
        }

        if least == 0 || best.iter().all(|count| *count < MAX_NODES) {
            let fewest = |best: &[usize], pool: usize, floor: usize| {
                let mut counts = best.to_vec();
                let count = least_where(floor as u64, best[pool] as u64, |count| {
                    counts[pool] = count as usize;
                    curable_with(&counts) <= least
                });
                count as usize
            };
            // Give back the nodes that were added in vain, and then those that were there in vain.
            for &pool in pools.iter().rev() {
                best[pool] = fewest(&best, pool, present[pool]);
            }
            for &pool in pools.iter().rev() {
                if best[pool] == present[pool] || present[pool] == 1 {
                    best[pool] = fewest(&best, pool, 1);
                }
            }
        }
        let pending = match pending_now {
            0 => 0,
            _ => self
                .simulate(&cluster_nodes.resized(&best), None, scenario)
                .pods(),
        };
        NodeCounts {
            pending: if best == present {
                pending.min(pending_now)
            } else {
                pending
            },
            counts: best,
        }
    }

    /// Doubles each pool until every pod could have a node to itself in any zone, with one to lose.
    /// Returns whether any grew.
    fn double(&self, cluster_nodes: &ClusterNodes, pools: &[usize], counts: &mut [usize]) -> bool {
        let mut pods: u64 = 1;
        for (group, growth) in self.groups.iter().zip(&self.growth) {
            if group.daemon.is_none() && group.pinned_to.is_none() {
                let extra = growth.to_max_replicas.max(growth.surge);
                pods = pods.saturating_add(group.count).saturating_add(extra);
            }
        }
        let pods = pods.min(MAX_NODES as u64) as usize;
        let mut has_grown = false;
        for &index in pools {
            let pool = &cluster_nodes.pools[index];
            let plenty = (pool.members.len() + pods * pool.zones.len().max(1)).min(MAX_NODES);
            if counts[index] < plenty {
                counts[index] = (2 * counts[index] + pool.zones.len().max(2)).min(plenty);
                has_grown = true;
            }
        }
        has_grown
    }

    /// Without the pods that no node would take even if it were empty, which no search need try.
    fn without_hopeless(&self, cluster_nodes: &ClusterNodes, pools: &[usize]) -> Self {
        // A new node in each zone, since those that are there may all be cordoned.
        let mut counts = cluster_nodes.counts();
        for &pool in pools {
            counts[pool] += cluster_nodes.pools[pool].zones.len().max(1);
        }
        let nodes = cluster_nodes.resized(&counts).nodes;
        let eligible = Scheduler::new(&nodes, &self.groups).eligibility();
        let mut demand = self.clone();
        for (index, group) in demand.groups.iter_mut().enumerate() {
            let mut terms = group.scheduling.pod_terms.iter();
            let needs_other_pods = terms.any(|term| !term.is_anti_affinity);
            if eligible[index].count == 0 && !needs_other_pods && group.pinned_to.is_none() {
                group.count = 0;
                demand.growth[index] = Growth::default();
            }
        }
        demand
    }
}

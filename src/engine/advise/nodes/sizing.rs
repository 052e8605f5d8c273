//! How many nodes each pool needs, found by placing every pod afresh on larger and smaller clusters.

use super::headroom::{Scenario, Stage};
use super::{Demand, least, load};
use crate::engine::kube::nodes::{ClusterNodes, InstanceType, MAX_NODES};
use crate::engine::kube::scheduler::{Layout, Scheduler};
use crate::engine::quantity::Amounts;

/// Pools beyond this many keep their size.
const MAX_POOLS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Sizing {
    /// By pool.
    pub counts: Vec<usize>,
    /// Pods that stay pending however many nodes are added.
    pub stranded: u64,
}

/// One pool, made of another instance type.
pub struct Alternative {
    pub nodes: usize,
    pub stranded: u64,
    pub allocatable: Amounts,
    pub requested: Amounts,
}

impl Sizing {
    pub fn is_at_limit(&self) -> bool {
        self.counts.iter().any(|count| *count >= MAX_NODES)
    }
}

impl Alternative {
    pub fn fullness(&self) -> i128 {
        load::fullness(&self.requested, &self.allocatable)
    }
}

impl Demand<'_> {
    /// `pending_now` is the scenario's outcome on the cluster as it is, where running pods may be packed better.
    pub fn nodes_needed(
        &self,
        fleet: &ClusterNodes,
        scenario: Scenario,
        pending_now: u64,
    ) -> Sizing {
        let pools: Vec<usize> = (0..fleet.pools.len().min(MAX_POOLS)).collect();
        self.afresh().size(fleet, scenario, &pools, pending_now)
    }

    /// What one pool would need to be at rest, were its nodes of this type.
    pub fn with_instance_type(
        &self,
        fleet: &ClusterNodes,
        pool: usize,
        instance_type: &InstanceType,
    ) -> Option<Alternative> {
        let (demand, fleet) = (self.afresh(), fleet.retyped(pool, instance_type)?);
        let pending = demand.pending(&fleet, Scenario::Rest);
        let Sizing { counts, stranded } = demand.size(&fleet, Scenario::Rest, &[pool], pending);
        let fleet = fleet.resized(&counts);
        let layout = Scheduler::new(&fleet.nodes, &demand.subjects).run();
        let mut allocatable = Amounts::default();
        allocatable.add_all(
            &fleet.pools[pool].template.size.allocatable,
            counts[pool] as u64,
        );
        Some(Alternative {
            nodes: counts[pool],
            stranded,
            allocatable,
            requested: demand.requested_of(&fleet, pool, &layout),
        })
    }

    /// Doubles the pools while that helps. Then gives back what was added in vain, and last what was there in vain.
    fn size(
        &self,
        fleet: &ClusterNodes,
        scenario: Scenario,
        pools: &[usize],
        pending_now: u64,
    ) -> Sizing {
        let pending = |counts: &[usize]| self.pending(&fleet.resized(counts), scenario);
        let present = fleet.counts();
        let mut best = Sizing {
            counts: present.clone(),
            stranded: pending_now,
        };
        while best.stranded > 0 {
            let mut counts = best.counts.clone();
            for &pool in pools {
                let doubled = 2 * counts[pool] + fleet.pools[pool].zones.len().max(2);
                counts[pool] = doubled.min(MAX_NODES).max(counts[pool]);
            }
            match pending(&counts) {
                stranded if stranded < best.stranded => best = Sizing { counts, stranded },
                _ => break,
            }
        }
        if best.stranded > 0 && best.is_at_limit() {
            return best;
        }
        for floors in [present.clone(), vec![1; present.len()]] {
            for &pool in pools.iter().rev() {
                let (floor, mut counts) = (floors[pool], best.counts.clone());
                if floor == present[pool] || counts[pool] == present[pool] {
                    best.counts[pool] = least(floor as u64, counts[pool] as u64, &mut |count| {
                        counts[pool] = count as usize;
                        pending(&counts) <= best.stranded
                    }) as usize;
                }
            }
        }
        best
    }

    fn pending(&self, fleet: &ClusterNodes, scenario: Scenario) -> u64 {
        let scheduler = Scheduler::new(&fleet.nodes, &self.subjects);
        Stage {
            fleet,
            scheduler: &scheduler,
            rest: &scheduler.run(),
            growth: &self.growth,
        }
        .play(scenario)
        .pods()
    }

    fn requested_of(&self, fleet: &ClusterNodes, pool: usize, layout: &Layout) -> Amounts {
        let mut requested = Amounts::default();
        for (subject, outcome) in self.subjects.iter().zip(&layout.outcomes) {
            let here = outcome
                .nodes()
                .filter(|(node, _)| fleet.nodes[*node].pool == pool);
            requested.add_all(&subject.requests, here.map(|(_, pods)| pods).sum());
        }
        requested
    }
}

//! What the nodes cost a month, and whose requests that pays for.

use foldhash::HashMap;

use super::load::PoolLoad;
use super::prices::{HOURS_A_MONTH, NodePrice, PriceBook};
use super::unrequested::requests_with_assumed;
use crate::engine::kube::Cluster;
use crate::engine::kube::scheduler::scheduler_units;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::settings::Settings;

#[derive(Default)]
pub struct MonthlyCost {
    pub total: Quantity,
    /// By pool, the price of a node and the cost of all; none for a pool without a price.
    pub pools: Vec<Option<(NodePrice, Quantity)>>,
    /// By workload.
    pub workloads: Vec<Quantity>,
    /// What the provider's own pods request.
    pub agents: Quantity,
    /// What no request accounts for.
    pub idle: Quantity,
    /// Against the same nodes on demand, for the Spot pools that have both prices.
    pub spot_saving: Quantity,
}

impl MonthlyCost {
    /// None if no pool has a price. `loads` are by pool.
    pub fn new(cluster: &Cluster, loads: &[PoolLoad], settings: &Settings) -> Option<MonthlyCost> {
        let prices = PriceBook::new(cluster, &settings.pricing);
        let mut costs = MonthlyCost {
            workloads: vec![Quantity::ZERO; cluster.workloads.len()],
            ..MonthlyCost::default()
        };
        for (pool, load) in cluster.cluster_nodes.pools.iter().zip(loads) {
            let Some(price) = prices.of_pool(pool) else {
                costs.pools.push(None);
                continue;
            };
            let nodes = pool.members.len() as u64;
            let cost = price.monthly * nodes;
            costs.pools.push(Some((price, cost)));
            costs.total += cost;
            if let Some(on_demand) = pool.prices.on_demand {
                costs.spot_saving += on_demand * HOURS_A_MONTH * nodes - cost;
            }
            // A pasted pool's agents are among the workloads.
            if pool.description.is_some() {
                let agents = pool.template.agent_requests();
                costs.agents += share(cost, &agents, nodes, &load.allocatable);
            }
            let mut pods_by_workload: HashMap<usize, u64> = HashMap::default();
            for &(workload, pods) in &load.load.workloads {
                let total = pods_by_workload.entry(workload).or_default();
                *total = total.saturating_add(pods);
            }
            for (workload, pods) in pods_by_workload {
                let requests = &cluster.workloads[workload].pod.effective.requests;
                let requests = requests_with_assumed(requests, &settings.plan);
                costs.workloads[workload] += share(cost, &requests, pods, &load.allocatable);
            }
        }
        if costs.pools.iter().all(Option::is_none) {
            return None;
        }
        let requested: Quantity = costs.workloads.iter().copied().sum();
        costs.idle = (costs.total - requested - costs.agents).max(Quantity::ZERO);
        Some(costs)
    }
}

/// A pool's cost falls in equal parts on its CPU, its memory and any GPUs, and each part on the
/// requests for it.
fn share(cost: Quantity, requests: &Amounts, pods: u64, allocatable: &Amounts) -> Quantity {
    let mut sum = Quantity::ZERO;
    let mut parts = 0;
    for (resource, available) in allocatable.iter() {
        let is_priced = matches!(&**resource, "cpu" | "memory") || resource.ends_with("/gpu");
        if is_priced && available.is_positive() {
            let units = |amount| scheduler_units(resource, amount).unsigned_abs();
            sum += cost.scaled(units(requests.of(resource) * pods), units(available));
            parts += 1;
        }
    }
    sum.scaled(1, parts)
}

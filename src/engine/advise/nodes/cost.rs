//! What the nodes cost a month, and whose requests that pays for.

use foldhash::HashMap;

use super::load::PoolLoad;
use crate::engine::kube::Cluster;
use crate::engine::kube::scheduler::scheduler_units;
use crate::engine::quantity::{Amounts, Quantity};

const HOURS_A_MONTH: u64 = 730;

#[derive(Default)]
pub struct MonthlyCost {
    pub total: Quantity,
    /// By pool; none for one without a price.
    pub pools: Vec<Option<Quantity>>,
    /// By workload.
    pub workloads: Vec<Quantity>,
    /// What no request accounts for.
    pub idle: Quantity,
    /// Against the same nodes on demand, for the Spot pools that have both prices.
    pub spot_saving: Quantity,
}

impl MonthlyCost {
    /// None if no pool has a price. `loads` are by pool.
    pub fn new(cluster: &Cluster, loads: &[PoolLoad]) -> Option<MonthlyCost> {
        let pools = &cluster.cluster_nodes.pools;
        if pools.iter().all(|pool| pool.price().is_none()) {
            return None;
        }
        let mut costs = MonthlyCost {
            workloads: vec![Quantity::ZERO; cluster.workloads.len()],
            ..MonthlyCost::default()
        };
        for (pool, load) in pools.iter().zip(loads) {
            let monthly = |hourly: Quantity| hourly * HOURS_A_MONTH * pool.members.len() as u64;
            let cost = pool.price().map(monthly);
            costs.pools.push(cost);
            let Some(cost) = cost else {
                continue;
            };
            costs.total += cost;
            if let Some(on_demand) = pool.prices.on_demand {
                costs.spot_saving += monthly(on_demand) - cost;
            }
            let mut pods_by_workload: HashMap<usize, u64> = HashMap::default();
            for &(workload, pods) in &load.load.workloads {
                let total = pods_by_workload.entry(workload).or_default();
                *total = total.saturating_add(pods);
            }
            for (workload, pods) in pods_by_workload {
                let requests = &cluster.workloads[workload].pod.effective.requests;
                costs.workloads[workload] += share(cost, requests, pods, &load.allocatable);
            }
        }
        let requested: Quantity = costs.workloads.iter().copied().sum();
        costs.idle = (costs.total - requested).max(Quantity::ZERO);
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

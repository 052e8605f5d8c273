//! What the nodes cost a month, and whose requests that pays for.

use super::PoolLoad;
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::NodePool;
use crate::engine::kube::scheduler::whole;
use crate::engine::quantity::{Amounts, Key, Quantity};

const HOURS_A_MONTH: u64 = 730;

/// Every amount is money a month.
#[derive(Default)]
pub struct Bill {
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

impl Bill {
    /// None if no pool has a price.
    pub fn new(cluster: &Cluster, pools: &[PoolLoad]) -> Option<Bill> {
        cluster.fleet.pools.iter().find_map(NodePool::price)?;
        let mut bill = Bill {
            workloads: vec![Quantity::ZERO; cluster.workloads.len()],
            ..Bill::default()
        };
        for (pool, PoolLoad { load, allocatable }) in cluster.fleet.pools.iter().zip(pools) {
            let cost = pool.price().map(|price| monthly(price, pool.members.len()));
            bill.pools.push(cost);
            let Some(cost) = cost else { continue };
            bill.total += cost;
            bill.spot_saving += pool.prices.on_demand.map_or(Quantity::ZERO, |full| {
                monthly(full, pool.members.len()) - cost
            });
            let mut pods = vec![0_u64; cluster.workloads.len()];
            load.workloads
                .iter()
                .for_each(|&(workload, here)| pods[workload] = pods[workload].saturating_add(here));
            for (workload, pods) in pods.into_iter().enumerate().filter(|(_, pods)| *pods > 0) {
                bill.workloads[workload] += share(
                    cost,
                    &cluster.workloads[workload].pod.effective.requests,
                    pods,
                    allocatable,
                );
            }
        }
        bill.idle = (bill.total - bill.workloads.iter().copied().sum()).max(Quantity::ZERO);
        Some(bill)
    }
}

fn monthly(hourly: Quantity, nodes: usize) -> Quantity {
    hourly * HOURS_A_MONTH * nodes as u64
}

/// A pool's cost falls in equal parts on its CPU, its memory and any GPUs, and each part on the requests for it.
fn share(cost: Quantity, requests: &Amounts, pods: u64, allocatable: &Amounts) -> Quantity {
    let is_priced = |name: &str| matches!(name, "cpu" | "memory") || name.ends_with("/gpu");
    let priced = allocatable
        .iter()
        .filter(|(name, amount)| is_priced(name) && amount.is_positive());
    let parts = priced.clone().count() as u64;
    let part = |(name, all): (&Key, Quantity)| {
        cost.scaled(
            whole(name, requests.of(name) * pods).unsigned_abs(),
            whole(name, all).unsigned_abs(),
        )
    };
    priced.map(part).sum::<Quantity>().scaled(1, parts)
}

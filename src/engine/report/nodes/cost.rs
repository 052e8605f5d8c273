//! The monthly bill, in whatever currency the prices were given.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::PoolLoad;
use crate::engine::advise::nodes::cost::MonthlyCost;
use crate::engine::kube::Cluster;
use crate::engine::quantity::{Decimal, Quantity};
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    pub total: Decimal,
    /// What no request accounts for.
    pub idle: CostLine,
    pub spot_saving: Option<Decimal>,
    /// The pools that have no price, and so are left out.
    pub unpriced: Vec<String>,
    /// These three have the dearest first.
    pub pools: Vec<CostLine>,
    pub namespaces: Vec<CostLine>,
    pub workloads: Vec<CostLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CostLine {
    pub name: String,
    pub cost: Decimal,
    /// Of the total.
    pub percent: Decimal,
}

impl Cost {
    pub fn summary(&self, language: Language) -> Phrase {
        let (total, idle) = (language.money(self.total), language.money(self.idle.cost));
        let mut sentences = vec![language.nodes_cost_summary(&total, &idle, self.idle.percent)];
        if let Some(saving) = self.spot_saving {
            sentences.push(language.nodes_cost_saving(&language.money(saving)));
        }
        if !self.unpriced.is_empty() {
            let pools = language.names(self.unpriced.iter().map(String::as_str));
            sentences.push(language.nodes_cost_unpriced(&pools));
        }
        language.sentences(sentences)
    }

    pub(super) fn new(cluster: &Cluster, loads: &[PoolLoad]) -> Option<Cost> {
        let costs = MonthlyCost::new(cluster, loads)?;
        let mut pools = Vec::new();
        let mut unpriced = Vec::new();
        for (pool, cost) in cluster.cluster_nodes.pools.iter().zip(&costs.pools) {
            match cost {
                Some(cost) => pools.push((pool.name.as_str(), *cost)),
                None => unpriced.push(pool.name.clone()),
            }
        }
        let mut namespaces = Vec::new();
        for namespace in &cluster.namespaces {
            let workloads = namespace
                .workloads
                .iter()
                .map(|&index| costs.workloads[index]);
            namespaces.push((namespace.name.as_str(), workloads.sum()));
        }
        let ids = cluster
            .workloads
            .iter()
            .map(|workload| workload.id.as_str());
        let workloads = ids.zip(costs.workloads).collect();
        Some(Cost {
            total: money(costs.total),
            idle: CostLine::new("idle", costs.idle, costs.total),
            spot_saving: costs
                .spot_saving
                .is_positive()
                .then_some(money(costs.spot_saving)),
            unpriced,
            pools: dearest_first(pools, costs.total),
            namespaces: dearest_first(namespaces, costs.total),
            workloads: dearest_first(workloads, costs.total),
        })
    }
}

impl CostLine {
    fn new(name: &str, cost: Quantity, total: Quantity) -> CostLine {
        CostLine {
            name: name.to_owned(),
            cost: money(cost),
            percent: Decimal::percent(cost, total, 0),
        }
    }
}

fn dearest_first(mut costs: Vec<(&str, Quantity)>, total: Quantity) -> Vec<CostLine> {
    costs.retain(|(_, cost)| cost.is_positive());
    costs.sort_by_cached_key(|&(name, cost)| (Reverse(cost), name));
    costs
        .into_iter()
        .map(|(name, cost)| CostLine::new(name, cost, total))
        .collect()
}

fn money(amount: Quantity) -> Decimal {
    Decimal::ratio(amount, Quantity::from_units(1), 2)
}

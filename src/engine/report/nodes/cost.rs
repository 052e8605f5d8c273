//! The monthly bill, in whatever currency the prices were given.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::PoolLoad;
use crate::engine::advise::nodes::cost::Bill;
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
    pub fn summary(&self, say: Language) -> Phrase {
        let summary = [
            Some(say.nodes_cost_summary(
                &say.money(self.total),
                &say.money(self.idle.cost),
                self.idle.percent,
            )),
            self.spot_saving
                .map(|saving| say.nodes_cost_saving(&say.money(saving))),
            (!self.unpriced.is_empty()).then(|| {
                say.nodes_cost_unpriced(&say.names(self.unpriced.iter().map(String::as_str)))
            }),
        ];
        say.sentences(summary.into_iter().flatten())
    }
    pub(super) fn new(cluster: &Cluster, loads: &[PoolLoad]) -> Option<Cost> {
        let bill = Bill::new(cluster, loads)?;
        let line = |(name, cost): (&str, Quantity)| CostLine {
            name: name.to_owned(),
            cost: money(cost),
            percent: Decimal::percent(cost, bill.total, 0),
        };
        let lines = |mut costs: Vec<(&str, Quantity)>| {
            costs.retain(|(_, cost)| cost.is_positive());
            costs.sort_by(|(a, a_cost), (b, b_cost)| b_cost.cmp(a_cost).then(a.cmp(b)));
            costs.into_iter().map(line).collect()
        };
        let pools = cluster.fleet.pools.iter().zip(&bill.pools);
        let of_all = |workloads: &[usize]| {
            workloads
                .iter()
                .map(|workload| bill.workloads[*workload])
                .sum()
        };
        Some(Cost {
            total: money(bill.total),
            idle: line(("idle", bill.idle)),
            spot_saving: bill
                .spot_saving
                .is_positive()
                .then(|| money(bill.spot_saving)),
            unpriced: pools
                .clone()
                .filter(|(_, cost)| cost.is_none())
                .map(|(pool, _)| pool.name.clone())
                .collect(),
            pools: lines(
                pools
                    .map(|(pool, cost)| (pool.name.as_str(), cost.unwrap_or_default()))
                    .collect(),
            ),
            namespaces: lines(
                cluster
                    .namespaces
                    .iter()
                    .map(|namespace| (namespace.name.as_str(), of_all(&namespace.workloads)))
                    .collect(),
            ),
            workloads: lines(
                cluster
                    .workloads
                    .iter()
                    .zip(&bill.workloads)
                    .map(|(workload, cost)| (workload.id.as_str(), *cost))
                    .collect(),
            ),
        })
    }
}

fn money(amount: Quantity) -> Decimal {
    Decimal::ratio(amount, Quantity::from_units(1), 2)
}

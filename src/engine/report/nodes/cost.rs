//! The monthly bill: in dollars from list prices, or in whatever currency the user's are.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::prices::{PriceSource, money};
use crate::engine::advise::nodes::cost::MonthlyCost;
use crate::engine::advise::nodes::{PoolLoad, Unrequested};
use crate::engine::facts::Facts;
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::settings::SizedFor;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cost {
    pub total: Decimal,
    /// What no request accounts for.
    pub idle: CostLine,
    /// While some pods lack a CPU or memory request, they use an unknown part of `idle`.
    #[serde(default)]
    pub unsized_pods: u64,
    /// What the provider's own pods request, on described pools.
    pub agents: Option<CostLine>,
    pub spot_saving: Option<Decimal>,
    /// Those that some pool's price is from.
    #[serde(default)]
    pub price_lists: Vec<PriceSource>,
    /// What else must be known of those prices.
    #[serde(default)]
    pub notes: Vec<Phrase>,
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
        let mut sentences = vec![match self.unsized_pods {
            0 => language.nodes_cost_summary(&total, &idle, self.idle.percent),
            pods => language.prices_summary_unknown(&total, pods),
        }];
        if let Some(saving) = self.spot_saving {
            sentences.push(language.nodes_cost_saving(&language.money(saving)));
        }
        if !self.unpriced.is_empty() {
            let pools = language.names(self.unpriced.iter().map(String::as_str));
            sentences.push(language.nodes_cost_unpriced(&pools));
        }
        sentences.extend(self.price_lists.iter().map(|list| list.note(language)));
        sentences.extend_from_slice(&self.notes);
        language.sentences(sentences)
    }

    pub(super) fn new(facts: &Facts, loads: &[PoolLoad]) -> Option<Cost> {
        let (cluster, settings) = (&facts.cluster, &facts.settings);
        let costs = MonthlyCost::new(cluster, loads, settings)?;
        let (mut pools, mut prices) = (Vec::new(), Vec::new());
        let (mut unpriced, mut spot_at_list) = (Vec::new(), Vec::new());
        for (pool, cost) in cluster.cluster_nodes.pools.iter().zip(&costs.pools) {
            let Some((price, cost)) = *cost else {
                unpriced.push(pool.name.clone());
                continue;
            };
            pools.push((pool.name.as_str(), cost));
            prices.push(price);
            if pool.spot && price.listed.is_some() {
                spot_at_list.push(pool.name.as_str());
            }
        }
        let (language, price_lists) = (settings.language, PriceSource::of_all(&prices, settings));
        let mut notes = Vec::new();
        if !price_lists.is_empty() && prices.iter().any(|price| price.listed.is_none()) {
            notes.push(language.prices_mixed());
        }
        if !spot_at_list.is_empty() {
            notes.push(language.prices_spot_at_list(&language.names(spot_at_list)));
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
            unsized_pods: Unrequested::new(cluster, &settings.plan, SizedFor::Steady)
                .pods_of_unknown_size(),
            agents: costs
                .agents
                .is_positive()
                .then(|| CostLine::new("agents", costs.agents, costs.total)),
            price_lists,
            notes,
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

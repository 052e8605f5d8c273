//! The part of the report that is about nodes, and the what-ifs behind it.

mod cluster;
mod cost;
mod grid;
mod headroom;
mod picture;
mod remedies;
mod sizes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize, Serializer};

pub use cluster::{ClusterReport, PoolReport, QuotaPromise};
pub use cost::{Cost, CostLine};
pub use grid::{Grid, GridRow};
pub use headroom::Headroom;
pub use picture::{Block, Gauge, Picture};
pub use sizes::{Comparison, Fit, Reservation};

use crate::engine::advise::nodes::Scenario;
use crate::engine::facts::Facts;
use crate::engine::kube::Cluster;
use crate::engine::quantity::Amounts;
use crate::engine::query::Query;
use crate::text::Phrase;

/// Where a workload's pods go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlacementReport {
    pub eligible_count: usize,
    /// The first hundred nodes where one pod could go on the empty cluster.
    pub eligible_nodes: Arc<[Arc<str>]>,
    pub scheduled: u64,
    pub pending: u64,
    /// Each of the scheduler's sentences, and how many nodes give it.
    #[serde(serialize_with = "as_map")]
    pub reasons: Vec<(String, usize)>,
    /// The scheduler's whole message.
    pub message: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeReport {
    pub name: Arc<str>,
    pub pool: String,
    pub pods: u64,
    pub allocatable: Amounts,
    pub requests: Amounts,
    /// A missing limit adds 0.
    pub limits: Amounts,
    /// With usage in the input: the ids of its workloads, first evicted first.
    pub eviction_order: Option<Vec<String>>,
}

/// One for each workload, or none at all without nodes.
pub fn placements(cluster: &Cluster) -> Vec<PlacementReport> {
    let Some(placement) = &cluster.placement else {
        return Vec::new();
    };
    let mut reports: Vec<PlacementReport> = Vec::new();
    let mut firsts: HashMap<Vec<usize>, usize> = HashMap::default();
    for (outcome, eligible) in placement.layout.outcomes.iter().zip(&placement.eligible) {
        let first = firsts
            .get(&eligible.nodes)
            .copied()
            .and_then(|first| reports.get(first));
        let eligible_nodes = first
            .map(|first| first.eligible_nodes.clone())
            .unwrap_or_else(|| {
                firsts.insert(eligible.nodes.clone(), reports.len());
                eligible
                    .nodes
                    .iter()
                    .map(|node| cluster.fleet.nodes[*node].name.clone())
                    .collect()
            });
        let reasons = outcome
            .fit_error
            .iter()
            .flat_map(|fit_error| &fit_error.reasons);
        reports.push(PlacementReport {
            eligible_count: eligible.count,
            eligible_nodes,
            scheduled: outcome.scheduled,
            pending: outcome.pending,
            reasons: reasons
                .map(|(reason, nodes)| (reason.sentence(), *nodes))
                .collect(),
            message: outcome
                .fit_error
                .as_ref()
                .map(|fit_error| fit_error.sentence()),
        });
    }
    reports
}

pub fn nodes(cluster: &Cluster, eviction_orders: Vec<Vec<String>>) -> Vec<NodeReport> {
    let mut eviction_orders = eviction_orders.into_iter();
    let loads = cluster
        .placement
        .iter()
        .flat_map(|placement| &placement.loads);
    let loaded = cluster.fleet.nodes.iter().zip(loads);
    let reports = loaded.map(|(node, load)| NodeReport {
        name: node.name.clone(),
        pool: cluster.fleet.pools[node.pool].name.clone(),
        pods: load.pods,
        allocatable: node.size.allocatable.clone(),
        requests: load.totals.requests.clone(),
        limits: load.totals.limits.clone(),
        eviction_order: eviction_orders.next(),
    });
    reports.collect()
}

/// Postcard writes a map as it does a list of pairs, so the list can be read back as it is.
fn as_map<S: Serializer>(pairs: &[(String, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// Pools and workloads are given by their places in the report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AboutNodes {
    /// Some of a pool's nodes. Unless that is all of them, they are counted from the fullest.
    Pictures {
        pool: usize,
        from: usize,
        to: usize,
    },
    Grid,
    Remedies {
        workload: usize,
    },
    Trial(Scenario),
    NodesNeeded(Scenario),
    InstanceTypes {
        pool: usize,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum NodesAnswer {
    Pictures(Vec<Picture>),
    Grid(Grid),
    Remedies(Vec<Phrase>),
    Trial(Headroom),
    NodesNeeded(Vec<Phrase>),
    /// With the name of the pool.
    InstanceTypes(String, Vec<Comparison>),
}

/// A view that is not ready to ask yet asks nothing.
impl Query for Option<AboutNodes> {
    const NAME: &'static str = "nodes";
    /// None if the input has changed, and no longer has what was asked about.
    type Answer = Option<NodesAnswer>;

    fn answer(self, facts: &Facts) -> Option<NodesAnswer> {
        let placement = facts.cluster.placement.as_ref()?;
        Some(match self? {
            AboutNodes::Pictures { pool, from, to } => {
                NodesAnswer::Pictures(picture::of_pool(facts, placement, pool, from..to)?)
            }
            AboutNodes::Grid => NodesAnswer::Grid(Grid::new(facts, placement)),
            AboutNodes::Remedies { workload } => {
                NodesAnswer::Remedies(remedies::list(facts, placement, workload)?)
            }
            AboutNodes::Trial(scenario) => NodesAnswer::Trial(headroom::on_demand(facts, scenario)),
            AboutNodes::NodesNeeded(scenario) => {
                NodesAnswer::NodesNeeded(headroom::nodes_needed(facts, scenario)?)
            }
            AboutNodes::InstanceTypes { pool } => NodesAnswer::InstanceTypes(
                facts.cluster.fleet.pools.get(pool)?.name.clone(),
                sizes::compare(facts, pool)?,
            ),
        })
    }
}

//! Where each workload's pods go, and what each node carries.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize, Serializer};

use super::disruptions::{DrainReport, PreemptionReport};
use super::remedies::RemedyReport;
use crate::engine::facts::Facts;
use crate::engine::model::Taint;
use crate::engine::quantity::Amounts;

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
    /// For Pending pods that outrank others. The counts above are from before it.
    pub preemption: Option<PreemptionReport>,
    /// What would help its Pending pods. None until that is searched for.
    pub remedies: Option<Vec<RemedyReport>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeReport {
    pub name: Arc<str>,
    pub pool: String,
    pub ready: bool,
    pub cordoned: bool,
    pub pods: u64,
    pub allocatable: Amounts,
    pub requests: Amounts,
    /// A missing limit adds 0.
    pub limits: Amounts,
    /// With usage in the input: the ids of its workloads, first evicted first.
    pub eviction_order: Option<Vec<String>>,
    /// With disruption budgets in the input, unless the node was not tried.
    pub drain: Option<DrainReport>,
}

/// One for each workload, or none at all without nodes.
pub fn placements(facts: &Facts) -> Vec<PlacementReport> {
    let cluster = &facts.cluster;
    let Some(placement) = &cluster.placement else {
        return Vec::new();
    };
    let nodes = &cluster.cluster_nodes.nodes;
    // Most workloads can go to the same nodes, and share one list of names.
    let mut names: HashMap<&[usize], Arc<[Arc<str>]>> = HashMap::default();
    let mut reports = Vec::new();
    for (status, eligible) in placement.snapshot.groups.iter().zip(&placement.eligible) {
        let eligible_nodes = names.entry(&eligible.nodes).or_insert_with(|| {
            eligible
                .nodes
                .iter()
                .map(|&node| nodes[node].name.clone())
                .collect()
        });
        let reasons = status.fit_error.iter().flat_map(|error| &error.reasons);
        reports.push(PlacementReport {
            eligible_count: eligible.count,
            eligible_nodes: eligible_nodes.clone(),
            scheduled: status.scheduled,
            pending: status.pending,
            reasons: reasons
                .map(|(reason, nodes)| (reason.sentence(), *nodes))
                .collect(),
            message: status.fit_error.as_ref().map(|error| error.sentence()),
            preemption: None,
            remedies: None,
        });
    }
    for preemption in &facts.disruptions.preemptions {
        reports[preemption.workload].preemption = Some(PreemptionReport::new(facts, preemption));
    }
    reports
}

pub fn nodes(facts: &Facts, eviction_orders: Vec<Vec<String>>) -> Vec<NodeReport> {
    let cluster = &facts.cluster;
    let Some(placement) = &cluster.placement else {
        return Vec::new();
    };
    let mut eviction_orders = eviction_orders.into_iter();
    let mut reports = Vec::new();
    for (index, load) in placement.loads.iter().enumerate() {
        let node = &cluster.cluster_nodes.nodes[index];
        reports.push(NodeReport {
            name: node.name.clone(),
            pool: cluster.cluster_nodes.pools[node.pool].name.clone(),
            ready: !node.taints.iter().any(Taint::means_not_ready),
            cordoned: node.unschedulable,
            pods: load.pods,
            allocatable: node.size.allocatable.clone(),
            requests: load.totals.requests.clone(),
            limits: load.totals.limits.clone(),
            eviction_order: eviction_orders.next(),
            drain: DrainReport::of(facts, index),
        });
    }
    reports
}

/// Postcard writes a map as it does a list of pairs, so the list can be read back as it is.
fn as_map<S: Serializer>(pairs: &[(String, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

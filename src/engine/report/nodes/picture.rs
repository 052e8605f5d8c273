//! What a node's picture is drawn from.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::disruptions::DrainReport;
use crate::engine::advise::nodes::{fullest_first, stranded};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::kube::placement::{Load, Placement};
use crate::engine::model::Taint;
use crate::engine::quantity::{Amounts, Decimal, Quantity};
use crate::text::Phrase;

/// Twice the pods that the largest real nodes hold.
const MAX_BLOCKS: usize = 500;

/// One resource of a node or a pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Gauge {
    pub resource: String,
    pub allocatable: Quantity,
    pub requests: Quantity,
    pub requests_percent: Decimal,
    pub limits: Quantity,
    pub limits_percent: Decimal,
    /// How far the limits exceed allocatable.
    pub excess: Quantity,
    /// The pods without a limit, which make `limits` a lower bound.
    pub unbounded: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Picture {
    pub name: Arc<str>,
    pub zone: Option<String>,
    pub ready: bool,
    pub cordoned: bool,
    pub drain: Option<DrainReport>,
    pub pods: u64,
    pub slots: u64,
    pub gauges: Vec<Gauge>,
    /// DaemonSets first.
    pub blocks: Vec<Block>,
    pub stranded: Option<Phrase>,
}

/// One workload's pods on a node.
#[derive(Debug, Serialize, Deserialize)]
pub struct Block {
    /// None for an agent of the node.
    pub workload: Option<usize>,
    pub name: String,
    pub daemon: bool,
    pub pods: u64,
    /// Of them all.
    pub requests: Amounts,
}

impl Gauge {
    /// CPU beyond the node's only slows pods down, where memory gets them killed.
    pub fn is_overcommitted(&self) -> bool {
        self.resource == "memory" && self.excess.is_positive()
    }

    /// CPU and memory, and any device that is requested.
    pub(super) fn all(allocatable: &Amounts, load: &Load) -> Vec<Gauge> {
        let mut resources = vec![
            ("cpu", load.without_cpu_limit),
            ("memory", load.without_memory_limit),
        ];
        for (name, _) in allocatable.iter() {
            if name.contains('/') && load.totals.requests.has(name) {
                resources.push((name, 0));
            }
        }
        let mut gauges = Vec::new();
        for (resource, unbounded) in resources {
            let allocatable = allocatable.of(resource);
            let requests = load.totals.requests.of(resource);
            let limits = load.totals.limits.of(resource);
            gauges.push(Gauge {
                resource: resource.to_owned(),
                allocatable,
                requests,
                requests_percent: Decimal::percent(requests, allocatable, 0),
                limits,
                limits_percent: Decimal::percent(limits, allocatable, 0),
                excess: (limits - allocatable).max(Quantity::ZERO),
                unbounded,
            });
        }
        gauges
    }
}

pub(super) fn of_pool(
    facts: &Facts,
    placement: &Placement,
    pool: usize,
    ranks: Range<usize>,
) -> Option<Vec<Picture>> {
    let mut nodes = facts.cluster.cluster_nodes.pools.get(pool)?.members.clone();
    if ranks.start > 0 || nodes.len() > ranks.end {
        fullest_first(&facts.cluster.cluster_nodes, &placement.loads, &mut nodes);
    }
    let shown = nodes.into_iter().take(ranks.end).skip(ranks.start);
    Some(
        shown
            .map(|node| picture(facts, node, &placement.loads[node]))
            .collect(),
    )
}

fn picture(facts: &Facts, index: usize, load: &Load) -> Picture {
    let language = facts.settings.language;
    let node = &facts.cluster.cluster_nodes.nodes[index];
    let allocatable = &node.size.allocatable;
    let stranded = stranded(allocatable, load);
    Picture {
        name: node.name.clone(),
        zone: node.zone().map(str::to_owned),
        ready: !node.taints.iter().any(Taint::means_not_ready),
        cordoned: node.unschedulable,
        drain: DrainReport::of(facts, index),
        pods: load.pods,
        slots: allocatable.of("pods").div_floor(Quantity::from_units(1)),
        gauges: Gauge::all(allocatable, load),
        blocks: blocks(facts, node, load),
        stranded: match (stranded.get("cpu"), stranded.get("memory")) {
            (Some(cpu), Some(memory)) => Some(language.nodes_stranded_both(cpu, memory)),
            (Some(cpu), None) => Some(language.nodes_stranded_cpu(cpu)),
            (None, Some(memory)) => Some(language.nodes_stranded_memory(memory)),
            (None, None) => None,
        },
    }
}

fn blocks(facts: &Facts, node: &NodeInfo, load: &Load) -> Vec<Block> {
    let workloads = &facts.cluster.workloads;
    let mut present = load.workloads.clone();
    present.sort_by_cached_key(|&(index, _)| !workloads[index].is_daemon());
    let mut blocks = Vec::new();
    for agent in node.agents.iter() {
        blocks.push(Block {
            workload: None,
            name: agent.name.clone(),
            daemon: true,
            pods: 1,
            requests: agent.requests.clone(),
        });
    }
    for (index, pods) in present.into_iter().take(MAX_BLOCKS) {
        let workload = &workloads[index];
        let mut requests = Amounts::default();
        requests.add_all(&workload.pod.effective.requests, pods);
        blocks.push(Block {
            workload: Some(index),
            name: workload.label().to_owned(),
            daemon: workload.is_daemon(),
            pods,
            requests,
        });
    }
    blocks
}

//! What a node's picture is drawn from.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::{fullest_first, stranded};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::placement::{Load, Placement};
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
    pub cordoned: bool,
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
    pub workload: usize,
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
        let devices = allocatable
            .iter()
            .filter(|(name, _)| name.contains('/') && load.totals.requests.has(name));
        let resources = ["cpu", "memory"]
            .into_iter()
            .chain(devices.map(|(name, _)| &**name));
        let gauge = |(resource, unbounded): (&str, u64)| {
            let (allocatable, requests, limits) = (
                allocatable.of(resource),
                load.totals.requests.of(resource),
                load.totals.limits.of(resource),
            );
            Gauge {
                resource: resource.to_owned(),
                allocatable,
                requests,
                requests_percent: Decimal::percent(requests, allocatable, 0),
                limits,
                limits_percent: Decimal::percent(limits, allocatable, 0),
                excess: (limits - allocatable).max(Quantity::ZERO),
                unbounded,
            }
        };
        resources
            .zip(load.unbounded.into_iter().chain(std::iter::repeat(0)))
            .map(gauge)
            .collect()
    }
}

pub(super) fn of_pool(
    facts: &Facts,
    placement: &Placement,
    pool: usize,
    ranks: Range<usize>,
) -> Option<Vec<Picture>> {
    let mut nodes = facts.cluster.fleet.pools.get(pool)?.members.clone();
    if ranks.start > 0 || nodes.len() > ranks.end {
        fullest_first(&facts.cluster.fleet, &placement.loads, &mut nodes);
    }
    Some(
        nodes
            .into_iter()
            .take(ranks.end)
            .skip(ranks.start)
            .map(|node| picture(facts, node, &placement.loads[node]))
            .collect(),
    )
}

fn picture(facts: &Facts, node: usize, load: &Load) -> Picture {
    let (say, node) = (facts.settings.language, &facts.cluster.fleet.nodes[node]);
    let allocatable = &node.size.allocatable;
    let present = load
        .workloads
        .iter()
        .map(|&(index, pods)| (index, &facts.cluster.workloads[index], pods));
    let of_kind = |daemon| {
        present
            .clone()
            .filter(move |(_, workload, _)| workload.is_daemon() == daemon)
    };
    let block = |(index, workload, pods): (usize, &WorkloadState, u64)| {
        let mut requests = Amounts::default();
        requests.add_all(&workload.pod.effective.requests, pods);
        Block {
            workload: index,
            name: workload.name().to_owned(),
            daemon: workload.is_daemon(),
            pods,
            requests,
        }
    };
    let stranded = stranded(allocatable, load);
    Picture {
        name: node.name.clone(),
        zone: node.zone().map(str::to_owned),
        cordoned: node.unschedulable,
        pods: load.pods,
        slots: allocatable.of("pods").div_floor(Quantity::from_units(1)),
        gauges: Gauge::all(allocatable, load),
        blocks: of_kind(true)
            .chain(of_kind(false))
            .take(MAX_BLOCKS)
            .map(block)
            .collect(),
        stranded: match (stranded.get("cpu"), stranded.get("memory")) {
            (Some(cpu), Some(memory)) => Some(say.nodes_stranded_both(cpu, memory)),
            (Some(cpu), None) => Some(say.nodes_stranded_cpu(cpu)),
            (None, memory) => memory.map(|memory| say.nodes_stranded_memory(memory)),
        },
    }
}

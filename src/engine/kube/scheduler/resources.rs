//! NodeResourcesFit: what is free on each node, in a table with a column for each resource.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::pod_group::PodGroup;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::quantity::{Amounts, Key, Quantity};

pub const CPU: usize = 0;
pub const MEMORY: usize = 1;
const PODS: usize = 2;
/// A column of zeros, for every resource that no node has.
const ON_NO_NODE: usize = 3;

/// What scoring counts for a container that has no request: upstream's `DefaultMilliCPURequest`
/// and `DefaultMemoryRequest`.
pub const DEFAULT_REQUESTS: [(&str, Quantity); 2] = [
    ("cpu", Quantity::from_millis(100)),
    ("memory", Quantity::from_mebibytes(200)),
];

/// An amount as the scheduler counts it: millicores for CPU, and whole units for the rest.
pub fn scheduler_units(resource: &str, amount: Quantity) -> i64 {
    let units = if resource == "cpu" {
        amount.millis()
    } else {
        amount.units()
    };
    units.clamp(0, i64::MAX.into()) as i64
}

/// What one pod takes of one resource. It is never 0.
pub struct Request {
    pub resource: Key,
    pub column: usize,
    pub amount: i64,
}

/// All that one pod takes.
pub struct PodRequests {
    /// Its pod slot first.
    pub all: Vec<Request>,
    /// For scoring, by the columns [`CPU`] and [`MEMORY`].
    pub actual: [i64; 2],
    pub non_zero: [i64; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct FreeResources {
    columns: usize,
    /// A row for each node.
    cells: Vec<i64>,
}

/// What is allocatable, what the nodes' agents leave of that, and each group's requests, all by
/// the same columns.
pub fn tabulate(
    nodes: &[Rc<NodeInfo>],
    groups: &[PodGroup],
) -> (FreeResources, FreeResources, Vec<PodRequests>) {
    let mut on_some_node = HashSet::default();
    for node in nodes {
        on_some_node.extend(node.size.allocatable.iter().map(|(name, _)| &**name));
    }
    let mut names = vec!["cpu", "memory", "pods", ""];
    let mut columns: HashMap<&str, usize> = HashMap::from_iter([("cpu", CPU), ("memory", MEMORY)]);
    let mut requests = Vec::with_capacity(groups.len());
    for group in groups {
        let mut all = vec![Request {
            resource: "pods".into(),
            column: PODS,
            amount: 1,
        }];
        for (resource, amount) in group.requests.iter() {
            if !amount.is_positive() {
                continue;
            }
            let name: &str = resource;
            if !columns.contains_key(name) && on_some_node.contains(name) {
                columns.insert(name, names.len());
                names.push(name);
            }
            all.push(Request {
                resource: resource.clone(),
                column: columns.get(name).copied().unwrap_or(ON_NO_NODE),
                amount: scheduler_units(name, amount),
            });
        }
        requests.push(PodRequests {
            all,
            actual: cpu_and_memory(&group.requests),
            non_zero: cpu_and_memory(&group.non_zero_requests),
        });
    }
    let mut cells = Vec::with_capacity(nodes.len() * names.len());
    for node in nodes {
        let allocatable = &node.size.allocatable;
        cells.extend(
            names
                .iter()
                .map(|name| scheduler_units(name, allocatable.of(name))),
        );
    }
    let allocatable = FreeResources {
        columns: names.len(),
        cells,
    };
    let mut free = allocatable.clone();
    for (node, row) in nodes.iter().zip(free.cells.chunks_mut(names.len())) {
        for agent in node.agents.iter() {
            for (column, (cell, name)) in row.iter_mut().zip(&names).enumerate() {
                let taken = match column {
                    PODS => 1,
                    _ => scheduler_units(name, agent.requests.of(name)),
                };
                *cell = (*cell - taken).max(0);
            }
        }
    }
    (allocatable, free, requests)
}

/// What scoring counts for a node's agents, by the columns [`CPU`] and [`MEMORY`].
pub fn non_zero_of_agents(node: &NodeInfo) -> [i64; 2] {
    DEFAULT_REQUESTS.map(|(name, default)| {
        let agents = node.agents.iter();
        let requests = agents.map(|agent| agent.requests.get(name).unwrap_or(default));
        scheduler_units(name, requests.sum())
    })
}

fn cpu_and_memory(amounts: &Amounts) -> [i64; 2] {
    ["cpu", "memory"].map(|name| scheduler_units(name, amounts.of(name)))
}

impl FreeResources {
    pub fn on(&self, node: usize, column: usize) -> i64 {
        self.cells[node * self.columns + column]
    }

    pub fn is_insufficient(&self, node: usize, request: &Request) -> bool {
        request.amount > self.on(node, request.column)
    }

    /// Upstream's `fitsRequest`.
    pub fn fits(&self, node: usize, pod: &PodRequests) -> bool {
        !pod.all
            .iter()
            .any(|request| self.is_insufficient(node, request))
    }

    /// How many times the request fits on the node.
    pub fn times(&self, node: usize, request: &Request) -> i64 {
        self.on(node, request.column).max(0) / request.amount
    }

    /// How many more such pods the node has room for.
    pub fn room_for(&self, node: usize, pod: &PodRequests) -> i64 {
        let times = pod.all.iter().map(|request| self.times(node, request));
        times.min().unwrap_or(0)
    }

    /// A negative number of pods gives their requests back.
    pub fn take(&mut self, node: usize, pod: &PodRequests, pods: i64) {
        for request in &pod.all {
            let free = &mut self.cells[node * self.columns + request.column];
            *free = free.saturating_sub(request.amount.saturating_mul(pods));
        }
    }

    /// The least that any node has, by column.
    pub fn smallest(&self) -> Vec<i64> {
        let mut smallest = vec![i64::MAX; self.columns];
        for row in self.cells.chunks(self.columns) {
            for (least, free) in smallest.iter_mut().zip(row) {
                *least = (*least).min(*free);
            }
        }
        smallest
    }
}

//! Node sizes: what is kept back, how pods of one size fit, and other instance types compared.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::{Demand, Density};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::{InstanceType, Size};
use crate::engine::quantity::{Amounts, Decimal, Quantity};
use crate::text::{Language, Phrase};

/// One resource of one node.
pub struct Reservation {
    pub resource: &'static str,
    pub capacity: Quantity,
    /// For the system, the kubelet and the eviction threshold.
    pub reserved: Quantity,
    pub allocatable: Quantity,
    /// What some number of pods take of it, and leave.
    pub requested: Quantity,
    pub unused: Quantity,
}

impl Reservation {
    pub fn of(size: &Size, requests: &Amounts, pods: u64) -> [Reservation; 2] {
        ["cpu", "memory"].map(|resource| {
            let capacity = size.capacity.of(resource);
            let allocatable = size.allocatable.of(resource);
            let reserved = (capacity - allocatable).max(Quantity::ZERO);
            let requested = requests.of(resource) * pods;
            Reservation {
                resource,
                capacity,
                reserved,
                allocatable,
                requested,
                unused: allocatable - requested,
            }
        })
    }
}

/// Identical pods on nodes of one size.
pub struct Fit {
    pub per_node: u64,
    pub message: Phrase,
}

impl Fit {
    /// `in_rollout` is the most pods that there are at once.
    pub fn new(
        language: Language,
        size: &Size,
        requests: &Amounts,
        replicas: u64,
        in_rollout: u64,
    ) -> Fit {
        let density = Density::of(&size.allocatable, requests);
        let (pods, limit) = (density.pods, &*density.limited_by);
        let Some(nodes) = density.nodes_for(replicas) else {
            let message = language.nodes_fit_none(
                limit,
                (limit, requests.of(limit)),
                (limit, size.allocatable.of(limit)),
            );
            return Fit {
                per_node: 0,
                message,
            };
        };
        let fit = match limit {
            "cpu" => language.nodes_fit_cpu(pods),
            "memory" => language.nodes_fit_memory(pods),
            _ => language.nodes_fit_slots(pods),
        };
        let needed = match density.nodes_for(in_rollout) {
            Some(rolling) if rolling > nodes => {
                language.nodes_fit_needed_rolling(nodes, replicas, rolling)
            }
            _ => language.nodes_fit_needed(nodes, replicas),
        };
        Fit {
            per_node: pods,
            message: language.sentences([fit, needed]),
        }
    }
}

/// A pool, made of one instance type.
#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub instance_type: String,
    pub current: bool,
    /// None if some pods that fit another type fit no number of these.
    pub nodes: Option<u64>,
    /// Pods that no number of these nodes would take.
    pub stranded: u64,
    /// The percentages of CPU and memory that nothing requests.
    pub waste: [Decimal; 2],
}

/// The types of the pool's provider, or all if that is not known. Those that waste least go first.
pub(super) fn compare(facts: &Facts, pool: usize) -> Option<Vec<Comparison>> {
    let cluster_nodes = &facts.cluster.cluster_nodes;
    let current = cluster_nodes
        .pools
        .get(pool)?
        .instance_type()
        .and_then(InstanceType::named);
    let demand = Demand::of(&facts.cluster);
    let mut tried = Vec::new();
    for known in InstanceType::all() {
        if current.is_none_or(|current| current.provider == known.provider) {
            tried.push((
                known.name,
                demand.with_instance_type(cluster_nodes, pool, known)?,
            ));
        }
    }
    let fewest_pending = tried
        .iter()
        .map(|(_, alternative)| alternative.pending)
        .min()?;
    tried.sort_by_cached_key(|(_, alternative)| {
        let is_viable = alternative.pending == fewest_pending;
        Reverse(is_viable.then_some(alternative.fullness()))
    });
    let mut comparisons = Vec::new();
    for (name, alternative) in tried {
        let waste = |resource| {
            let allocatable = alternative.allocatable.of(resource);
            Decimal::percent(
                allocatable - alternative.requested.of(resource),
                allocatable,
                0,
            )
        };
        comparisons.push(Comparison {
            instance_type: name.to_owned(),
            current: current.is_some_and(|current| current.name == name),
            nodes: (alternative.pending == fewest_pending).then_some(alternative.nodes as u64),
            stranded: alternative.pending,
            waste: ["cpu", "memory"].map(waste),
        });
    }
    Some(comparisons)
}

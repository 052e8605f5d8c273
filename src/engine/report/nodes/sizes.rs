//! Node sizes: what is kept back, how pods of one size fit, and other instance types compared.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::{Demand, Density, rank};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::{INSTANCE_TYPES, InstanceType, Size};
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
            let (capacity, allocatable) =
                (size.capacity.of(resource), size.allocatable.of(resource));
            let (reserved, requested) = (
                (capacity - allocatable).max(Quantity::ZERO),
                requests.of(resource) * pods,
            );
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
        say: Language,
        size: &Size,
        requests: &Amounts,
        replicas: u64,
        in_rollout: u64,
    ) -> Fit {
        let density = Density::of(&size.allocatable, requests);
        let (pods, limit) = (density.pods, &*density.limited_by);
        let Some(nodes) = density.nodes_for(replicas) else {
            let message = say.nodes_fit_none(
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
            "cpu" => say.nodes_fit_cpu(pods),
            "memory" => say.nodes_fit_memory(pods),
            _ => say.nodes_fit_slots(pods),
        };
        let needed = match density
            .nodes_for(in_rollout)
            .filter(|rolling| *rolling > nodes)
        {
            Some(rolling) => say.nodes_fit_needed_rolling(nodes, replicas, rolling),
            None => say.nodes_fit_needed(nodes, replicas),
        };
        Fit {
            per_node: pods,
            message: say.sentences([fit, needed]),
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

/// The types of the pool's provider, or all of them if that is not known. Those that waste least come first.
pub(super) fn compare(facts: &Facts, pool: usize) -> Option<Vec<Comparison>> {
    let fleet = &facts.cluster.fleet;
    let current = fleet
        .pools
        .get(pool)?
        .instance_type()
        .and_then(InstanceType::named);
    let demand = Demand::of(&facts.cluster);
    let candidates = INSTANCE_TYPES
        .iter()
        .filter(|known| current.is_none_or(|current| current.provider == known.provider));
    let tried: Vec<_> = candidates
        .filter_map(|known| Some((known.name, demand.with_instance_type(fleet, pool, known)?)))
        .collect();
    let fewest_stranded = tried
        .iter()
        .map(|(_, alternative)| alternative.stranded)
        .min()?;
    let mut order: Vec<usize> = (0..tried.len()).collect();
    rank(&mut order, &|index| {
        let alternative = &tried[index].1;
        if alternative.stranded > fewest_stranded {
            i128::MIN
        } else {
            alternative.fullness()
        }
    });
    let comparison = |index: usize| {
        let (name, alternative) = &tried[index];
        let waste = |resource| {
            let all = alternative.allocatable.of(resource);
            Decimal::percent(all - alternative.requested.of(resource), all, 0)
        };
        Comparison {
            instance_type: (*name).to_owned(),
            current: current.is_some_and(|current| current.name == *name),
            nodes: (alternative.stranded == fewest_stranded).then_some(alternative.nodes as u64),
            stranded: alternative.stranded,
            waste: ["cpu", "memory"].map(waste),
        }
    };
    Some(order.into_iter().map(comparison).collect())
}

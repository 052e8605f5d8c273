//! Node sizes: what is kept back, how pods of one size fit, and other instance types compared.

use serde::{Deserialize, Serialize};

use super::prices::{PriceSource, money};
use crate::engine::advise::nodes::{Density, Unrequested};
use crate::engine::advise::plan::{OtherType, other_types};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::Size;
use crate::engine::quantity::{Amounts, Decimal, Quantity};
use crate::engine::settings::{PlanSettings, SizedFor};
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
    pub monthly: Decimal,
    /// None for a price of the user's own.
    pub price_list: Option<PriceSource>,
    /// The percentages of CPU and memory that nothing requests. One is unknown while some pod has
    /// no such request.
    pub waste: [Option<Decimal>; 2],
}

/// The cheapest types for a pool, and its own.
pub(super) fn compare(facts: &Facts, pool: usize) -> Option<Vec<Comparison>> {
    let (cluster, settings) = (&facts.cluster, &facts.settings);
    // The comparison places pods as they are written, so no assumed size counts here.
    let as_written = PlanSettings::default();
    let unrequested = Unrequested::new(cluster, &as_written, SizedFor::Steady);
    let is_known = |resource| unrequested.unsized_pods(resource) == 0;
    let comparison = |other: &OtherType| {
        let needs = &other.needs;
        let waste = |resource| {
            let allocatable = needs.allocatable.of(resource);
            let unused = allocatable - needs.requested.of(resource);
            is_known(resource).then_some(Decimal::percent(unused, allocatable, 0))
        };
        Comparison {
            instance_type: other.instance_type.name.to_owned(),
            current: other.is_current,
            nodes: other.is_viable.then_some(needs.nodes as u64),
            stranded: needs.pending,
            monthly: money(other.monthly()),
            price_list: PriceSource::of_all(&[other.price], settings).pop(),
            waste: ["cpu", "memory"].map(waste),
        }
    };
    let types = other_types(cluster, settings, pool)?;
    Some(types.iter().map(comparison).collect())
}

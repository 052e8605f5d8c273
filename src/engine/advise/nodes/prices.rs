//! What one node costs: the user's price where there is one, and else the list price.

use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::{ClusterNodes, GPU, InstanceType, NodePool};
use crate::engine::model::PoolField;
use crate::engine::quantity::Quantity;
use crate::engine::settings::Pricing;

pub const HOURS_A_MONTH: u64 = 730;

#[derive(Clone, Copy, Debug)]
pub struct NodePrice {
    pub monthly: Quantity,
    /// The type whose list price it is, less any discount. None for a price of the user's own.
    pub listed: Option<&'static InstanceType>,
}

pub struct PriceBook<'a> {
    pricing: &'a Pricing,
    cluster_nodes: &'a ClusterNodes,
}

impl NodePrice {
    fn own(hourly: Quantity) -> NodePrice {
        NodePrice {
            monthly: hourly * HOURS_A_MONTH,
            listed: None,
        }
    }
}

impl<'a> PriceBook<'a> {
    pub fn new(cluster: &'a Cluster, pricing: &'a Pricing) -> PriceBook<'a> {
        PriceBook {
            pricing,
            cluster_nodes: &cluster.cluster_nodes,
        }
    }

    /// On demand. The price that a pool of this type was given holds for the type.
    pub fn of_type(&self, known: &'static InstanceType) -> NodePrice {
        let is_it = |name: &str| name.eq_ignore_ascii_case(known.name);
        for price in self.pricing.prices.iter().rev() {
            if is_it(&price.instance_type) {
                return NodePrice::own(price.hourly);
            }
        }
        for pool in &self.cluster_nodes.pools {
            if let Some(hourly) = pool.prices.on_demand
                && pool.instance_type().is_some_and(is_it)
                && !has_added_gpus(pool, known)
            {
                return NodePrice::own(hourly);
            }
        }
        let mut monthly = known.list_price * HOURS_A_MONTH;
        let discount = self.pricing.discount.get();
        if discount > 0 {
            monthly = monthly.scaled(100 - discount, 100);
        }
        NodePrice {
            monthly,
            listed: Some(known),
        }
    }

    /// None where a list price would be wrong: the user meant to give another, or pays for GPUs
    /// that the type does not come with.
    pub fn of_pool(&self, pool: &NodePool) -> Option<NodePrice> {
        if let Some(hourly) = pool.price() {
            return Some(NodePrice::own(hourly));
        }
        let is_unreadable = self.cluster_nodes.faults.iter().any(|fault| {
            fault.name == pool.name
                && matches!(fault.field, PoolField::Price | PoolField::SpotPrice)
        });
        let known = InstanceType::named(pool.instance_type()?)?;
        if is_unreadable || has_added_gpus(pool, known) {
            return None;
        }
        Some(self.of_type(known))
    }

    /// Types in sets whose nodes have the same size, each set with the cheapest first. With
    /// `names_matter`, every type is a set of its own.
    pub fn alike(
        &self,
        types: &mut dyn Iterator<Item = &'static InstanceType>,
        names_matter: bool,
    ) -> Vec<Vec<(&'static InstanceType, NodePrice)>> {
        let mut sets: Vec<Vec<(&InstanceType, NodePrice)>> = Vec::new();
        for known in types {
            let price = self.of_type(known);
            let set = sets.iter_mut().find(|set| is_same_size(set[0].0, known));
            match set {
                Some(set) if !names_matter => {
                    let at = set.partition_point(|(_, other)| other.monthly <= price.monthly);
                    set.insert(at, (known, price));
                }
                _ => sets.push(vec![(known, price)]),
            }
        }
        sets
    }
}

pub fn has_added_gpus(pool: &NodePool, known: &InstanceType) -> bool {
    known.gpus == 0 && pool.template.size.allocatable.of(GPU).is_positive()
}

fn is_same_size(a: &InstanceType, b: &InstanceType) -> bool {
    a.cores == b.cores
        && a.mebibytes == b.mebibytes
        && a.max_pods == b.max_pods
        && (a.provider, a.architecture, a.gpus, a.burstable)
            == (b.provider, b.architecture, b.gpus, b.burstable)
        && a.hardware().memory == b.hardware().memory
}

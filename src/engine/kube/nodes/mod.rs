//! The cluster's machines: pasted Nodes, and the nodes of described pools.

mod described;
mod instances;
mod pasted;

use std::rc::Rc;
use std::sync::Arc;

pub use instances::{INSTANCE_TYPES, InstanceType, Provider, Size};
pub use pasted::is_passing;

use crate::engine::model::{Labels, Meta, Node, Pool, PoolField, Span, Taint};
use crate::engine::quantity::{Amounts, Quantity};

pub const HOSTNAME: &str = "kubernetes.io/hostname";
pub const ZONE: &str = "topology.kubernetes.io/zone";
const DEPRECATED_ZONE: &str = "failure-domain.beta.kubernetes.io/zone";
const INSTANCE_TYPE: &str = "node.kubernetes.io/instance-type";

/// The most nodes that Kubernetes supports, and so the most that one pool may be given.
pub const MAX_NODES: usize = 5000;
/// The most nodes in all described pools together.
const MAX_DESCRIBED: usize = 4 * MAX_NODES;

#[derive(Clone, Debug, Default)]
pub struct NodeInfo {
    pub name: Arc<str>,
    pub labels: Labels,
    pub taints: Vec<Taint>,
    pub unschedulable: bool,
    pub size: Size,
    pub pool: usize,
    pub span: Span,
}

impl NodeInfo {
    pub fn zone(&self) -> Option<&str> {
        self.labels.get(ZONE)
    }
}

#[derive(Clone, Debug)]
pub struct NodePool {
    pub name: String,
    /// Indexes into the fleet's nodes.
    pub members: Vec<usize>,
    pub zones: Vec<String>,
    pub spot: bool,
    pub prices: Prices,
    /// None for pasted Nodes. The size of a described node is an estimate.
    pub description: Option<Pool>,
    /// What one more node would be like.
    pub template: NodeInfo,
}

/// Per node and hour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prices {
    pub on_demand: Option<Quantity>,
    pub spot: Option<Quantity>,
}

/// A pool that is left out, or left without a price.
#[derive(Clone, Debug)]
pub struct PoolFault {
    pub name: String,
    pub span: Span,
    pub field: PoolField,
}

#[derive(Clone, Debug, Default)]
pub struct ClusterNodes {
    pub nodes: Vec<Rc<NodeInfo>>,
    pub pools: Vec<NodePool>,
    pub faults: Vec<PoolFault>,
}

impl ClusterNodes {
    pub fn new(pasted: &[(&Meta, &Node)], described: &[(&Pool, Span)]) -> ClusterNodes {
        let mut fleet = ClusterNodes::default();
        fleet.add_pasted(pasted);
        for (index, (pool, span)) in described.iter().enumerate() {
            let name = if pool.name.trim().is_empty() {
                format!("pool-{}", index + 1)
            } else {
                pool.name.trim().to_owned()
            };
            let added = if pool.is_price_tag() {
                fleet.set_price(pool, &name)
            } else {
                fleet.add_described(pool, &name, *span, pasted.len())
            };
            fleet.faults.extend(added.err().map(|field| PoolFault {
                name,
                span: *span,
                field,
            }));
        }
        fleet
    }

    /// The same pools, with these numbers of nodes. Nodes come and go evenly across a pool's zones.
    pub fn resized(&self, counts: &[usize]) -> ClusterNodes {
        let mut fleet = ClusterNodes::default();
        for (pool, count) in self.pools.iter().zip(counts) {
            let first = fleet.nodes.len();
            let mut by_zone: Vec<Vec<usize>> = vec![Vec::new(); pool.zones.len() + 1];
            for member in &pool.members {
                let zone = pool
                    .zones
                    .iter()
                    .position(|zone| Some(zone.as_str()) == self.nodes[*member].zone());
                by_zone[zone.unwrap_or(pool.zones.len())].push(*member);
            }
            let in_turn = (0..pool.members.len())
                .flat_map(|rank| by_zone.iter().filter_map(move |zone| zone.get(rank)));
            let mut kept: Vec<usize> = in_turn
                .copied()
                .take(pool.members.len().min(*count))
                .collect();
            kept.sort();
            fleet
                .nodes
                .extend(kept.iter().map(|member| self.nodes[*member].clone()));
            fleet
                .nodes
                .extend((kept.len()..*count).map(|ordinal| pool.new_node(ordinal)));
            fleet.pools.push(NodePool {
                members: (first..fleet.nodes.len()).collect(),
                ..pool.clone()
            });
        }
        fleet
    }

    /// The same, with one pool's nodes replaced by as many of another type.
    pub fn retyped(&self, index: usize, instance_type: &InstanceType) -> Option<ClusterNodes> {
        let mut fleet = self.clone();
        let pool = fleet.pools.get_mut(index)?;
        let known = Pool {
            instance_type: instance_type.name.to_owned(),
            ..Pool::default()
        };
        let provider = pool
            .description
            .as_ref()
            .map(|pool| pool.provider.clone())
            .unwrap_or_default();
        let mut size = Pool { provider, ..known }.size().ok()?;
        for (own, old) in [
            (&mut size.capacity, &pool.template.size.capacity),
            (&mut size.allocatable, &pool.template.size.allocatable),
        ] {
            old.iter()
                .filter(|(name, _)| *name == instances::DISK)
                .for_each(|(name, disk)| own.set(name.clone(), disk));
        }
        let labels = [
            (INSTANCE_TYPE, instance_type.name),
            ("kubernetes.io/arch", instance_type.architecture()),
        ];
        pool.template = NodeInfo {
            size,
            labels: overridden(&pool.template.labels, &labels),
            ..pool.template.clone()
        };
        for (ordinal, member) in pool.members.iter().enumerate() {
            fleet.nodes[*member] = pool.new_node(ordinal);
        }
        Some(fleet)
    }

    pub fn counts(&self) -> Vec<usize> {
        self.pools.iter().map(|pool| pool.members.len()).collect()
    }

    /// Some node is a real one, which running pods can be on.
    pub fn has_pasted_nodes(&self) -> bool {
        self.pools.iter().any(|pool| pool.description.is_none())
    }

    pub fn allocatable(&self) -> Amounts {
        let mut sum = Amounts::default();
        self.nodes
            .iter()
            .for_each(|node| sum.add_all(&node.size.allocatable, 1));
        sum
    }

    fn add_described(
        &mut self,
        described: &Pool,
        name: &str,
        span: Span,
        pasted: usize,
    ) -> Result<(), PoolField> {
        let is_taken = self.pools.iter().any(|pool| pool.name == name);
        let name = if is_taken {
            format!("{name}-{}", self.pools.len() + 1)
        } else {
            name.to_owned()
        };
        let (mut pool, count) = described.describe(name, self.pools.len())?;
        if self.nodes.len() - pasted + count > MAX_DESCRIBED {
            return Err(PoolField::Count);
        }
        pool.template.span = span;
        pool.members = (self.nodes.len()..).take(count).collect();
        self.nodes
            .extend((0..count).map(|ordinal| pool.new_node(ordinal)));
        self.pools.push(pool);
        Ok(())
    }

    fn set_price(&mut self, described: &Pool, name: &str) -> Result<(), PoolField> {
        let pool = self
            .pools
            .iter_mut()
            .find(|pool| pool.name == name)
            .ok_or(PoolField::Name)?;
        pool.prices = described.prices()?;
        pool.spot |= described.spot;
        Ok(())
    }
}

impl NodePool {
    pub fn instance_type(&self) -> Option<&str> {
        self.template.labels.get(INSTANCE_TYPE)
    }

    /// What one node costs an hour. A Spot pool with no Spot price is counted at the full one.
    pub fn price(&self) -> Option<Quantity> {
        self.prices
            .spot
            .filter(|_| self.spot)
            .or(self.prices.on_demand)
    }

    fn new_node(&self, ordinal: usize) -> Rc<NodeInfo> {
        let newness = if self.description.is_some() {
            ""
        } else {
            "-new"
        };
        let name = format!("{}{newness}-{}", self.name, ordinal + 1);
        let mut own = vec![(HOSTNAME, name.as_str())];
        if let Some(zone) = ordinal.checked_rem(self.zones.len()) {
            own.extend([ZONE, DEPRECATED_ZONE].map(|key| (key, self.zones[zone].as_str())));
        }
        let labels = overridden(&self.template.labels, &own);
        Rc::new(NodeInfo {
            name: name.into(),
            labels,
            ..self.template.clone()
        })
    }
}

/// Of two labels with one key, the first is the one that is found.
fn overridden(labels: &Labels, first: &[(&str, &str)]) -> Labels {
    let first = first
        .iter()
        .map(|(key, value)| ((*key).to_owned(), (*value).to_owned()));
    Labels(first.chain(labels.0.iter().cloned()).collect())
}

//! Nodes that are alike, and can be added to.

use std::rc::Rc;

use super::labels::ZONE_KEYS;
use super::node::{HOSTNAME, INSTANCE_TYPE, NodeInfo};
use crate::engine::model::{PoolNodes, Prices};
use crate::engine::quantity::Quantity;

#[derive(Clone, Debug)]
pub struct NodePool {
    pub name: String,
    /// Indices into the cluster's nodes.
    pub members: Vec<usize>,
    pub zones: Vec<String>,
    pub spot: bool,
    pub prices: Prices,
    /// None for pasted Nodes. The size of a described node is an estimate.
    pub description: Option<PoolNodes>,
    /// The index of the Karpenter NodePool that would launch these nodes.
    pub launched_by: Option<usize>,
    /// What one more node would be like.
    pub template: NodeInfo,
}

impl NodePool {
    pub fn instance_type(&self) -> Option<&str> {
        self.template.labels.get(INSTANCE_TYPE)
    }

    /// What one node costs an hour. A Spot pool with no Spot price is counted at the full one.
    pub fn price(&self) -> Option<Quantity> {
        match self.prices.spot {
            Some(price) if self.spot => Some(price),
            _ => self.prices.on_demand,
        }
    }

    /// Its nodes take the zones in turn.
    pub(super) fn new_node(&self, ordinal: usize) -> Rc<NodeInfo> {
        let name = match self.description {
            Some(_) => format!("{}-{}", self.name, ordinal + 1),
            None => format!("{}-new-{}", self.name, ordinal + 1),
        };
        let mut node = self.template.clone();
        if let Some(index) = ordinal.checked_rem(self.zones.len()) {
            for (key, value) in &mut node.labels.0 {
                if ZONE_KEYS.contains(&key.as_str()) {
                    value.clone_from(&self.zones[index]);
                }
            }
        }
        node.override_labels(&[(HOSTNAME, &name)]);
        node.name = name.into();
        Rc::new(node)
    }
}

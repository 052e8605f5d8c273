//! The cluster's machines: pasted Nodes, and the nodes of described pools.

mod catalog;
mod cluster_nodes;
mod described;
mod node;
mod pasted;
mod pool;
mod reservations;

pub use catalog::{InstanceType, PriceList};
pub use cluster_nodes::{ClusterNodes, PoolFault};
pub use node::{HOSTNAME, NodeInfo, Size, ZONE, is_transient};
pub use pool::NodePool;

pub use crate::engine::model::Provider;

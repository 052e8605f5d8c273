//! The cluster's machines: pasted Nodes, and the nodes of described pools.

mod agents;
mod catalog;
mod cluster_nodes;
mod described;
pub mod karpenter_labels;
mod labels;
mod node;
mod pasted;
mod pool;
mod provider_agents;
mod provisioner;
mod reservations;
mod retype;

pub use agents::DaemonPod;
pub use catalog::{InstanceType, PriceList};
pub use cluster_nodes::{ClusterNodes, PoolFault};
pub use labels::{REGION_KEYS, ZONE_KEYS};
pub use node::{HOSTNAME, INSTANCE_TYPE, NodeInfo, Size, ZONE, is_transient};
pub use pool::NodePool;
pub use provisioner::{CAPACITY_TYPE, Provisioner};
pub use reservations::{DISK, GPU};

pub use crate::engine::model::Provider;

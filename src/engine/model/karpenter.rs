//! Karpenter's objects, which say what nodes it may launch.

use super::{Labels, Provider, Requirement, ResourceList, Taint};
use crate::engine::quantity::Quantity;

/// A `karpenter.sh` NodePool.
#[derive(Clone, Debug, Default, Hash)]
pub struct KarpenterPool {
    pub requirements: Vec<Requirement>,
    pub labels: Labels,
    /// Without its startup taints, which go once a node is ready.
    pub taints: Vec<Taint>,
    /// On the capacity of all its nodes together.
    pub limits: ResourceList,
    /// Of the pools that could take a pod, the heaviest does.
    pub weight: i64,
    pub provider: Provider,
    /// EKS runs Karpenter itself, with labels of its own and no agents.
    pub is_auto_mode: bool,
    /// The name in its `nodeClassRef`.
    pub node_class: String,
    /// The `kubelet` of `v1beta1`, which has since moved to the class.
    pub max_pods: Option<u32>,
}

/// What an EC2NodeClass or the like says of a node's size.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct NodeClass {
    pub max_pods: Option<u32>,
    pub disk: Option<Quantity>,
}

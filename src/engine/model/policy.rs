//! What a namespace or a cluster demands of pods, and the objects that only a quota cares about.

use super::{Block, ResourceList, Scheduling, Span, Spanned};

#[derive(Clone, Debug, Default, Hash)]
pub struct LimitRange {
    pub items: Vec<LimitItem>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct LimitItem {
    /// `type` as written: `Container`, `Pod` or `PersistentVolumeClaim`. If it is absent, empty, at the item's first line.
    pub subject: Spanned<String>,
    pub min: ResourceList,
    pub max: ResourceList,
    pub default: ResourceList,
    pub default_request: ResourceList,
    pub max_ratio: ResourceList,
    pub block: Option<Block>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Quota {
    pub hard: ResourceList,
    /// `status.used`; empty unless it came from a cluster.
    pub used: ResourceList,
    /// `scopes` and then the expressions of `scopeSelector`. A pod must match them all.
    pub scopes: Vec<Scope>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Scope {
    pub name: String,
    /// None for an entry of `scopes`, which acts as `Exists`.
    pub operator: Option<String>,
    pub values: Vec<String>,
    /// The cluster's version stores it, but matches nothing against it.
    pub is_ineffective: bool,
    pub span: Span,
}

/// A PersistentVolumeClaim, or the template of one.
#[derive(Clone, Debug, Default, Hash)]
pub struct Claim {
    /// The template's or the ephemeral volume's name; for a claim of its own, the object's.
    pub name: String,
    /// `storageClassName`, or the older annotation.
    pub class: Option<String>,
    pub attributes_class: Option<String>,
    /// It asks for `ReadWriteMany` or `ReadOnlyMany`, which no zonal disk gives.
    pub is_for_many_nodes: bool,
    /// An operator makes it, unless the input has a claim of that name.
    pub is_implied: bool,
    /// `volumeName`.
    pub volume: Option<String>,
    pub requests: ResourceList,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Service {
    pub is_load_balancer: bool,
    /// Every port of a NodePort or LoadBalancer, or only the explicit ones with
    /// `allocateLoadBalancerNodePorts: false`.
    pub node_ports: u64,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct RuntimeClass {
    /// `overhead.podFixed`.
    pub overhead: ResourceList,
    /// The node selector and tolerations that it adds to its pods.
    pub scheduling: Scheduling,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct PriorityClass {
    pub value: i64,
    pub global_default: bool,
    /// `preemptionPolicy: Never`.
    pub never_preempts: bool,
}

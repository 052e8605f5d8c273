//! Where a pod may run.

use super::{Block, Effect, Labels, Requirement, Selector, Span, Spanned, Taint};

/// Every field of a pod's spec that the scheduler reads, apart from its resources.
#[derive(Clone, Debug, Default, Hash)]
pub struct Scheduling {
    pub node_name: Option<String>,
    pub node_selector: Labels,
    /// Required node affinity: a node must meet one of the terms.
    pub node_terms: Option<Vec<NodeTerm>>,
    /// Preferred node affinity, with weights.
    pub preferred_node_terms: Vec<(i64, NodeTerm)>,
    pub tolerations: Vec<Spanned<Toleration>>,
    pub pod_terms: Vec<PodTerm>,
    pub spread: Vec<Spread>,
    pub host_network: bool,
    /// Those of its regular containers and sidecars.
    pub host_ports: Vec<HostPort>,
    /// Its node selector, or else its required node affinity.
    pub selection_span: Span,
    /// For fixes: the spec's own mapping, and those two of its entries.
    pub block: Option<Block>,
    pub tolerations_block: Option<Block>,
    pub selector_block: Option<Block>,
}

impl Scheduling {
    /// An affinity or anti-affinity term names other namespaces, which a quota's scope looks for.
    pub fn looks_across_namespaces(&self) -> bool {
        self.pod_terms
            .iter()
            .any(|term| !term.namespaces.is_empty() || term.namespace_selector.is_some())
    }

    pub fn tolerates(&self, taint: &Taint) -> bool {
        self.tolerations
            .iter()
            .any(|toleration| toleration.value.matches(taint))
    }
}

/// A node must meet all of it. An empty term matches no node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeTerm {
    pub labels: Selector,
    /// `matchFields`, which can only test the node's name.
    pub names: Vec<Requirement>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Toleration {
    /// Empty for any key.
    pub key: String,
    /// None for any value, which is the operator `Exists`.
    pub value: Option<String>,
    /// None for any effect.
    pub effect: Option<Effect>,
}

impl Toleration {
    /// Kubernetes' `Toleration.ToleratesTaint`.
    pub fn matches(&self, taint: &Taint) -> bool {
        self.effect.is_none_or(|effect| effect == taint.effect)
            && (self.key.is_empty() || self.key == taint.key)
            && self
                .value
                .as_ref()
                .is_none_or(|value| *value == taint.value)
    }
}

/// A term of pod affinity or anti-affinity.
#[derive(Clone, Debug, Default, Hash)]
pub struct PodTerm {
    pub is_anti_affinity: bool,
    /// None if it is required.
    pub weight: Option<i64>,
    pub topology_key: String,
    pub pods: PodSelector,
    pub namespaces: Vec<String>,
    pub namespace_selector: Option<Selector>,
}

/// A choice of pods, perhaps by the labels of the pod that chooses.
#[derive(Clone, Debug, Default, Hash)]
pub struct PodSelector {
    /// None matches no pod.
    pub labels: Option<Selector>,
    /// `matchLabelKeys`.
    pub same_keys: Vec<String>,
    /// `mismatchLabelKeys`.
    pub different_keys: Vec<String>,
}

/// A topology spread constraint.
#[derive(Clone, Debug, Default, Hash)]
pub struct Spread {
    pub topology_key: String,
    pub max_skew: i64,
    /// `DoNotSchedule`, as against `ScheduleAnyway`.
    pub required: bool,
    /// Where that is written, if a fix may change it to the other.
    pub action_span: Span,
    pub pods: PodSelector,
    pub min_domains: i64,
    /// `nodeAffinityPolicy: Ignore`.
    pub ignores_affinity: bool,
    /// `nodeTaintsPolicy: Honor`.
    pub honors_taints: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct HostPort {
    pub port: i64,
    pub protocol: String,
    /// None, like `0.0.0.0`, for every address.
    pub address: Option<String>,
}

impl HostPort {
    pub fn conflicts_with(&self, other: &HostPort) -> bool {
        let is_everywhere = |port: &HostPort| {
            port.address
                .as_ref()
                .is_none_or(|address| address == "0.0.0.0")
        };
        self.port == other.port
            && self.protocol == other.protocol
            && (is_everywhere(self) || is_everywhere(other) || self.address == other.address)
    }
}

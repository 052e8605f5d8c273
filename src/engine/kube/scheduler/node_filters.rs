//! The filters that depend on a node alone, and not on what runs there.

use super::fit_error::Filter;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::{Effect, NodeTerm, Operator, Requirement, Scheduling, Taint};

/// The start of the taints that Kubernetes itself puts on a node.
const CONDITION_PREFIX: &str = "node.kubernetes.io/";

/// How a node's name, labels and taints stand to a pod.
#[derive(Clone, Copy)]
pub struct NodeMatch {
    pub first_failed: Option<Filter>,
    pub matches_affinity: bool,
    pub tolerates_taints: bool,
}

impl NodeMatch {
    pub fn of(node: &NodeInfo, pod: &Scheduling, is_daemon: bool) -> NodeMatch {
        let matches_affinity = matches_node_affinity(pod, node);
        let tolerates_taints = untolerated_taints(node, pod, is_daemon).next().is_none();
        // The DaemonSet controller replaces a pod's terms by the name of its node.
        let first_failed = if !is_daemon && names_only_other_nodes(pod, node) {
            Some(Filter::NodeNames)
        } else if node.unschedulable && !tolerates_cordon(pod, is_daemon) {
            Some(Filter::NodeUnschedulable)
        } else if !tolerates_taints {
            Some(Filter::TaintToleration)
        } else if !matches_affinity {
            Some(Filter::NodeAffinity)
        } else {
            None
        };
        NodeMatch {
            first_failed,
            matches_affinity,
            tolerates_taints,
        }
    }
}

/// The DaemonSet controller's `NodeShouldRunDaemonPod`. It sees the template, and no resources.
pub fn daemon_runs_on(node: &NodeInfo, template: &Scheduling) -> bool {
    let fits_node_name = template
        .node_name
        .as_deref()
        .is_none_or(|name| name == &*node.name);
    fits_node_name
        && matches_node_affinity(template, node)
        && untolerated_taints(node, template, true).next().is_none()
}

/// The node's `NoSchedule` and `NoExecute` taints that keep the pod out.
pub fn untolerated_taints<'a>(
    node: &'a NodeInfo,
    pod: &Scheduling,
    is_daemon: bool,
) -> impl Iterator<Item = &'a Taint> {
    let taints = node.taints.iter();
    taints.filter(move |taint| taint.is_hard() && !tolerates(pod, is_daemon, taint))
}

/// Whether the node meets the pod's node selector and required node affinity.
pub fn matches_node_affinity(pod: &Scheduling, node: &NodeInfo) -> bool {
    let has_label = |(key, value): &(String, String)| node.labels.get(key) == Some(value);
    if !pod.node_selector.0.iter().all(has_label) {
        return false;
    }
    match &pod.node_terms {
        Some(terms) => terms.iter().any(|term| matches_term(term, node)),
        None => true,
    }
}

pub fn matches_term(term: &NodeTerm, node: &NodeInfo) -> bool {
    let is_empty = term.labels.0.is_empty() && term.names.is_empty();
    !is_empty
        && term.labels.matches(&node.labels)
        && term
            .names
            .iter()
            .all(|name| name.holds_for(Some(&node.name)))
}

pub fn tolerates_cordon(pod: &Scheduling, is_daemon: bool) -> bool {
    tolerates(pod, is_daemon, &unschedulable_taint())
}

fn unschedulable_taint() -> Taint {
    Taint {
        key: format!("{CONDITION_PREFIX}unschedulable"),
        value: String::new(),
        effect: Effect::NoSchedule,
    }
}

/// Counts the tolerations that admission gives every pod, and those that a DaemonSet's pods get.
fn tolerates(pod: &Scheduling, is_daemon: bool, taint: &Taint) -> bool {
    let condition = taint.key.strip_prefix(CONDITION_PREFIX).unwrap_or_default();
    let by_default = match (taint.effect, condition) {
        (Effect::NoExecute, "not-ready" | "unreachable") => true,
        (Effect::NoSchedule, "disk-pressure" | "memory-pressure" | "pid-pressure") => is_daemon,
        (Effect::NoSchedule, "unschedulable") => is_daemon,
        (Effect::NoSchedule, "network-unavailable") => is_daemon && pod.host_network,
        _ => false,
    };
    by_default || pod.tolerates(taint)
}

/// When every term lists nodes by name, the scheduler looks at no others.
fn names_only_other_nodes(pod: &Scheduling, node: &NodeInfo) -> bool {
    let Some(terms) = &pod.node_terms else {
        return false;
    };
    let omits_node =
        |name: &Requirement| name.operator == Operator::In && !name.holds_for(Some(&node.name));
    terms.iter().all(|term| term.names.iter().any(omits_node))
}

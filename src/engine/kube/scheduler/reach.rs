//! The filters that depend on a node alone, and not on what runs there. DaemonSet counts share them.

use super::Filter;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::{Effect, NodeTerm, Operator, Requirement, Scheduling, Taint};

const CONDITION: &str = "node.kubernetes.io/";

/// What a node's name, labels and taints have against a pod.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Standing {
    unlisted: bool,
    cordoned: bool,
    pub tainted: bool,
    pub unselected: bool,
}

impl Standing {
    pub fn of(node: &NodeInfo, pod: &Scheduling, daemon: bool) -> Standing {
        let cordon = || Taint {
            key: format!("{CONDITION}unschedulable"),
            value: String::new(),
            effect: Effect::NoSchedule,
        };
        Standing {
            // The DaemonSet controller replaces a pod's terms by the name of its node.
            unlisted: !daemon && is_unlisted(node, pod),
            cordoned: node.unschedulable && !tolerates(pod, daemon, &cordon()),
            tainted: barring_taints(node, pod, daemon).next().is_some(),
            unselected: !selects(pod, node),
        }
    }

    pub fn obstacle(self) -> Option<Filter> {
        match self {
            Standing { unlisted: true, .. } => Some(Filter::Unlisted),
            Standing { cordoned: true, .. } => Some(Filter::Cordoned),
            Standing { tainted: true, .. } => Some(Filter::Tainted),
            Standing {
                unselected: true, ..
            } => Some(Filter::Unselected),
            _ => None,
        }
    }
}

/// Whether the DaemonSet controller makes a pod for this node. It sees only the template, and no resources.
pub fn daemon_runs_on(node: &NodeInfo, template: &Scheduling) -> bool {
    template
        .node_name
        .as_deref()
        .is_none_or(|name| name == &*node.name)
        && selects(template, node)
        && barring_taints(node, template, true).next().is_none()
}

/// The node's taints that keep the pod out.
pub fn barring_taints<'a>(
    node: &'a NodeInfo,
    pod: &Scheduling,
    daemon: bool,
) -> impl Iterator<Item = &'a Taint> {
    node.taints
        .iter()
        .filter(move |taint| taint.is_hard() && !tolerates(pod, daemon, taint))
}

/// Whether the node meets the pod's node selector and required node affinity.
pub fn selects(pod: &Scheduling, node: &NodeInfo) -> bool {
    pod.node_selector
        .0
        .iter()
        .all(|(key, value)| node.labels.get(key) == Some(value))
        && pod
            .node_terms
            .as_ref()
            .is_none_or(|terms| terms.iter().any(|term| meets(node, term)))
}

pub fn meets(node: &NodeInfo, term: &NodeTerm) -> bool {
    *term != NodeTerm::default()
        && term.labels.matches(&node.labels)
        && term
            .names
            .iter()
            .all(|name| name.holds_for(Some(&node.name)))
}

/// Counts the tolerations that admission gives every pod, and those that the DaemonSet controller adds.
fn tolerates(pod: &Scheduling, daemon: bool, taint: &Taint) -> bool {
    let by_default = match (taint.key.strip_prefix(CONDITION), taint.effect) {
        (Some("not-ready" | "unreachable"), Effect::NoExecute) => true,
        (
            Some("disk-pressure" | "memory-pressure" | "pid-pressure" | "unschedulable"),
            Effect::NoSchedule,
        ) => daemon,
        (Some("network-unavailable"), Effect::NoSchedule) => daemon && pod.host_network,
        _ => false,
    };
    by_default || pod.tolerates(taint)
}

/// When every term lists nodes by name, the scheduler looks at no others.
fn is_unlisted(node: &NodeInfo, pod: &Scheduling) -> bool {
    let omits =
        |name: &Requirement| name.operator == Operator::In && !name.holds_for(Some(&node.name));
    pod.node_terms
        .as_ref()
        .is_some_and(|terms| terms.iter().all(|term| term.names.iter().any(omits)))
}

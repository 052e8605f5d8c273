//! Whether taints, tolerations and selectors do what they were likely meant to.

use crate::engine::kube::nodes::{ClusterNodes, NodeInfo, NodePool, is_passing};
use crate::engine::kube::scheduler::{Eligible, barring_taints, selects};
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::model::{Scheduling, Spanned, Taint, Toleration};

/// Selecting on these says where an image can run at all.
const PLATFORM_KEYS: [&str; 4] = [
    "kubernetes.io/os",
    "kubernetes.io/arch",
    "beta.kubernetes.io/os",
    "beta.kubernetes.io/arch",
];

/// Tolerating these is meant as a permission, and no more.
const PERMISSIONS: [&str; 4] = [
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "node-role.kubernetes.io/",
    "CriticalAddonsOnly",
];

/// The nodes that a DaemonSet could run on, and does not.
#[derive(Default)]
pub struct Misses<'a> {
    pub unselected: Vec<&'a NodeInfo>,
    pub tainted: Vec<&'a NodeInfo>,
    /// One of the taints in its way.
    pub taint: Option<&'a Taint>,
}

pub fn misses<'a>(fleet: &'a ClusterNodes, template: &Scheduling) -> Misses<'a> {
    let platform = platform_only(template);
    let mut misses = Misses::default();
    for node in fleet.nodes.iter().filter(|node| selects(&platform, node)) {
        if !selects(template, node) {
            misses.unselected.push(node);
        } else if let Some(taint) =
            barring_taints(node, template, true).find(|taint| !is_passing(taint))
        {
            misses.tainted.push(node);
            misses.taint.get_or_insert(taint);
        }
    }
    misses
}

/// The first label of a node selector that is not about the platform.
pub fn narrowing_label(pod: &Scheduling) -> Option<&(String, String)> {
    pod.node_selector
        .0
        .iter()
        .find(|(key, _)| !is_platform(key))
}

/// A toleration for dedicated nodes, in a pod that nothing steers to them. With nodes, also a pool where it may stray.
pub fn idle_toleration(
    cluster: &Cluster,
    index: usize,
) -> Option<(&Spanned<Toleration>, Option<&NodePool>)> {
    let workload = &cluster.workloads[index];
    let pod = &workload.spec.template.scheduling;
    if workload.is_daemon() || pod.node_name.is_some() || !pod.preferred_node_terms.is_empty() {
        return None;
    }
    let is_dedicated =
        |key: &str| !key.is_empty() && !PERMISSIONS.iter().any(|prefix| key.starts_with(prefix));
    let mut tolerations = pod
        .tolerations
        .iter()
        .filter(|toleration| is_dedicated(&toleration.value.key));
    let Some(placement) = &cluster.placement else {
        return tolerations
            .next()
            .filter(|_| !is_steered(workload))
            .map(|toleration| (toleration, None));
    };
    let open = || {
        placement.eligible[index]
            .pools
            .iter()
            .map(|pool| &cluster.fleet.pools[*pool])
    };
    let needs = |pool: &NodePool, toleration: &Spanned<Toleration>| {
        pool.template
            .taints
            .iter()
            .any(|taint| toleration.value.matches(taint))
    };
    let stray = open().find(|pool| {
        !tolerations
            .clone()
            .any(|toleration| needs(pool, toleration))
    })?;
    Some((
        tolerations.find(|toleration| open().any(|pool| needs(pool, toleration)))?,
        Some(stray),
    ))
}

/// The label that marks the nodes with the tolerated taint, and no others. By custom it has the taint's key.
pub fn dedicating_label<'a>(
    fleet: &'a ClusterNodes,
    toleration: &'a Toleration,
) -> Option<(&'a str, &'a str)> {
    let is_tainted = |node: &NodeInfo| node.taints.iter().any(|taint| toleration.matches(taint));
    let value = fleet
        .nodes
        .iter()
        .find(|node| is_tainted(node))?
        .labels
        .get(&toleration.key)?;
    let is_exact = fleet
        .nodes
        .iter()
        .all(|node| is_tainted(node) || node.labels.get(&toleration.key) != Some(value));
    is_exact.then_some((&toleration.key, value))
}

/// Every node that it could run on may be taken back at short notice.
pub fn runs_only_on_spot(
    fleet: &ClusterNodes,
    workload: &WorkloadState,
    eligible: &Eligible,
) -> bool {
    !workload.is_daemon()
        && workload.admitted > 0
        && eligible.count > 0
        && eligible.pools.iter().all(|pool| fleet.pools[*pool].spot)
}

/// An agent that is on every node only because it lists the taints that there are today.
pub fn tolerates_only_known_taints(fleet: &ClusterNodes, workload: &WorkloadState) -> bool {
    let pod = &workload.spec.template.scheduling;
    workload.is_daemon()
        && workload.replicas.steady == fleet.nodes.len() as u64
        && fleet
            .pools
            .iter()
            .any(|pool| pool.template.taints.iter().any(Taint::is_hard))
        && !pod
            .tolerations
            .iter()
            .any(|toleration| toleration.value.key.is_empty())
}

/// A selector, an affinity or a device may well draw it to the right nodes.
fn is_steered(workload: &WorkloadState) -> bool {
    let pod = &workload.spec.template.scheduling;
    narrowing_label(pod).is_some()
        || pod
            .node_terms
            .as_ref()
            .is_some_and(|terms| Some(terms) != platform_only(pod).node_terms.as_ref())
        || pod.pod_terms.iter().any(|term| !term.repels)
        || workload
            .pod
            .effective
            .requests
            .iter()
            .any(|(resource, _)| resource.contains('/'))
}

/// The part of a pod's selection that is about the operating system and the architecture.
fn platform_only(pod: &Scheduling) -> Scheduling {
    let (mut node_selector, mut node_terms) = (pod.node_selector.clone(), pod.node_terms.clone());
    node_selector.0.retain(|(key, _)| is_platform(key));
    for term in node_terms.iter_mut().flatten() {
        term.labels
            .0
            .retain(|requirement| is_platform(&requirement.key));
        term.names.clear();
    }
    // A term that is left empty would match no node, where it should now match all.
    let node_terms = node_terms.filter(|terms| terms.iter().all(|term| !term.labels.0.is_empty()));
    Scheduling {
        node_selector,
        node_terms,
        ..Scheduling::default()
    }
}

fn is_platform(key: &str) -> bool {
    PLATFORM_KEYS.contains(&key)
}

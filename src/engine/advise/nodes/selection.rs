//! Whether taints, tolerations and selectors do what they were likely meant to.

use crate::engine::kube::nodes::{CAPACITY_TYPE, ClusterNodes, NodeInfo, NodePool, is_transient};
use crate::engine::kube::scheduler::{Eligible, matches_node_affinity, untolerated_taints};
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
pub struct MissedNodes<'a> {
    pub unselected: Vec<&'a NodeInfo>,
    pub tainted: Vec<&'a NodeInfo>,
    /// One of the taints in its way.
    pub taint: Option<&'a Taint>,
}

pub fn missed_nodes<'a>(cluster_nodes: &'a ClusterNodes, template: &Scheduling) -> MissedNodes<'a> {
    let platform = platform_only(template);
    let mut missed = MissedNodes::default();
    for node in &cluster_nodes.nodes {
        if !matches_node_affinity(&platform, node) {
            continue;
        }
        let mut taints = untolerated_taints(node, template, true);
        if !matches_node_affinity(template, node) {
            missed.unselected.push(node);
        } else if let Some(taint) = taints.find(|taint| !is_transient(taint)) {
            missed.tainted.push(node);
            missed.taint.get_or_insert(taint);
        }
    }
    missed
}

/// The first label of a node selector that is not about the platform.
pub fn narrowing_label(pod: &Scheduling) -> Option<&(String, String)> {
    pod.node_selector
        .0
        .iter()
        .find(|(key, _)| !is_platform(key))
}

/// A toleration for dedicated nodes, in a pod that nothing sends to them. With nodes, also another
/// pool that the pod may land in.
pub fn toleration_without_selector(
    cluster: &Cluster,
    index: usize,
) -> Option<(&Spanned<Toleration>, Option<&NodePool>)> {
    let workload = &cluster.workloads[index];
    let pod = &workload.spec.template.scheduling;
    if workload.is_daemon() || pod.node_name.is_some() || !pod.preferred_node_terms.is_empty() {
        return None;
    }
    let mut tolerations: Vec<_> = pod.tolerations.iter().collect();
    tolerations.retain(|toleration| is_for_dedicated_nodes(&toleration.value.key));
    let first = *tolerations.first()?;
    let Some(placement) = &cluster.placement else {
        return if may_choose_its_nodes(workload) {
            None
        } else {
            Some((first, None))
        };
    };

    let eligible = placement.eligible[index].pools.iter();
    let pools: Vec<&NodePool> = eligible
        .map(|&pool| &cluster.cluster_nodes.pools[pool])
        .collect();
    let opens = |toleration: &Spanned<Toleration>, pool: &NodePool| {
        pool.template
            .taints
            .iter()
            .any(|taint| toleration.value.matches(taint))
    };
    let other_pool = pools
        .iter()
        .find(|pool| !tolerations.iter().any(|it| opens(it, pool)))?;
    let toleration = tolerations
        .iter()
        .find(|it| pools.iter().any(|pool| opens(it, pool)))?;
    Some((toleration, Some(other_pool)))
}

fn is_for_dedicated_nodes(key: &str) -> bool {
    !key.is_empty() && !PERMISSIONS.iter().any(|prefix| key.starts_with(prefix))
}

/// The label of the nodes with the tolerated taint, and of no others. By custom it has that key.
pub fn label_of_tainted_nodes<'a>(
    cluster_nodes: &'a ClusterNodes,
    toleration: &'a Toleration,
) -> Option<(&'a str, &'a str)> {
    let key = toleration.key.as_str();
    let is_tainted = |node: &NodeInfo| node.taints.iter().any(|taint| toleration.matches(taint));
    let value = cluster_nodes
        .nodes
        .iter()
        .find(|node| is_tainted(node))?
        .labels
        .get(key)?;
    let mut labelled = cluster_nodes
        .nodes
        .iter()
        .filter(|node| node.labels.get(key) == Some(value));
    labelled
        .all(|node| is_tainted(node))
        .then_some((key, value))
}

/// Every node that it could run on may be taken back at short notice.
pub fn runs_only_on_spot(
    cluster_nodes: &ClusterNodes,
    workload: &WorkloadState,
    eligible: &Eligible,
) -> bool {
    !workload.is_daemon()
        && workload.admitted > 0
        && eligible.count > 0
        && eligible
            .pools
            .iter()
            .all(|pool| is_only_spot(cluster_nodes, &cluster_nodes.pools[*pool]))
}

/// Karpenter falls back to on-demand nodes where its pool allows them.
fn is_only_spot(cluster_nodes: &ClusterNodes, pool: &NodePool) -> bool {
    let mut provisioners = cluster_nodes.provisioners.iter();
    pool.spot
        && !provisioners.any(|it| it.owns(&pool.template) && it.allows(CAPACITY_TYPE, "on-demand"))
}

/// A DaemonSet that is on every node only because it lists the taints that there are today.
pub fn tolerates_only_known_taints(cluster_nodes: &ClusterNodes, workload: &WorkloadState) -> bool {
    if !workload.is_daemon() || workload.replicas.steady != cluster_nodes.nodes.len() as u64 {
        return false;
    }
    let tolerations = &workload.spec.template.scheduling.tolerations;
    let tolerates_any_key = tolerations
        .iter()
        .any(|toleration| toleration.value.key.is_empty());
    let mut taints = cluster_nodes
        .pools
        .iter()
        .flat_map(|pool| &pool.template.taints);
    !tolerates_any_key && taints.any(Taint::is_hard)
}

/// A selector, an affinity or a device may well draw it to the right nodes.
fn may_choose_its_nodes(workload: &WorkloadState) -> bool {
    let pod = &workload.spec.template.scheduling;
    let has_node_affinity = pod.node_terms != platform_only(pod).node_terms;
    let has_pod_affinity = pod.pod_terms.iter().any(|term| !term.is_anti_affinity);
    let mut requests = workload.pod.effective.requests.iter();
    let needs_device = requests.any(|(resource, _)| resource.contains('/'));
    narrowing_label(pod).is_some() || has_node_affinity || has_pod_affinity || needs_device
}

/// The part of a pod's selection that is about the operating system and the architecture.
fn platform_only(pod: &Scheduling) -> Scheduling {
    let mut node_selector = pod.node_selector.clone();
    node_selector.0.retain(|(key, _)| is_platform(key));
    let mut node_terms = pod.node_terms.clone();
    for term in node_terms.iter_mut().flatten() {
        term.labels
            .0
            .retain(|requirement| is_platform(&requirement.key));
        term.names.clear();
    }
    // A term that is left empty would match no node, where it should now match all.
    if node_terms
        .iter()
        .flatten()
        .any(|term| term.labels.0.is_empty())
    {
        node_terms = None;
    }
    Scheduling {
        node_selector,
        node_terms,
        ..Scheduling::default()
    }
}

fn is_platform(key: &str) -> bool {
    PLATFORM_KEYS.contains(&key)
}

//! Hands the cluster's admitted pods to the scheduler.

use std::borrow::Cow;

use super::cluster::Cluster;
use super::nodes::ClusterNodes;
use super::placement::{Load, Placement, node_of};
use super::pod::{Origin, Pod, aggregate};
use super::scheduler::{PodGroup, Scheduler, daemon_runs_on};
use super::workload_state::WorkloadState;
use crate::engine::model::{Count, Labels, Object, Scheduling, Side};
use crate::engine::quantity::{Amounts, Quantity};

static NO_LABELS: Labels = Labels(Vec::new());

/// What scoring counts for a container that has no request: upstream's `DefaultMilliCPURequest`
/// and `DefaultMemoryRequest`.
const DEFAULT_REQUESTS: [(&str, Quantity); 2] = [
    ("cpu", Quantity::from_millis(100)),
    ("memory", Quantity::from_mebibytes(200)),
];

impl Cluster {
    /// None without nodes.
    pub(super) fn place(&self) -> Option<Placement> {
        if self.cluster_nodes.pools.is_empty() {
            return None;
        }
        let groups = self.pod_groups();
        let scheduler = Scheduler::new(&self.cluster_nodes.nodes, &groups);
        let snapshot = scheduler.run();
        let mut loads = vec![Load::default(); self.cluster_nodes.nodes.len()];
        for (index, workload) in self.workloads.iter().enumerate() {
            for (node, pods) in snapshot.groups[index].nodes() {
                loads[node].add_pods(index, &workload.pod, pods);
            }
        }
        Some(Placement {
            eligible: scheduler.eligibility(),
            snapshot,
            loads,
        })
    }

    /// One for each workload, in the same order.
    pub fn pod_groups(&self) -> Vec<PodGroup<'_>> {
        let has_real_nodes = self.cluster_nodes.has_pasted_nodes();
        let workloads = self.workloads.iter();
        workloads
            .map(|workload| self.pod_group(workload, has_real_nodes))
            .collect()
    }

    fn pod_group<'a>(&'a self, workload: &'a WorkloadState, has_real_nodes: bool) -> PodGroup<'a> {
        let template = &workload.spec.template;
        let namespace = &self.namespaces[workload.namespace];
        let is_live_pod = workload.object.meta.live && matches!(workload.spec.count, Count::Single);
        // The `nodeName` of most running pods is the scheduler's doing, and ties them to nothing.
        let is_movable = is_live_pod && !belongs_to_its_node(&workload.object);
        let mut running_on = Vec::new();
        if has_real_nodes {
            running_on.extend(workload.live_pods.iter().filter_map(|pod| node_of(pod)));
            if is_live_pod {
                running_on.extend(node_of(&workload.object));
            }
        }
        PodGroup {
            namespace: &namespace.name,
            namespace_labels: match &namespace.object {
                Some(object) => &object.meta.labels,
                None => &NO_LABELS,
            },
            labels: &template.labels,
            scheduling: with_runtime_class(&template.scheduling, &workload.pod),
            pinned_to: if is_movable {
                None
            } else {
                template.scheduling.node_name.as_deref()
            },
            daemon: workload.is_daemon().then_some(&template.scheduling),
            is_replicated: matches!(workload.spec.count, Count::Replicas(_)),
            requests: Cow::Borrowed(&workload.pod.effective.requests),
            non_zero_requests: non_zero_requests(&workload.pod),
            count: workload.admitted,
            running_on,
        }
    }
}

impl WorkloadState {
    pub fn is_daemon(&self) -> bool {
        matches!(self.spec.count, Count::PerNode)
    }

    /// For a DaemonSet, how many nodes it runs on. In a partial dump, its pods may tell of more.
    pub(super) fn daemon_nodes(&self, cluster_nodes: &ClusterNodes) -> Option<u64> {
        if !self.is_daemon() || cluster_nodes.pools.is_empty() {
            return None;
        }
        let template = &self.spec.template.scheduling;
        let mut nodes = cluster_nodes
            .nodes
            .iter()
            .filter(|node| daemon_runs_on(node, template))
            .count();
        if cluster_nodes.has_pasted_nodes() {
            nodes = nodes.max(self.live_pods.len());
        }
        Some(nodes as u64)
    }
}

/// A static pod, or that of a DaemonSet that is not in the input.
fn belongs_to_its_node(pod: &Object) -> bool {
    let owner = pod.meta.owner.as_ref();
    owner.is_some_and(|owner| matches!(owner.kind.as_str(), "Node" | "DaemonSet"))
}

fn with_runtime_class<'a>(written: &'a Scheduling, pod: &Pod) -> Cow<'a, Scheduling> {
    let Some(class) = &pod.runtime_class else {
        return Cow::Borrowed(written);
    };
    let mut merged = written.clone();
    merged
        .node_selector
        .0
        .extend_from_slice(&class.scheduling.node_selector.0);
    merged
        .tolerations
        .extend_from_slice(&class.scheduling.tolerations);
    Cow::Owned(merged)
}

fn non_zero_requests(pod: &Pod) -> Cow<'_, Amounts> {
    let mut requests = pod
        .containers
        .iter()
        .map(|container| &container.resources.requests);
    let all_stated = requests.all(|requests| requests.has("cpu") && requests.has("memory"));
    if all_stated || pod.has_level_resources() {
        return Cow::Borrowed(&pod.effective.requests);
    }
    let defaults = Amounts::from_iter(DEFAULT_REQUESTS);
    let mut containers = pod.containers.clone();
    for container in &mut containers {
        container.fill(Side::Requests, &defaults, &Origin::OwnLimit);
    }
    let mut total = aggregate(&containers, Side::Requests);
    total.add_all(&pod.overhead, 1);
    Cow::Owned(total)
}

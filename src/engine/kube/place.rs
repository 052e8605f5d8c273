//! Hands the cluster's admitted pods to the scheduler.

use std::borrow::Cow;

use super::cluster::Cluster;
use super::nodes::{ClusterNodes, DaemonPod};
use super::placement::{Load, Placement, node_of};
use super::pod::{Origin, Pod, aggregate};
use super::scheduler::{DEFAULT_REQUESTS, PodGroup, Scheduler, daemon_runs_on};
use super::workload_state::WorkloadState;
use crate::engine::model::{Count, Labels, Scheduling, Side};
use crate::engine::quantity::Amounts;

static NO_LABELS: Labels = Labels(Vec::new());

impl Cluster {
    /// None without nodes.
    pub(super) fn place(&self) -> Option<Placement> {
        if self.cluster_nodes.pools.is_empty() && self.cluster_nodes.provisioners.is_empty() {
            return None;
        }
        let groups = self.pod_groups();
        let scheduler = Scheduler::new(&self.cluster_nodes.nodes, &groups);
        let snapshot = scheduler.run();
        let nodes = self.cluster_nodes.nodes.iter();
        let mut loads: Vec<Load> = nodes.map(|node| Load::of_agents(node)).collect();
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

    /// Pods that are in the input without their DaemonSet tell what a new node would run.
    pub(super) fn learn_agents(&mut self) {
        let counted = self.workloads.iter().filter(|workload| !workload.left_out);
        let pods: Vec<DaemonPod> = counted.filter_map(WorkloadState::daemon_pod).collect();
        self.cluster_nodes.learn_agents(&pods);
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
        let is_movable = is_live_pod && workload.daemon_pod().is_none();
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
            volumes: workload.volumes.as_deref(),
        }
    }
}

impl WorkloadState {
    pub fn is_daemon(&self) -> bool {
        matches!(self.spec.count, Count::PerNode)
    }

    /// Itself, if it is a static pod or that of a DaemonSet that is not in the input.
    fn daemon_pod(&self) -> Option<DaemonPod<'_>> {
        if !self.object.meta.live || !matches!(self.spec.count, Count::Single) {
            return None;
        }
        let node = node_of(&self.object)?;
        // The kubelet puts the node's name after a static pod's, and `describe node` shows no more.
        let static_name = self
            .name()
            .strip_suffix(node)
            .and_then(|name| name.strip_suffix('-'));
        let (name, is_static) = match (static_name, &self.object.meta.owner) {
            (Some(name), _) => (name, true),
            (None, Some(owner)) if owner.kind == "Node" => (self.name(), true),
            (None, Some(owner)) if owner.kind == "DaemonSet" => (owner.name.as_str(), false),
            _ => return None,
        };
        Some(DaemonPod {
            node,
            name,
            is_static,
            requests: &self.pod.effective.requests,
        })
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

//! The cluster's admitted pods, handed to the scheduler, and the load that they put on each node.

use std::borrow::Cow;
use std::rc::Rc;

use super::nodes::ClusterNodes;
use super::pod::{self, Origin, Pod, Resources};
use super::scheduler::{Eligible, Layout, Scheduler, Subject, daemon_runs_on};
use super::{Cluster, WorkloadState};
use crate::engine::model::{Body, Count, Labels, Object, Scheduling, Side};
use crate::engine::quantity::{Amounts, Quantity};

static NO_LABELS: Labels = Labels(Vec::new());

/// The cluster at rest. Subjects are the cluster's workloads, in the same order.
pub struct Placement {
    pub layout: Layout,
    /// By workload.
    pub eligible: Vec<Rc<Eligible>>,
    /// By node.
    pub loads: Vec<Load>,
}

/// What runs on a node, or on several.
#[derive(Clone, Default)]
pub struct Load {
    /// Each workload with pods here, and how many, in input order.
    pub workloads: Vec<(usize, u64)>,
    pub pods: u64,
    /// A missing limit adds 0, as in `kubectl describe node`.
    pub totals: Resources,
    /// How many pods have no limit on CPU, and on memory.
    pub unbounded: [u64; 2],
}

impl Load {
    pub fn absorb(&mut self, other: &Load) {
        self.workloads.extend_from_slice(&other.workloads);
        self.pods = self.pods.saturating_add(other.pods);
        for side in Side::BOTH {
            self.totals
                .side_mut(side)
                .add_all(other.totals.side(side), 1);
        }
        self.unbounded = [0, 1].map(|at| self.unbounded[at].saturating_add(other.unbounded[at]));
    }

    fn add(&mut self, index: usize, workload: &WorkloadState, pods: u64) {
        self.workloads.push((index, pods));
        self.pods = self.pods.saturating_add(pods);
        for side in Side::BOTH {
            self.totals
                .side_mut(side)
                .add_all(workload.pod.effective.side(side), pods);
        }
        for (count, resource) in self.unbounded.iter_mut().zip(["cpu", "memory"]) {
            *count = count.saturating_add(if workload.pod.is_bounded(resource) {
                0
            } else {
                pods
            });
        }
    }
}

impl Cluster {
    /// None without nodes.
    pub(super) fn place(&self) -> Option<Placement> {
        self.fleet.pools.first()?;
        let subjects = self.subjects();
        let scheduler = Scheduler::new(&self.fleet.nodes, &subjects);
        let layout = scheduler.run();
        let mut loads = vec![Load::default(); self.fleet.nodes.len()];
        for (index, (workload, outcome)) in self.workloads.iter().zip(&layout.outcomes).enumerate()
        {
            outcome
                .nodes()
                .for_each(|(node, pods)| loads[node].add(index, workload, pods));
        }
        Some(Placement {
            eligible: scheduler.eligibility(),
            layout,
            loads,
        })
    }

    pub fn subjects(&self) -> Vec<Subject<'_>> {
        let nodes_are_real = self.fleet.has_pasted_nodes();
        self.workloads
            .iter()
            .map(|workload| self.subject(workload, nodes_are_real))
            .collect()
    }

    fn subject<'a>(&'a self, workload: &'a WorkloadState, nodes_are_real: bool) -> Subject<'a> {
        let (template, namespace) = (
            &workload.spec.template,
            &self.namespaces[workload.namespace],
        );
        let is_live_pod = workload.object.meta.live && matches!(workload.spec.count, Count::Single);
        // The `nodeName` of most running pods is the scheduler's doing, and ties them to nothing.
        let is_movable = is_live_pod && !belongs_to_its_node(&workload.object);
        let live_pods = workload
            .live_pods
            .iter()
            .chain(is_live_pod.then_some(&workload.object));
        Subject {
            namespace: &namespace.name,
            namespace_labels: namespace
                .object
                .as_ref()
                .map_or(&NO_LABELS, |object| &object.meta.labels),
            labels: &template.labels,
            scheduling: with_runtime_class(&template.scheduling, &workload.pod),
            pinned_to: template
                .scheduling
                .node_name
                .as_deref()
                .filter(|_| !is_movable),
            daemon: workload.is_daemon().then_some(&template.scheduling),
            replicated: matches!(workload.spec.count, Count::Replicas(_)),
            requests: Cow::Borrowed(&workload.pod.effective.requests),
            assumed: assumed_requests(&workload.pod),
            count: workload.admitted,
            running: live_pods
                .filter(|_| nodes_are_real)
                .filter_map(|pod| node_of(pod))
                .collect(),
        }
    }
}

impl WorkloadState {
    pub fn is_daemon(&self) -> bool {
        matches!(self.spec.count, Count::PerNode)
    }

    /// For a DaemonSet, how many nodes it runs on. In a partial dump, its pods may tell of more.
    pub(super) fn daemon_nodes(&self, fleet: &ClusterNodes) -> Option<u64> {
        fleet.pools.first().filter(|_| self.is_daemon())?;
        let eligible = fleet
            .nodes
            .iter()
            .filter(|node| daemon_runs_on(node, &self.spec.template.scheduling))
            .count();
        Some(if fleet.has_pasted_nodes() {
            eligible.max(self.live_pods.len())
        } else {
            eligible
        } as u64)
    }
}

/// A static pod, or that of a DaemonSet that is not in the input.
fn belongs_to_its_node(pod: &Object) -> bool {
    pod.meta
        .owner
        .as_ref()
        .is_some_and(|owner| matches!(owner.kind.as_str(), "Node" | "DaemonSet"))
}

pub(super) fn node_of(pod: &Object) -> Option<&str> {
    let Body::Workload(pod) = &pod.body else {
        return None;
    };
    pod.template.scheduling.node_name.as_deref()
}

fn with_runtime_class<'a>(own: &'a Scheduling, pod: &Pod) -> Cow<'a, Scheduling> {
    let mut scheduling = Cow::Borrowed(own);
    if let Some(class) = &pod.runtime_class {
        scheduling
            .to_mut()
            .node_selector
            .0
            .extend_from_slice(&class.scheduling.node_selector.0);
        scheduling
            .to_mut()
            .tolerations
            .extend_from_slice(&class.scheduling.tolerations);
    }
    scheduling
}

fn assumed_requests(pod: &Pod) -> Cow<'_, Amounts> {
    let is_stated = |requests: &Amounts| requests.has("cpu") && requests.has("memory");
    if pod.has_level_resources()
        || pod
            .containers
            .iter()
            .all(|container| is_stated(&container.resources.requests))
    {
        return Cow::Borrowed(&pod.effective.requests);
    }
    let stand_ins = Amounts::from_iter([
        ("cpu", Quantity::from_millis(100)),
        ("memory", Quantity::from_mebibytes(200)),
    ]);
    let mut containers = pod.containers.clone();
    containers
        .iter_mut()
        .for_each(|container| container.fill(Side::Requests, &stand_ins, &Origin::OwnLimit));
    let mut assumed = pod::aggregate(&containers, Side::Requests);
    assumed.add_all(&pod.overhead, 1);
    Cow::Owned(assumed)
}

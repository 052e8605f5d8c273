//! All that is worked out before any pod is placed, and what a pod changes on its node.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::fit_error::{Filter, Reason};
use super::node_filters::{NodeMatch, matches_node_affinity, untolerated_taints};
use super::pod_group::PodGroup;
use super::resources::{FreeResources, PodRequests, non_zero_of_agents, tabulate};
use super::snapshot::Snapshot;
use super::topology::TopologyIndex;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::Effect;

/// Nodes and groups of pods, which its methods take by their indices.
pub struct Scheduler<'a> {
    pub nodes: &'a [Rc<NodeInfo>],
    pub groups: &'a [PodGroup<'a>],
    pub(super) node_by_name: HashMap<&'a str, usize>,
    pub(super) has_prefer_no_schedule: bool,
    pub(super) allocatable: FreeResources,
    /// The nodes with no pod on them but their agents.
    pub(super) empty: Snapshot,
    pub(super) topology: TopologyIndex<'a>,
    /// By group.
    pub(super) requests: Vec<PodRequests>,
    /// By group: the first group with the same node selector, node affinity and tolerations.
    pub(super) node_constraints: Vec<usize>,
    /// By that first group, and then by node.
    node_matches: Vec<OnceCell<Vec<NodeMatch>>>,
}

impl<'a> Scheduler<'a> {
    pub fn new(nodes: &'a [Rc<NodeInfo>], groups: &'a [PodGroup<'a>]) -> Scheduler<'a> {
        let (allocatable, free, requests) = tabulate(nodes, groups);
        let topology = TopologyIndex::new(nodes, groups);
        let mut empty = Snapshot::empty(free, nodes.len(), groups.len(), topology.counters);
        for (node, requested) in nodes.iter().zip(&mut empty.non_zero_requested) {
            *requested = non_zero_of_agents(node);
        }
        let mut taints = nodes.iter().flat_map(|node| &node.taints);
        Scheduler {
            nodes,
            groups,
            node_by_name: nodes.iter().map(|node| &*node.name).zip(0..).collect(),
            has_prefer_no_schedule: taints.any(|taint| taint.effect == Effect::PreferNoSchedule),
            allocatable,
            empty,
            topology,
            requests,
            node_constraints: first_with_same_node_constraints(groups),
            node_matches: vec![OnceCell::new(); groups.len()],
        }
    }

    /// Upstream's `NodeInfo.AddPod`, for several pods at once.
    pub fn add_pods(&self, snapshot: &mut Snapshot, group: usize, node: usize, pods: u64) {
        self.update(snapshot, group, node, signed(pods));
    }

    /// Upstream's `NodeInfo.RemovePod`. It removes no more pods than are there.
    pub fn remove_pods(&self, snapshot: &mut Snapshot, group: usize, node: usize, pods: u64) {
        let present = snapshot.groups[group].by_node.get(node);
        self.update(snapshot, group, node, -signed(pods).min(present));
    }

    fn update(&self, snapshot: &mut Snapshot, group: usize, node: usize, pods: i64) {
        let status = &mut snapshot.groups[group];
        status.by_node.add(node, pods);
        status.scheduled = status.scheduled.saturating_add_signed(pods);

        let requests = &self.requests[group];
        snapshot.free.take(node, requests, pods);
        for (total, each) in snapshot.non_zero_requested[node]
            .iter_mut()
            .zip(requests.non_zero)
        {
            *total = total.saturating_add(each.saturating_mul(pods));
        }
        if self.has_host_ports(group) {
            snapshot.port_holders[node].add(group, pods);
        }
        for &(counter, amount) in &self.topology.groups[group].adds_to {
            snapshot.counters[counter].add(node, amount.saturating_mul(pods));
        }
    }

    pub(super) fn node_matches(&self, group: usize) -> &[NodeMatch] {
        let PodGroup {
            scheduling, daemon, ..
        } = &self.groups[group];
        self.node_matches[self.node_constraints[group]].get_or_init(|| {
            let nodes = self.nodes.iter();
            nodes
                .map(|node| NodeMatch::of(node, scheduling, daemon.is_some()))
                .collect()
        })
    }

    pub(super) fn has_host_ports(&self, group: usize) -> bool {
        !self.groups[group].scheduling.host_ports.is_empty()
    }

    /// The NodePorts filter.
    pub(super) fn fits_ports(&self, snapshot: &Snapshot, group: usize, node: usize) -> bool {
        for wanted in &self.groups[group].scheduling.host_ports {
            for (holder, _) in snapshot.port_holders[node].iter() {
                let held = &self.groups[holder].scheduling.host_ports;
                if held.iter().any(|port| port.conflicts_with(wanted)) {
                    return false;
                }
            }
        }
        true
    }

    /// Why the kubelet would refuse pods that name its node: it repeats some of the filters.
    pub(super) fn kubelet_rejection(
        &self,
        snapshot: &Snapshot,
        group: usize,
        node: usize,
        pods: u64,
    ) -> Option<Reason> {
        for request in &self.requests[group].all {
            if snapshot.free.times(node, request) < signed(pods) {
                return Some(Reason::Insufficient(request.resource.clone()));
            }
        }
        let (info, pod) = (&self.nodes[node], &self.groups[group].scheduling);
        if !matches_node_affinity(pod, info) {
            return Some(Reason::Filter(Filter::NodeAffinity));
        }
        if !self.fits_ports(snapshot, group, node) || (pods > 1 && self.has_host_ports(group)) {
            return Some(Reason::Filter(Filter::NodePorts));
        }
        if untolerated_taints(info, pod, false).any(|taint| taint.effect == Effect::NoExecute) {
            return Some(Reason::Filter(Filter::TaintToleration));
        }
        None
    }
}

fn first_with_same_node_constraints(groups: &[PodGroup]) -> Vec<usize> {
    let mut first_by_key = HashMap::default();
    let mut firsts = Vec::with_capacity(groups.len());
    for (index, group) in groups.iter().enumerate() {
        let pod = &*group.scheduling;
        let tolerations: Vec<_> = pod
            .tolerations
            .iter()
            .map(|written| &written.value)
            .collect();
        // A DaemonSet's pods get further tolerations, and one more on the host's network.
        let daemon = group.daemon.map(|_| pod.host_network);
        let key = (&pod.node_selector, &pod.node_terms, tolerations, daemon);
        firsts.push(*first_by_key.entry(key).or_insert(index));
    }
    firsts
}

pub fn signed(pods: u64) -> i64 {
    pods.try_into().unwrap_or(i64::MAX)
}

//! Places pods: on the empty cluster, on top of others, and after nodes are lost.

use std::mem;

use super::counts::Counts;
use super::cycle::CycleState;
use super::fit_error::{Filter, Reason};
use super::framework::{Scheduler, signed};
use super::node_filters::daemon_runs_on;
use super::normalize::scaled;
use super::resources::{CPU, MEMORY};
use super::score::Scorer;
use super::snapshot::{GroupStatus, Snapshot};
use super::volume_rules::Tie;

/// Upstream's `minFeasibleNodesToFind`: of a large cluster, only a sample of nodes is scored.
const FEASIBLE_NODES_TO_FIND: usize = 100;
/// In a crowded cluster, a smaller sample will do after this many nodes were filtered.
const NODES_TO_FILTER: usize = 500;

impl Scheduler<'_> {
    /// Pods that already run stay where they are. The rest are placed in input order.
    pub fn run(&self) -> Snapshot {
        let mut snapshot = self.empty.clone();
        for (index, group) in self.groups.iter().enumerate() {
            let most = usize::try_from(group.count).unwrap_or(usize::MAX);
            for node_name in group.running_on.iter().take(most) {
                self.bind_by_name(&mut snapshot, index, node_name, 1);
            }
        }
        for (node, info) in self.nodes.iter().enumerate() {
            for &(index, pods) in &info.nominated {
                if let Some(group) = self.groups.get(index) {
                    let waiting = group.count - snapshot.groups[index].scheduled;
                    self.add_pods(&mut snapshot, index, node, pods.min(waiting));
                }
            }
        }
        for (index, group) in self.groups.iter().enumerate() {
            let mut waiting = group.count - snapshot.groups[index].scheduled;
            for tie in self.unplaced_ties(&snapshot, index) {
                if waiting > 0 && group.pinned_to.is_none() {
                    self.schedule(&mut snapshot, index, 1, tie);
                    waiting -= 1;
                }
            }
            self.place(&mut snapshot, index, waiting);
        }
        snapshot
    }

    /// The pods of a snapshot that was taken with only the first of these nodes, where they were.
    pub fn resume(&self, earlier: &Snapshot) -> Snapshot {
        let mut snapshot = self.empty.clone();
        snapshot.is_lost[..earlier.is_lost.len()].copy_from_slice(&earlier.is_lost);
        for (group, status) in earlier.groups.iter().enumerate() {
            for (node, pods) in status.nodes() {
                self.add_pods(&mut snapshot, group, node, pods);
            }
        }
        snapshot
    }

    /// Places more pods of a group. A DaemonSet's go to those of its nodes that have none.
    pub fn place(&self, snapshot: &mut Snapshot, group: usize, pods: u64) {
        self.place_beside(snapshot, group, pods, 0);
    }

    /// Places pods that were taken off a node, and whose disks stay where they are.
    pub fn replace(&self, snapshot: &mut Snapshot, group: usize, from_node: usize, pods: u64) {
        self.schedule(snapshot, group, pods, self.tie_on(group, from_node));
    }

    /// Places the extra pods of a rollout, which are of a new revision.
    pub fn surge(&self, snapshot: &mut Snapshot, group: usize, pods: u64) {
        for &counter in &self.topology.groups[group].revision_counters {
            snapshot.counters[counter] = Counts::default();
        }
        self.place_beside(snapshot, group, pods, 1);
    }

    /// Each group that would have pending pods if `nodes` were lost, and how many.
    ///
    /// The pods are moved and then moved back, which costs less than a copy of a large snapshot.
    pub fn pending_without(&self, snapshot: &mut Snapshot, nodes: &[usize]) -> Vec<(usize, u64)> {
        let next_start_node = snapshot.next_start_node;
        let eligible_domains = mem::take(&mut snapshot.eligible_domains);
        let displaced = self.lose(snapshot, nodes);
        let pending = snapshot.pending();

        for (group, before) in displaced {
            self.restore(snapshot, group, before);
        }
        for &node in nodes {
            snapshot.is_lost[node] = false;
        }
        snapshot.eligible_domains = eligible_domains;
        snapshot.next_start_node = next_start_node;
        pending
    }

    /// Takes nodes away and places their pods again. Returns what their groups were like before.
    pub fn lose(&self, snapshot: &mut Snapshot, nodes: &[usize]) -> Vec<(usize, GroupStatus)> {
        snapshot.eligible_domains.get_mut().clear();
        for &node in nodes {
            snapshot.is_lost[node] = true;
        }
        let mut displaced = Vec::new();
        for group in 0..self.groups.len() {
            let status = &snapshot.groups[group];
            let lost: Vec<_> = status
                .nodes()
                .filter(|(node, _)| snapshot.is_lost[*node])
                .collect();
            if !lost.is_empty() {
                displaced.push((group, status.clone()));
            }
            for (node, pods) in lost {
                self.remove_pods(snapshot, group, node, pods);
            }
        }
        for (index, before) in &displaced {
            let group = &self.groups[*index];
            if group.daemon.is_some() || group.pinned_to.is_some() {
                continue;
            }
            if group.volumes.is_none() {
                let pods = before.pods_on(|node| snapshot.is_lost[node]);
                self.place(snapshot, *index, pods);
                continue;
            }
            for &node in nodes {
                let pods = before.by_node.get(node).unsigned_abs();
                if pods > 0 {
                    self.replace(snapshot, *index, node, pods);
                }
            }
        }
        displaced
    }

    /// The share of a node's CPU that is requested, plus that of its memory, in percent.
    pub fn fullness(&self, snapshot: &Snapshot, node: usize) -> i64 {
        let requested = |resource| {
            let allocatable = self.allocatable.on(node, resource);
            scaled(
                allocatable.saturating_sub(snapshot.free.on(node, resource)),
                allocatable,
            )
        };
        requested(CPU).saturating_add(requested(MEMORY))
    }

    /// Puts a group's pods back on the nodes that they were on.
    pub(super) fn restore(&self, snapshot: &mut Snapshot, group: usize, before: GroupStatus) {
        let now: Vec<(usize, u64)> = snapshot.groups[group].nodes().collect();
        for (node, pods) in now {
            self.remove_pods(snapshot, group, node, pods);
        }
        for (node, pods) in before.nodes() {
            self.add_pods(snapshot, group, node, pods);
        }
        snapshot.groups[group] = before;
    }

    /// A DaemonSet's pods go to those of its nodes that have `present` of them already.
    fn place_beside(&self, snapshot: &mut Snapshot, index: usize, pods: u64, present: i64) {
        if pods == 0 {
            return;
        }
        let group = &self.groups[index];
        let Some(template) = group.daemon else {
            return match group.pinned_to {
                Some(node_name) => self.pin(snapshot, index, node_name, pods),
                None => self.schedule(snapshot, index, pods, Tie::default()),
            };
        };
        let by_node = &snapshot.groups[index].by_node;
        let needs_pod = |node: &usize| {
            by_node.get(*node) == present && daemon_runs_on(&self.nodes[*node], template)
        };
        let most = usize::try_from(pods).unwrap_or(usize::MAX);
        let nodes: Vec<usize> = snapshot.nodes().filter(needs_pod).take(most).collect();
        match group.pinned_to {
            Some(node_name) => self.pin(snapshot, index, node_name, nodes.len() as u64),
            None => self.schedule_daemon_pods(snapshot, index, &nodes),
        }
    }

    /// Upstream's `schedulePod`, until all are bound or one fits nowhere.
    pub(super) fn schedule(&self, snapshot: &mut Snapshot, group: usize, pods: u64, tie: Tie) {
        let mut state = CycleState::tied(self, snapshot, group, tie);
        let mut scorer = Scorer::default();
        let mut feasible = Vec::new();
        let mut waiting = pods;
        while waiting > 0 {
            self.find_nodes_that_fit(&state, snapshot, &mut feasible);
            let Some(node) = scorer.select_host(&state, snapshot, &feasible) else {
                let fit_error = state.fit_error(snapshot, snapshot.nodes());
                snapshot.groups[group].leave_pending(waiting, tie, fit_error);
                return;
            };
            let batch = state.batch_size(snapshot, node, signed(waiting));
            state.bind(snapshot, node, batch);
            waiting -= batch.unsigned_abs();
        }
    }

    /// Each search begins where the last one ended, so that all nodes get their turn.
    fn find_nodes_that_fit(
        &self,
        state: &CycleState,
        snapshot: &mut Snapshot,
        feasible: &mut Vec<usize>,
    ) {
        feasible.clear();
        let start = snapshot.next_start_node;
        for (filtered, node) in (start..self.nodes.len()).chain(0..start).enumerate() {
            let has_enough = feasible.len() == FEASIBLE_NODES_TO_FIND
                || (filtered >= NODES_TO_FILTER && !feasible.is_empty());
            if has_enough {
                snapshot.next_start_node = node;
                return;
            }
            if !snapshot.is_lost[node] && state.filter(snapshot, node).is_ok() {
                feasible.push(node);
            }
        }
    }

    /// The controller ties each pod to its node by affinity, so every other node fails PreFilter.
    fn schedule_daemon_pods(&self, snapshot: &mut Snapshot, group: usize, nodes: &[usize]) {
        let mut state = CycleState::new(self, snapshot, group);
        let other_nodes = snapshot.nodes().count().saturating_sub(1);
        for &node in nodes {
            if state.filter(snapshot, node).is_ok() {
                state.bind(snapshot, node, 1);
                continue;
            }
            let mut fit_error = state.fit_error(snapshot, [node]);
            fit_error.nodes += other_nodes;
            fit_error.add(Reason::Filter(Filter::NodeNames), other_nodes);
            snapshot.groups[group].leave_pending(1, Tie::default(), fit_error);
        }
    }

    /// Pods with a `nodeName` never meet the scheduler.
    fn pin(&self, snapshot: &mut Snapshot, group: usize, node_name: &str, pods: u64) {
        if pods > 0
            && let Some(&node) = self.node_by_name.get(node_name)
            && let Some(reason) = self.kubelet_rejection(snapshot, group, node, pods)
        {
            snapshot.groups[group].rejection = Some(reason);
        }
        self.bind_by_name(snapshot, group, node_name, pods);
    }

    fn bind_by_name(&self, snapshot: &mut Snapshot, group: usize, node_name: &str, pods: u64) {
        match self.node_by_name.get(node_name) {
            Some(&node) => self.add_pods(snapshot, group, node, pods),
            None => snapshot.groups[group].scheduled += pods,
        }
    }
}

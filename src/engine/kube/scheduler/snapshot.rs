//! Which pods are on which nodes.

use std::cell::RefCell;

use foldhash::HashMap;

use super::counts::Counts;
use super::fit_error::{FitError, Reason};
use super::resources::FreeResources;
use super::volume_rules::Tie;

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub groups: Vec<GroupStatus>,
    pub(super) free: FreeResources,
    /// By node: upstream's `NonZeroRequested`, of CPU and memory.
    pub(super) non_zero_requested: Vec<[i64; 2]>,
    /// By node: the pods that hold host ports there, by group.
    pub(super) port_holders: Vec<Counts>,
    /// The topology index's counters, each by node.
    pub(super) counters: Vec<Counts>,
    /// By node.
    pub(super) is_lost: Vec<bool>,
    /// The node that is being drained.
    pub(super) cordoned: Option<usize>,
    /// A cache of how many domains each spread constraint sees.
    pub(super) eligible_domains: RefCell<HashMap<DomainQuery, usize>>,
    pub(super) next_start_node: usize,
}

/// All that decides which domains a spread constraint sees.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DomainQuery {
    /// The first group with the same node affinity and tolerations.
    pub node_constraints: usize,
    pub topology: usize,
    /// Those of all the group's `DoNotSchedule` constraints.
    pub required_topologies: Vec<usize>,
    pub ignores_affinity: bool,
    pub honors_taints: bool,
}

/// What became of one group's pods.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupStatus {
    pub(super) by_node: Counts,
    /// Bound to a node, which may be one that is not in the input.
    pub scheduled: u64,
    pub pending: u64,
    /// The pending pods again, by what their disks tie them to.
    pub ties: Vec<(Tie, u64)>,
    /// About the first pod that stayed pending.
    pub fit_error: Option<FitError>,
    /// Its pods name a node and so skip the scheduler, but the kubelet would refuse some of them.
    pub rejection: Option<Reason>,
}

impl GroupStatus {
    /// Each node that has pods of it, and how many, in no order.
    pub fn nodes(&self) -> impl Iterator<Item = (usize, u64)> {
        self.by_node
            .iter()
            .map(|(node, pods)| (node, pods.unsigned_abs()))
    }

    /// Its pods on the nodes for which `is_meant` holds.
    pub fn pods_on(&self, is_meant: impl Fn(usize) -> bool) -> u64 {
        let nodes = self.nodes().filter(|(node, _)| is_meant(*node));
        nodes.map(|(_, pods)| pods).fold(0, u64::saturating_add)
    }

    /// Its pods on nodes that are not in the input.
    pub fn elsewhere(&self) -> u64 {
        self.scheduled.saturating_sub(self.pods_on(|_| true))
    }

    pub(super) fn leave_pending(&mut self, pods: u64, tie: Tie, fit_error: FitError) {
        match self.ties.last_mut() {
            Some((last, count)) if *last == tie => *count = count.saturating_add(pods),
            _ => self.ties.push((tie, pods)),
        }
        self.pending = self.pending.saturating_add(pods);
        self.fit_error.get_or_insert(fit_error);
    }
}

impl Snapshot {
    pub(super) fn empty(
        free: FreeResources,
        nodes: usize,
        groups: usize,
        counters: usize,
    ) -> Snapshot {
        Snapshot {
            groups: vec![GroupStatus::default(); groups],
            free,
            non_zero_requested: vec![[0; 2]; nodes],
            port_holders: vec![Counts::default(); nodes],
            counters: vec![Counts::default(); counters],
            is_lost: vec![false; nodes],
            cordoned: None,
            eligible_domains: RefCell::default(),
            next_start_node: 0,
        }
    }

    /// Each group with pending pods, and how many.
    pub fn pending(&self) -> Vec<(usize, u64)> {
        let pending = self.groups.iter().map(|status| status.pending);
        pending.enumerate().filter(|(_, pods)| *pods > 0).collect()
    }

    /// The nodes that are not lost.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.is_lost.len()).filter(|node| !self.is_lost[*node])
    }
}

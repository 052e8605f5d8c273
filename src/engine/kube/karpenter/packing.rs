//! Packs pending pods into node claims.

use std::cmp::Reverse;

use super::claim::{Candidate, NodeClaim, Units};
use super::launcher::{Launcher, NotLaunched, candidate};
use super::selection::with_preferences_required;
use crate::engine::kube::scheduler::{CycleState, PodGroup, Scheduler, Snapshot, Tie};

/// The most nodes that podfit lets Karpenter launch.
pub const MAX_CLAIMS: usize = 1000;
/// The most empty claims of one pool and zone that are on trial at once.
const MAX_COPIES: usize = 64;

/// Pending pods of one group that their disks tie to the same place.
#[derive(Clone, Copy)]
pub struct Batch {
    pub group: usize,
    tie: Tie,
    pub pods: u64,
}

pub struct Launch {
    pub(super) claims: Vec<NodeClaim>,
    /// The pods that get no node, and why.
    pub(super) refused: Vec<(Batch, NotLaunched)>,
}

impl Launch {
    pub fn nodes(&self) -> usize {
        self.claims.len()
    }

    /// How many of a group's pending pods get a node.
    pub fn pods_of(&self, group: usize) -> u64 {
        let all = self.claims.iter().flat_map(|claim| &claim.pods);
        all.filter(|(own, _)| *own == group)
            .map(|(_, pods)| pods)
            .sum()
    }
}

#[derive(PartialEq)]
enum Outcome {
    /// The batch is placed, or no claim would take the rest of it.
    Done,
    /// The empty claims are used up or out of date.
    Stale,
}

struct Packing<'a> {
    launcher: &'a Launcher<'a>,
    /// The cluster's own nodes, and the pods on them.
    before: &'a Snapshot,
    lost_zone: Option<&'a str>,
    /// Those with pods, and the empty ones that are on trial.
    claims: Vec<NodeClaim>,
    most_claims: usize,
    /// How many host names have been given out.
    hosts: usize,
    /// By provisioner: what remains of its limits.
    left: Vec<Units>,
}

impl Launcher<'_> {
    /// For the pods that are pending in a snapshot of the cluster's nodes.
    pub fn launch(&self, snapshot: &Snapshot, lost_zone: Option<&str>) -> Launch {
        let pools = self.cluster_nodes.pools.iter();
        let launched = pools.filter(|pool| pool.launched_by.is_some());
        let mut packing = Packing {
            launcher: self,
            before: snapshot,
            lost_zone,
            claims: Vec::new(),
            most_claims: MAX_CLAIMS.saturating_sub(launched.map(|pool| pool.members.len()).sum()),
            hosts: 0,
            left: self.left_of_limits(snapshot),
        };
        let strict: Vec<PodGroup> = self.groups.iter().map(with_preferences_required).collect();
        let refused = packing.pack(&strict, self.batches(snapshot));
        // The second round also finds the pods that these have affinity to.
        let again = refused.into_iter().map(|(batch, _)| batch).collect();
        Launch {
            refused: packing.pack(self.groups, again),
            claims: packing.claims,
        }
    }

    /// By provisioner.
    pub(super) fn left_of_limits(&self, snapshot: &Snapshot) -> Vec<Units> {
        let mut left = Vec::new();
        for provisioner in self.cluster_nodes.provisioners.iter() {
            left.push(Units::of_limits(&provisioner.spec.limits.amounts()));
        }
        for node in snapshot.nodes() {
            if let Some(index) = self.cluster_nodes.provisioner_of(node) {
                let capacity = &self.cluster_nodes.nodes[node].size.capacity;
                left[index] = left[index].minus(Units::of_node(capacity));
            }
        }
        left
    }

    /// By CPU and then by memory, the largest first.
    fn batches(&self, snapshot: &Snapshot) -> Vec<Batch> {
        let mut groups: Vec<usize> = (0..self.groups.len()).collect();
        groups.retain(|&group| {
            snapshot.groups[group].pending > 0 && self.groups[group].daemon.is_none()
        });
        groups.sort_by_cached_key(|&group| {
            let requests = &self.groups[group].requests;
            Reverse((requests.of("cpu"), requests.of("memory")))
        });
        let mut batches = Vec::new();
        for group in groups {
            let ties = snapshot.groups[group].ties.iter();
            batches.extend(ties.map(|&(tie, pods)| Batch { group, tie, pods }));
        }
        batches
    }
}

impl Packing<'_> {
    /// Returns the pods that get no node.
    fn pack(&mut self, groups: &[PodGroup], mut queue: Vec<Batch>) -> Vec<(Batch, NotLaunched)> {
        let mut refused = Vec::new();
        let (mut next, mut copies) = (0, 1);
        while next < queue.len() {
            // The empty claims are there from the start, since spread counts their zones and hosts.
            copies = copies.min(self.most_claims - self.claims.len());
            let reason = self.add_empty_claims(groups, queue[next].group, copies);
            let mut nodes = self.launcher.cluster_nodes.nodes.clone();
            nodes.extend(self.claims.iter().map(|claim| claim.probe.clone()));
            let scheduler = Scheduler::new(&nodes, groups);
            let mut snapshot = self.snapshot(&scheduler);

            if self.place(&scheduler, &mut snapshot, &mut queue[next], copies) == Outcome::Stale {
                // A scheduler takes long to make, so the next one serves for more claims.
                copies = MAX_COPIES.min(2 * copies);
            } else {
                if queue[next].pods > 0 {
                    refused.push((queue[next], reason));
                }
                next += 1;
                next += self.fill_without_spread(&scheduler, &mut snapshot, &mut queue[next..]);
                copies = 1;
            }
            self.claims.retain(|claim| !claim.pods.is_empty());
        }
        refused
    }

    /// Adds so many `copies` for each pool and zone, in the order in which they are to be used: by
    /// the pool's weight, and the zone with the fewest nodes first. Returns what is to blame, should
    /// none of them take the pod.
    fn add_empty_claims(
        &mut self,
        groups: &[PodGroup],
        group: usize,
        copies: usize,
    ) -> NotLaunched {
        if copies == 0 {
            return NotLaunched::TooMany;
        }
        let pod = candidate(group, &groups[group]);
        let opened = self.claims.len();
        let mut reason = NotLaunched::Unmatched;
        for (index, &left) in self.left.iter().enumerate() {
            let claims = self
                .launcher
                .empty_claims(index, &groups[group], &pod, left);
            reason = reason.max(*claims.as_ref().err().unwrap_or(&NotLaunched::Constraints));
            let claims = claims.unwrap_or_default();
            let mut order: Vec<usize> = (0..claims.len()).collect();
            order.retain(|&claim| claims[claim].probe.zone() != self.lost_zone);
            order.sort_by_cached_key(|&claim| {
                let (zone, others) = (claims[claim].probe.zone(), &self.claims[..opened]);
                others
                    .iter()
                    .filter(|other| other.probe.zone() == zone)
                    .count()
            });
            for &claim in order.iter().cycle().take(copies * order.len()) {
                self.hosts += 1;
                self.claims.push(claims[claim].on_host(self.hosts));
            }
        }
        reason
    }

    /// Fills the claims that have pods, and opens up to `copies` of the empty ones.
    fn place(
        &mut self,
        scheduler: &Scheduler,
        snapshot: &mut Snapshot,
        batch: &mut Batch,
        copies: usize,
    ) -> Outcome {
        let pod = candidate(batch.group, &scheduler.groups[batch.group]);
        let mut state = CycleState::tied(scheduler, snapshot, batch.group, batch.tie);
        let mut with_room = self.opened();
        let mut opened = 0;
        loop {
            self.fill(&mut state, snapshot, &pod, &mut with_room, &mut batch.pods);
            let is_usable = |&claim: &usize| {
                self.claims[claim].pods.is_empty()
                    && state.filter(snapshot, self.node_of(claim)).is_ok()
            };
            let (1.., Some(claim)) = (batch.pods, (0..self.claims.len()).find(is_usable)) else {
                return Outcome::Done;
            };
            // Other claims may have used up the limits since this one was made.
            if !self.add(claim, &pod) {
                return Outcome::Stale;
            }
            state.bind(snapshot, self.node_of(claim), 1);
            batch.pods -= 1;
            with_room.push(claim);
            opened += 1;
            if opened == copies {
                return Outcome::Stale;
            }
        }
    }

    /// Pods that do not spread need no empty claims of their own, unless the others are full.
    /// Returns how many batches at the head of the queue were placed whole.
    fn fill_without_spread(
        &mut self,
        scheduler: &Scheduler,
        snapshot: &mut Snapshot,
        queue: &mut [Batch],
    ) -> usize {
        for (index, batch) in queue.iter_mut().enumerate() {
            let group = &scheduler.groups[batch.group];
            if group.scheduling.spread.is_empty() {
                let pod = candidate(batch.group, group);
                let mut state = CycleState::tied(scheduler, snapshot, batch.group, batch.tie);
                self.fill(
                    &mut state,
                    snapshot,
                    &pod,
                    &mut self.opened(),
                    &mut batch.pods,
                );
            }
            if batch.pods > 0 {
                return index;
            }
        }
        queue.len()
    }

    /// Deals pods out to the claims in turn, while any takes one. Those that are full leave the list.
    fn fill(
        &mut self,
        state: &mut CycleState,
        snapshot: &mut Snapshot,
        pod: &Candidate,
        with_room: &mut Vec<usize>,
        waiting: &mut u64,
    ) {
        loop {
            let before = *waiting;
            with_room.retain(|&claim| {
                let node = self.node_of(claim);
                if *waiting == 0 || state.filter(snapshot, node).is_err() {
                    return true;
                }
                let has_room = self.add(claim, pod);
                if has_room {
                    state.bind(snapshot, node, 1);
                    *waiting -= 1;
                }
                has_room
            });
            if *waiting == 0 || *waiting == before {
                return;
            }
        }
    }

    /// The claims that have pods.
    fn opened(&self) -> Vec<usize> {
        let all = 0..self.claims.len();
        all.filter(|&claim| !self.claims[claim].pods.is_empty())
            .collect()
    }

    fn node_of(&self, claim: usize) -> usize {
        self.launcher.cluster_nodes.nodes.len() + claim
    }

    fn snapshot(&self, scheduler: &Scheduler) -> Snapshot {
        let mut snapshot = scheduler.resume(self.before);
        for (index, claim) in self.claims.iter().enumerate() {
            for &(group, pods) in &claim.pods {
                scheduler.add_pods(&mut snapshot, group, self.node_of(index), pods);
            }
        }
        snapshot
    }

    fn add(&mut self, claim: usize, pod: &Candidate) -> bool {
        let claim = &mut self.claims[claim];
        let index = claim.provisioner;
        let provisioner = &self.launcher.cluster_nodes.provisioners[index];
        claim.add(
            pod,
            provisioner,
            self.launcher.shapes(index),
            &mut self.left[index],
        )
    }
}

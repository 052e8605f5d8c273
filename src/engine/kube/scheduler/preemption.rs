//! The DefaultPreemption plugin: which pods of lower priority make way for one that fits nowhere.
//!
//! Where upstream goes by start time, pods are taken to have started in input order.

use std::cmp::Reverse;

use super::counts::Counts;
use super::cycle::CycleState;
use super::fit_error::Filter;
use super::framework::{Scheduler, signed};
use super::node_filters::daemon_runs_on;
use super::snapshot::Snapshot;
use super::volume_rules::Tie;

/// Upstream's `minCandidateNodesAbsolute`. In a larger cluster it looks for a tenth of the nodes.
const MIN_CANDIDATES: usize = 100;

/// What preemption needs to know beyond the pods' places.
pub struct Standing<'a> {
    /// By group. Pods whose priority is not known are left alone.
    pub priorities: &'a [Option<i64>],
    /// By node: the groups that may have pods there, the most important first.
    pub tenants: &'a [Vec<usize>],
    /// By group: the disruption budgets that it is under.
    pub budgets: &'a [Vec<usize>],
    /// By budget: its `disruptionsAllowed`.
    pub allowed: &'a [u64],
}

/// One pod that fits nowhere.
#[derive(Clone, Copy)]
pub struct PendingPod {
    pub group: usize,
    pub tie: Tie,
}

/// A node, and the pods to evict from it.
pub struct Candidate {
    pub node: usize,
    /// Groups and their numbers of pods. A group may come twice.
    pub victims: Vec<(usize, u64)>,
    /// How many of them a disruption budget would not have let go.
    pub violations: u64,
}

/// Pods of one group that may be evicted.
struct PotentialVictims {
    group: usize,
    pods: u64,
    is_violating: bool,
}

impl Scheduler<'_> {
    /// Tries the pod again, with no preemption. Returns whether it gets a node.
    pub fn retry(&self, snapshot: &mut Snapshot, pod: PendingPod) -> bool {
        let before = snapshot.groups[pod.group].scheduled;
        match self.groups[pod.group].daemon {
            Some(_) => {
                let state = CycleState::new(self, snapshot, pod.group);
                let has_room = |&node: &usize| {
                    self.wants_node(snapshot, pod, node) && state.filter(snapshot, node).is_ok()
                };
                let found = snapshot.nodes().find(has_room);
                if let Some(node) = found {
                    self.add_pods(snapshot, pod.group, node, 1);
                }
            }
            None => self.schedule(snapshot, pod.group, 1, pod.tie),
        }
        snapshot.groups[pod.group].scheduled > before
    }

    /// Upstream's `findCandidates` and `pickOneNodeForPreemption`. The
    /// snapshot is left as it was.
    pub fn find_victims(
        &self,
        snapshot: &mut Snapshot,
        pod: PendingPod,
        standing: &Standing,
    ) -> Option<Candidate> {
        let nodes = self.nodes_where_preemption_might_help(snapshot, pod);
        let enough = MIN_CANDIDATES.max(nodes.len() / 10);
        let mut candidates = Vec::new();
        let mut has_harmless = false;
        for node in nodes {
            let Some(candidate) = self.select_victims_on_node(snapshot, pod, node, standing) else {
                continue;
            };
            has_harmless |= candidate.violations == 0;
            candidates.push(candidate);
            if has_harmless && candidates.len() >= enough {
                break;
            }
        }
        candidates
            .into_iter()
            .min_by_key(|candidate| candidate.cost(standing.priorities))
    }

    /// Those that refuse the pod for something that other pods hold.
    fn nodes_where_preemption_might_help(
        &self,
        snapshot: &Snapshot,
        pod: PendingPod,
    ) -> Vec<usize> {
        let state = CycleState::tied(self, snapshot, pod.group, pod.tie);
        let might_help = |&node: &usize| {
            self.wants_node(snapshot, pod, node)
                && matches!(
                    state.filter(snapshot, node),
                    Err(Filter::NodePorts
                        | Filter::NodeResourcesFit
                        | Filter::PodTopologySpread
                        | Filter::PodAntiAffinity
                        | Filter::ExistingPodsAntiAffinity)
                )
        };
        snapshot.nodes().filter(might_help).collect()
    }

    /// A DaemonSet's pod is for one of its nodes that has none yet.
    fn wants_node(&self, snapshot: &Snapshot, pod: PendingPod, node: usize) -> bool {
        self.groups[pod.group].daemon.is_none_or(|template| {
            snapshot.groups[pod.group].by_node.get(node) == 0
                && daemon_runs_on(&self.nodes[node], template)
        })
    }

    /// Takes away every pod of lower priority, and then reprieves as many as still leave room.
    fn select_victims_on_node(
        &self,
        snapshot: &mut Snapshot,
        pod: PendingPod,
        node: usize,
        standing: &Standing,
    ) -> Option<Candidate> {
        let potential = potential_victims(snapshot, pod.group, node, standing);
        if potential.is_empty() {
            return None;
        }
        for it in &potential {
            self.remove_pods(snapshot, it.group, node, it.pods);
        }
        let can_fit = self.fits_on(snapshot, pod, node);
        let mut candidate = Candidate {
            node,
            victims: Vec::new(),
            violations: 0,
        };
        for it in &potential {
            let mut evicted = it.pods;
            if can_fit {
                evicted -= self.reprieve(snapshot, pod, node, it);
            }
            if evicted > 0 {
                candidate.victims.push((it.group, evicted));
            }
            if it.is_violating {
                candidate.violations += evicted;
            }
        }
        for &(victim, pods) in &candidate.victims {
            self.add_pods(snapshot, victim, node, pods);
        }
        can_fit.then_some(candidate)
    }

    /// Puts back as many of `victims` as leave room for `pod`, and returns how many.
    fn reprieve(
        &self,
        snapshot: &mut Snapshot,
        pod: PendingPod,
        node: usize,
        victims: &PotentialVictims,
    ) -> u64 {
        let mut reprieved = 0;
        // Upstream tries them one by one. Halving the step comes to the same, however many they are.
        let mut step = victims.pods;
        while step > 0 {
            self.add_pods(snapshot, victims.group, node, step);
            if self.fits_on(snapshot, pod, node) {
                reprieved += step;
                step = step.min(victims.pods - reprieved);
            } else {
                self.remove_pods(snapshot, victims.group, node, step);
                step /= 2;
            }
        }
        reprieved
    }

    fn fits_on(&self, snapshot: &Snapshot, pod: PendingPod, node: usize) -> bool {
        // Most tries fail on resources, which need no state.
        snapshot.free.fits(node, &self.requests[pod.group])
            && CycleState::tied(self, snapshot, pod.group, pod.tie)
                .filter(snapshot, node)
                .is_ok()
    }
}

/// The node's pods of lower priority, in the order in which they are reprieved: first those that a
/// budget would not let go, as upstream's `filterPodsWithPDBViolation` tells them.
fn potential_victims(
    snapshot: &Snapshot,
    preemptor: usize,
    node: usize,
    standing: &Standing,
) -> Vec<PotentialVictims> {
    let (mut violating, mut harmless) = (Vec::new(), Vec::new());
    let mut spent = Counts::default();
    for &group in &standing.tenants[node] {
        let priority = standing.priorities[group];
        if priority.is_none() || priority >= standing.priorities[preemptor] {
            continue;
        }
        let pods = snapshot.groups[group].by_node.get(node).unsigned_abs();
        let mut within_budget = pods;
        for &budget in &standing.budgets[group] {
            let left = standing.allowed[budget].saturating_sub(spent.get(budget).unsigned_abs());
            within_budget = within_budget.min(left);
            spent.add(budget, signed(pods));
        }
        let part = |pods, is_violating| PotentialVictims {
            group,
            pods,
            is_violating,
        };
        violating.push(part(pods - within_budget, true));
        harmless.push(part(within_budget, false));
    }
    violating.append(&mut harmless);
    violating.retain(|victims| victims.pods > 0);
    violating
}

impl Candidate {
    /// The least wins: fewest violations, lowest top priority, lowest sum of priorities, fewest
    /// victims, and then the latest start of the most important victim.
    fn cost(&self, priorities: &[Option<i64>]) -> (u64, i64, i128, u64, Reverse<usize>) {
        let mut most_important = (i64::MIN, Reverse(0));
        let (mut sum, mut count) = (0, 0);
        for &(group, pods) in &self.victims {
            let priority = priorities[group].unwrap_or_default();
            most_important = most_important.max((priority, Reverse(group)));
            // Upstream makes each term positive, so that one more victim never lowers the sum.
            sum += (i128::from(priority) - i128::from(i32::MIN)) * i128::from(pods);
            count += pods;
        }
        let (top_priority, start) = most_important;
        (self.violations, top_priority, sum, count, start)
    }
}

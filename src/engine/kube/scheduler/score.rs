//! The choice among feasible nodes: the default scoring plugins and weights, less ImageLocality.

use super::cycle::CycleState;
use super::node_filters::matches_term;
use super::normalize::{MAX_NODE_SCORE, default_normalize, scaled};
use super::resources::{CPU, MEMORY};
use super::snapshot::Snapshot;
use crate::engine::model::{Effect, Taint};

/// Adds a normalized score for each node to a list, or leaves it empty if it has nothing to say.
type Plugin = fn(&CycleState, &Snapshot, &[usize], &mut Vec<i64>);

/// With their weights.
const PLUGINS: [(Plugin, i64); 6] = [
    (taint_toleration, 3),
    (node_affinity, 2),
    (least_allocated, 1),
    (pod_topology_spread, 2),
    (inter_pod_affinity, 2),
    (balanced_allocation, 1),
];

/// Lists that are reused from pod to pod.
#[derive(Default)]
pub struct Scorer {
    totals: Vec<i64>,
    scores: Vec<i64>,
}

impl Scorer {
    /// Upstream's `prioritizeNodes` and `selectHost`. Of equal nodes it takes the first, where the
    /// scheduler takes one at random.
    pub fn select_host(
        &mut self,
        state: &CycleState,
        snapshot: &Snapshot,
        feasible: &[usize],
    ) -> Option<usize> {
        if feasible.len() <= 1 {
            return feasible.first().copied();
        }
        self.totals.clear();
        self.totals.resize(feasible.len(), 0);
        for (plugin, weight) in PLUGINS {
            self.scores.clear();
            plugin(state, snapshot, feasible, &mut self.scores);
            for (total, score) in self.totals.iter_mut().zip(&self.scores) {
                *total += weight * score;
            }
        }
        let highest = self.totals.iter().max()?;
        let first = self.totals.iter().position(|total| total == highest)?;
        Some(feasible[first])
    }
}

fn taint_toleration(state: &CycleState, _: &Snapshot, nodes: &[usize], scores: &mut Vec<i64>) {
    let scheduler = state.scheduler;
    if !scheduler.has_prefer_no_schedule {
        return;
    }
    let pod = &scheduler.groups[state.group].scheduling;
    let is_intolerable =
        |taint: &&Taint| taint.effect == Effect::PreferNoSchedule && !pod.tolerates(taint);
    for &node in nodes {
        scores.push(
            scheduler.nodes[node]
                .taints
                .iter()
                .filter(is_intolerable)
                .count() as i64,
        );
    }
    default_normalize(scores);
    for score in scores {
        *score = MAX_NODE_SCORE - *score;
    }
}

fn node_affinity(state: &CycleState, _: &Snapshot, nodes: &[usize], scores: &mut Vec<i64>) {
    let scheduler = state.scheduler;
    let terms = &scheduler.groups[state.group]
        .scheduling
        .preferred_node_terms;
    if terms.is_empty() {
        return;
    }
    for &node in nodes {
        let matched = terms
            .iter()
            .filter(|(_, term)| matches_term(term, &scheduler.nodes[node]));
        scores.push(matched.map(|(weight, _)| weight).sum());
    }
    default_normalize(scores);
}

/// The share of CPU and of memory that would stay free, averaged.
fn least_allocated(
    state: &CycleState,
    snapshot: &Snapshot,
    nodes: &[usize],
    scores: &mut Vec<i64>,
) {
    let scheduler = state.scheduler;
    let pod = scheduler.requests[state.group].non_zero;
    for &node in nodes {
        let mut node_score = 0;
        let mut weight_sum = 0;
        for resource in [CPU, MEMORY] {
            let allocatable = scheduler.allocatable.on(node, resource);
            if allocatable == 0 {
                continue;
            }
            let requested =
                snapshot.non_zero_requested[node][resource].saturating_add(pod[resource]);
            node_score += scaled((allocatable - requested).max(0), allocatable);
            weight_sum += 1;
        }
        scores.push(node_score / weight_sum.max(1));
    }
}

/// The closer the requested shares of CPU and of memory would be, the higher.
fn balanced_allocation(
    state: &CycleState,
    snapshot: &Snapshot,
    nodes: &[usize],
    scores: &mut Vec<i64>,
) {
    let scheduler = state.scheduler;
    let pod = scheduler.requests[state.group].actual;
    let is_best_effort = pod == [0, 0];
    if is_best_effort {
        return;
    }
    for &node in nodes {
        let fraction = |resource: usize| {
            let allocatable = scheduler.allocatable.on(node, resource);
            let left = snapshot
                .free
                .on(node, resource)
                .saturating_sub(pod[resource])
                .max(0);
            if allocatable == 0 {
                return None;
            }
            Some((allocatable - left) as f64 / allocatable as f64)
        };
        let deviation = match (fraction(CPU), fraction(MEMORY)) {
            (Some(cpu), Some(memory)) => (cpu - memory).abs() / 2.0,
            _ => 0.0,
        };
        scores.push(((1.0 - deviation) * MAX_NODE_SCORE as f64) as i64);
    }
}

fn pod_topology_spread(state: &CycleState, _: &Snapshot, nodes: &[usize], scores: &mut Vec<i64>) {
    state.spread.score(nodes, scores);
}

fn inter_pod_affinity(state: &CycleState, _: &Snapshot, nodes: &[usize], scores: &mut Vec<i64>) {
    state.affinity.score(nodes, scores);
}

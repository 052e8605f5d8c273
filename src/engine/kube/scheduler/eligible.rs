//! Where one more pod could go, and what keeps it off the other nodes.

use std::rc::Rc;

use foldhash::HashMap;

use super::cycle::CycleState;
use super::fit_error::Reason;
use super::framework::Scheduler;
use super::node_filters::daemon_runs_on;
use super::snapshot::Snapshot;
use super::topology::RuleKind;

const MAX_LISTED: usize = 100;

/// The nodes that one pod could go to on the empty cluster.
#[derive(Debug, Default)]
pub struct Eligible {
    pub count: usize,
    /// The first hundred.
    pub nodes: Vec<usize>,
    /// The pools of them all.
    pub pools: Vec<usize>,
}

/// Everything about a pod that an empty node could refuse it for.
#[derive(Default, PartialEq, Eq, Hash)]
struct Signature {
    node_constraints: usize,
    /// Columns and amounts of the requests that are too large for some node.
    large_requests: Vec<(usize, i64)>,
    spread_topologies: Vec<usize>,
    /// With whether the pod matches its own terms.
    affinity_topologies: Vec<(usize, bool)>,
}

impl Scheduler<'_> {
    /// By group. Groups that the empty nodes cannot tell apart share one answer.
    pub fn eligibility(&self) -> Vec<Rc<Eligible>> {
        let smallest = self.empty.free.smallest();
        let mut known: HashMap<Signature, Rc<Eligible>> = HashMap::default();
        let mut all = Vec::with_capacity(self.groups.len());
        for (index, group) in self.groups.iter().enumerate() {
            let compute = || Rc::new(self.eligible(index));
            let has_volume_rules = group.volumes.is_some_and(|it| !it.common.0.is_empty());
            if group.daemon.is_some() || group.node_name().is_some() || has_volume_rules {
                all.push(compute());
            } else {
                let signature = self.signature(index, &smallest);
                all.push(known.entry(signature).or_insert_with(compute).clone());
            }
        }
        all
    }

    /// For each set of nodes, its reasons to refuse one more pod, each with a node that gives it.
    /// A set in which some node would take the pod has none.
    pub fn reasons_by_set(
        &self,
        snapshot: &Snapshot,
        group: usize,
        sets: &[&[usize]],
    ) -> Vec<Vec<(Reason, usize)>> {
        let first_pending = snapshot.groups[group].ties.first();
        let tie = first_pending.map(|(tie, _)| *tie).unwrap_or_default();
        let state = CycleState::tied(self, snapshot, group, tie);
        let reasons = |nodes: &[usize]| {
            let mut reasons: Vec<(Reason, usize)> = Vec::new();
            for &node in nodes {
                if state.filter(snapshot, node).is_ok() {
                    return Vec::new();
                }
                for (reason, _) in state.fit_error(snapshot, [node]).reasons {
                    if !reasons.iter().any(|(known, _)| *known == reason) {
                        reasons.push((reason, node));
                    }
                }
            }
            reasons
        };
        sets.iter().copied().map(reasons).collect()
    }

    fn eligible(&self, group: usize) -> Eligible {
        let nodes = self.eligible_nodes(group);
        let mut pools: Vec<usize> = nodes.iter().map(|node| self.nodes[*node].pool).collect();
        pools.sort_unstable();
        pools.dedup();
        pools.shrink_to_fit();
        Eligible {
            count: nodes.len(),
            nodes: nodes.iter().copied().take(MAX_LISTED).collect(),
            pools,
        }
    }

    fn eligible_nodes(&self, index: usize) -> Vec<usize> {
        let group = &self.groups[index];
        if let Some(name) = group.node_name() {
            return match self.node_by_name.get(name) {
                Some(&node)
                    if self
                        .kubelet_rejection(&self.empty, index, node, 1)
                        .is_none() =>
                {
                    vec![node]
                }
                _ => Vec::new(),
            };
        }
        let state = CycleState::new(self, &self.empty, index);
        let is_eligible = |node: &usize| {
            group
                .daemon
                .is_none_or(|template| daemon_runs_on(&self.nodes[*node], template))
                && state.filter(&self.empty, *node).is_ok()
        };
        self.empty.nodes().filter(is_eligible).collect()
    }

    fn signature(&self, group: usize, smallest: &[i64]) -> Signature {
        let mut signature = Signature {
            node_constraints: self.node_constraints[group],
            ..Signature::default()
        };
        for request in &self.requests[group].all {
            if request.amount > smallest[request.column] {
                signature
                    .large_requests
                    .push((request.column, request.amount));
            }
        }
        for rule in &self.topology.groups[group].rules {
            match rule.kind {
                RuleKind::DoNotSchedule(_) => signature.spread_topologies.push(rule.topology),
                RuleKind::Affinity => {
                    let matches_itself = self.topology.self_match(group, rule.counter) > 0;
                    signature
                        .affinity_topologies
                        .push((rule.topology, matches_itself));
                }
                _ => {}
            }
        }
        signature
    }
}

//! Disruption budgets, drains and preemption.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::disruption::{Blocker, BudgetState, Drain, Preemption};
use crate::engine::rules::preemption_message;
use crate::text::Phrase;

/// A PodDisruptionBudget, with the status that its controller would give it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BudgetReport {
    pub name: String,
    pub namespace: String,
    /// Such as `minAvailable: 2`.
    pub bound: Option<String>,
    /// The ids of those whose pods it selects.
    pub workloads: Vec<String>,
    pub current_healthy: u64,
    /// None if the controller cannot work it out.
    pub desired_healthy: Option<u64>,
    pub disruptions_allowed: u64,
}

/// How the drain of one node ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DrainReport {
    pub completes: bool,
    /// Budgets, as `namespace/name`.
    pub blocked_by: Vec<String>,
    /// Evicted pods whose replacements find no node.
    pub pending: u64,
    /// Evicted pods that nothing replaces.
    pub deleted: u64,
    pub message: Phrase,
}

/// What a workload's Pending pods would evict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PreemptionReport {
    /// Those of them that would then get a node.
    pub placed: u64,
    pub victims: Vec<VictimsReport>,
    pub message: Phrase,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VictimsReport {
    /// Its id.
    pub workload: String,
    pub node: Arc<str>,
    pub pods: u64,
}

pub fn budgets(facts: &Facts) -> Vec<BudgetReport> {
    let report = |budget: &BudgetState| {
        let id = |&member: &usize| facts.cluster.workloads[member].id.clone();
        let counts = budget.health.expected_and_desired(budget.spec.bound);
        BudgetReport {
            name: budget.name().to_owned(),
            namespace: budget.namespace.clone(),
            bound: budget.spec.bound.map(|bound| bound.to_string()),
            workloads: budget.members.iter().map(id).collect(),
            current_healthy: budget.health.healthy,
            desired_healthy: counts.map(|(_, desired)| desired),
            disruptions_allowed: budget.allowed_without(0),
        }
    };
    facts.disruptions.budgets.all.iter().map(report).collect()
}

/// One sentence on all nodes. None unless a budget covers some pod.
pub(super) fn drain_summary(facts: &Facts) -> Option<Phrase> {
    let (language, drains) = (facts.settings.language, &facts.disruptions.drains);
    let (mut tried, mut blocked, mut lossy) = (0, 0, 0);
    for drain in drains.iter().flatten() {
        tried += 1;
        blocked += u64::from(!drain.blockers.is_empty());
        lossy += u64::from(!drain.pending.is_empty());
    }
    let nodes = drains.len() as u64;
    let mut sentences = vec![match (blocked, lossy) {
        _ if nodes == 0 => return None,
        (1.., _) => language.drains_blocked(blocked, nodes),
        (0, 1..) => language.drains_lossy(lossy, nodes),
        (0, 0) => language.drains_fine(tried),
    }];
    if tried < nodes {
        sentences.push(language.drains_untried(nodes - tried));
    }
    Some(language.sentences(sentences))
}

impl DrainReport {
    pub(super) fn of(facts: &Facts, node: usize) -> Option<DrainReport> {
        let drain = facts.disruptions.drains.get(node)?.as_ref()?;
        let budgets = &facts.disruptions.budgets;
        let mut blocked_by = Vec::new();
        for blocker in &drain.blockers {
            let blamed = match blocker {
                Blocker::Closed(budget) | Blocker::UsedUp(budget) => std::slice::from_ref(budget),
                Blocker::Overlap(workload) => budgets.of(*workload),
            };
            for budget in blamed.iter().map(|&budget| &budgets.all[budget]) {
                let id = format!("{}/{}", budget.namespace, budget.name());
                if !blocked_by.contains(&id) {
                    blocked_by.push(id);
                }
            }
        }
        Some(DrainReport {
            completes: drain.blockers.is_empty(),
            blocked_by,
            pending: total(&drain.pending),
            deleted: total(&drain.deleted),
            message: drain_message(facts, drain),
        })
    }
}

fn drain_message(facts: &Facts, drain: &Drain) -> Phrase {
    let (language, budgets) = (facts.settings.language, &facts.disruptions.budgets.all);
    let name = |workload: usize| facts.cluster.workloads[workload].label();
    let names = |pods: &[(usize, u64)]| language.names(pods.iter().map(|&(it, _)| name(it)));
    let reason = |blocker: &Blocker| match *blocker {
        Blocker::Closed(budget) => language.drain_closed(budgets[budget].name()),
        Blocker::UsedUp(budget) => language.drain_used_up(budgets[budget].name()),
        Blocker::Overlap(workload) => language.drain_overlap(name(workload)),
    };
    let mut sentences = vec![match drain.blockers.as_slice() {
        [] => language.drain_completes(),
        blockers => language.drain_hangs(&language.list(blockers.iter().map(reason).collect())),
    }];
    if !drain.pending.is_empty() {
        sentences.push(language.drain_pending(total(&drain.pending), &names(&drain.pending)));
    }
    if !drain.deleted.is_empty() {
        sentences.push(language.drain_deleted(total(&drain.deleted), &names(&drain.deleted)));
    }
    language.sentences(sentences)
}

fn total(pods: &[(usize, u64)]) -> u64 {
    pods.iter().map(|(_, pods)| pods).sum()
}

impl PreemptionReport {
    pub(super) fn new(facts: &Facts, preemption: &Preemption) -> PreemptionReport {
        let cluster = &facts.cluster;
        let mut victims = Vec::new();
        for it in &preemption.victims {
            victims.push(VictimsReport {
                workload: cluster.workloads[it.workload].id.clone(),
                node: cluster.cluster_nodes.nodes[it.node].name.clone(),
                pods: it.pods,
            });
        }
        PreemptionReport {
            placed: preemption.placed,
            victims,
            message: preemption_message(facts, preemption),
        }
    }
}

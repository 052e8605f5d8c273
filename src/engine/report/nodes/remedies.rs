//! The changes that would let pending pods schedule, in words.

use serde::{Deserialize, Serialize};

use crate::engine::advise::nodes::{Constraint, Demand, Remedy};
use crate::engine::facts::Facts;
use crate::engine::kube::karpenter::NotLaunched;
use crate::engine::kube::placement::Placement;
use crate::engine::rules::fix::Fix;
use crate::engine::rules::remedy_fix;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemedyReport {
    pub message: Phrase,
    /// If it is a change to the workload's own text.
    pub fix: Option<Fix>,
}

pub(super) fn list(
    facts: &Facts,
    placement: &Placement,
    index: usize,
) -> Option<Vec<RemedyReport>> {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    if placement.snapshot.groups.get(index)?.pending == 0 {
        return None;
    }
    let requests = &cluster.workloads[index].pod.effective.requests;
    let pool_name = |pool: usize| cluster.cluster_nodes.pools[pool].name.as_str();
    let describe = |remedy| match remedy {
        Remedy::Uncordon => language.nodes_remedy_uncordon(),
        Remedy::Tolerate {
            pool,
            taints,
            pending,
        } => {
            let taints: Vec<String> = taints.iter().map(ToString::to_string).collect();
            let taints = language.codes(taints.iter().map(String::as_str));
            let remedy = language.nodes_remedy_tolerate(&taints, &pool);
            match pending {
                0 => remedy,
                _ => language.sentences([remedy, language.nodes_remedy_partly(pending)]),
            }
        }
        Remedy::Request { resource, amount } => {
            let now = requests.of(&resource);
            language.nodes_remedy_request(&resource, (&resource, now), (&resource, amount))
        }
        Remedy::AddNodes { pool, nodes } => {
            language.nodes_remedy_add(nodes as u64, pool_name(pool))
        }
        Remedy::Drop(Constraint::Selection) => language.nodes_remedy_selection(),
        Remedy::Drop(Constraint::HostPorts) => language.nodes_remedy_ports(),
        Remedy::Drop(Constraint::Spread) => language.nodes_remedy_spread(),
        Remedy::Drop(Constraint::Affinity) => language.nodes_remedy_affinity(),
        Remedy::Drop(Constraint::AntiAffinity) => language.nodes_remedy_anti_affinity(),
    };
    let remedies = Demand::of(cluster).remedies(&cluster.cluster_nodes, &placement.snapshot, index);
    let report = |remedy| RemedyReport {
        fix: remedy_fix(facts, index, &remedy),
        message: describe(remedy),
    };
    let mut reports = Vec::new();
    if let Some(NotLaunched::Limit(pool)) = cluster.not_launched(index) {
        reports.push(RemedyReport {
            message: language
                .karpenter_remedy_limit(&cluster.cluster_nodes.provisioners[pool].name),
            fix: None,
        });
    }
    reports.extend(remedies.into_iter().map(report));
    Some(reports)
}

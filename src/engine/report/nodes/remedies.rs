//! The changes that would let pending pods schedule, in words.

use crate::engine::advise::nodes::{Constraint, Demand, Remedy};
use crate::engine::facts::Facts;
use crate::engine::kube::placement::Placement;
use crate::text::Phrase;

pub(super) fn list(facts: &Facts, placement: &Placement, index: usize) -> Option<Vec<Phrase>> {
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    placement
        .layout
        .outcomes
        .get(index)
        .filter(|outcome| outcome.pending > 0)?;
    let pool_name = |pool: usize| cluster.fleet.pools[pool].name.as_str();
    let words = |remedy| match remedy {
        Remedy::Uncordon => say.nodes_remedy_uncordon(),
        Remedy::Tolerate { pool, taints } => {
            let taints: Vec<String> = taints.iter().map(ToString::to_string).collect();
            say.nodes_remedy_tolerate(
                &say.codes(taints.iter().map(String::as_str)),
                pool_name(pool),
            )
        }
        Remedy::Request { resource, amount } => {
            let now = cluster.workloads[index]
                .pod
                .effective
                .requests
                .of(&resource);
            say.nodes_remedy_request(&resource, (&resource, now), (&resource, amount))
        }
        Remedy::AddNodes { pool, nodes } => say.nodes_remedy_add(nodes as u64, pool_name(pool)),
        Remedy::Drop(Constraint::Selection) => say.nodes_remedy_selection(),
        Remedy::Drop(Constraint::HostPorts) => say.nodes_remedy_ports(),
        Remedy::Drop(Constraint::Spread) => say.nodes_remedy_spread(),
        Remedy::Drop(Constraint::Affinity) => say.nodes_remedy_affinity(),
        Remedy::Drop(Constraint::AntiAffinity) => say.nodes_remedy_anti_affinity(),
    };
    Some(
        Demand::of(cluster)
            .remedies(&cluster.fleet, &placement.layout, index)
            .into_iter()
            .map(words)
            .collect(),
    )
}

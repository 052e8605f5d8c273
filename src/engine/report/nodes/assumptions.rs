//! What placement takes for granted about a cloud.

use crate::engine::facts::Facts;
use crate::engine::kube::nodes::NodePool;
use crate::engine::report::assumed::{Assumed, Assumption, assume};
use crate::text::Language;

pub fn assumptions(facts: &Facts) -> Vec<Assumption> {
    let pools = facts.cluster.cluster_nodes.pools.iter();
    let agents = pools.filter_map(|pool| about_agents(facts.settings.language, pool));
    agents.chain(about_disks(facts)).collect()
}

fn about_agents(language: Language, pool: &NodePool) -> Option<Assumption> {
    let agents = &pool.template.agents;
    if agents.is_empty() {
        return None;
    }
    let taken = pool.template.agent_requests();
    let (cpu, memory) = (taken.of("cpu"), taken.of("memory"));
    let names = language.codes(agents.iter().map(|agent| agent.name.as_str()));
    let mut message = if pool.description.is_none() {
        language.agents_of_new_nodes(&pool.name, &names)
    } else if memory.is_zero() {
        language.agents_assumed_cpu(&pool.name, &names, cpu)
    } else {
        language.agents_assumed(&pool.name, &names, cpu, memory)
    };
    if pool.description.is_some() && pool.launched_by.is_none() {
        message = language.sentences([message, language.agents_can_be_changed()]);
    }
    let value = format!("cpu={cpu},memory={memory},pods={}", agents.len());
    Some(assume(Assumed::Agents, Some(&pool.name), value, message))
}

/// It is said only where it can matter, which takes a second zone.
fn about_disks(facts: &Facts) -> Option<Assumption> {
    let language = facts.settings.language;
    let mut names = Vec::new();
    for workload in facts.counted() {
        if workload.volumes.as_ref().is_some_and(|it| it.is_assumed) {
            names.push(workload.label());
        }
    }
    if names.is_empty() || !facts.cluster.cluster_nodes.has_several_zones() {
        return None;
    }
    let names = language.names(names);
    let (value, message) = if facts.settings.regional_disks {
        ("regional", language.disks_assumed_regional(&names))
    } else {
        ("zonal", language.disks_assumed_zonal(&names))
    };
    Some(assume(Assumed::Disks, None, value, message))
}

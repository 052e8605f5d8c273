//! What a workload's Pending pods would evict, in words.

use crate::engine::facts::Facts;
use crate::engine::kube::disruption::Preemption;
use crate::text::Phrase;

pub fn preemption_message(facts: &Facts, preemption: &Preemption) -> Phrase {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let Some(priority) = preemption.priority else {
        let class = &cluster.workloads[preemption.workload].pod.priority_class;
        return language.preemption_unknown_class(class.as_deref().unwrap_or_default());
    };
    if preemption.is_ruled_out {
        return language.preemption_never();
    }
    let mut victims = Vec::new();
    for it in &preemption.victims {
        let node = &cluster.cluster_nodes.nodes[it.node].name;
        let name = cluster.workloads[it.workload].label();
        victims.push(language.preemption_victims(it.pods, name, node));
    }
    let mut sentences = Vec::new();
    if !victims.is_empty() {
        let (priority, victims) = (priority.to_string(), language.list(victims));
        sentences.push(language.preemption_evicts(&priority, preemption.placed, &victims));
    } else if preemption.placed > 0 {
        sentences.push(language.preemption_follows(preemption.placed));
    } else if preemption.untried == 0 {
        sentences.push(language.preemption_no_use());
    }
    if preemption.violations > 0 {
        sentences.push(language.preemption_violations(preemption.violations));
    }
    if preemption.untried > 0 {
        sentences.push(language.preemption_untried(preemption.untried));
    }
    if preemption.spares_unknown {
        sentences.push(language.preemption_spares_unknown());
    }
    language.sentences(sentences)
}

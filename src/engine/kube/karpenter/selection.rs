//! What a pod asks of a node that has no labels yet.

use crate::engine::kube::scheduler::PodGroup;
use crate::engine::model::{Labels, NodeTerm, Operator, Requirement, Scheduling};

/// The ways in which a node could suit the pod: its selector with each term of its affinity.
pub fn alternatives(pod: &Scheduling) -> Vec<Vec<Requirement>> {
    let selector = pod.node_selector.0.iter();
    let selector = selector.map(|(key, value)| Requirement::new(key, Operator::In, value));
    let Some(terms) = &pod.node_terms else {
        return vec![selector.collect()];
    };
    // No new node has a name that a term could list.
    let is_possible = |term: &&NodeTerm| {
        !term.labels.0.is_empty() && term.names.iter().all(|name| name.holds_for(Some("")))
    };
    let with_selector = |term: &NodeTerm| selector.clone().chain(term.labels.0.clone()).collect();
    terms
        .iter()
        .filter(is_possible)
        .map(with_selector)
        .collect()
}

/// Whether a node with the labels of both kinds meets all of one alternative.
pub fn meets(wanted: &[Requirement], of_claim: &Labels, of_type: &Labels) -> bool {
    let value = |key| of_claim.get(key).or_else(|| of_type.get(key));
    wanted.iter().all(|it| it.holds_for(value(&it.key)))
}

/// Karpenter first tries a pod as if all that it prefers were required.
pub fn with_preferences_required<'a>(group: &PodGroup<'a>) -> PodGroup<'a> {
    let mut strict = group.clone();
    let pod = &group.scheduling;
    let has_preferences = !pod.preferred_node_terms.is_empty()
        || pod.pod_terms.iter().any(|term| term.weight.is_some())
        || pod.spread.iter().any(|spread| !spread.required);
    if !has_preferences {
        return strict;
    }
    let pod = strict.scheduling.to_mut();
    pod.pod_terms.iter_mut().for_each(|term| term.weight = None);
    pod.spread
        .iter_mut()
        .for_each(|spread| spread.required = true);
    let preferred = pod.preferred_node_terms.iter().rev();
    if let Some((_, heaviest)) = preferred.max_by_key(|(weight, _)| *weight) {
        for term in pod
            .node_terms
            .get_or_insert_with(|| vec![NodeTerm::default()])
        {
            term.labels.0.extend_from_slice(&heaviest.labels.0);
        }
    }
    strict
}

//! What a pod's node selector and required affinity name.

use crate::engine::model::{Operator, Requirement, Scheduling};

/// The values that a pod's node selector and required affinity list for some keys.
pub fn selected_values(scheduling: &Scheduling, is_key: fn(&str) -> bool) -> Vec<&str> {
    let mut values = Vec::new();
    for (key, value) in &scheduling.node_selector.0 {
        if is_key(key) {
            values.push(value.as_str());
        }
    }
    for requirement in requirements(scheduling) {
        if requirement.operator == Operator::In && is_key(&requirement.key) {
            values.extend(requirement.values.iter().map(String::as_str));
        }
    }
    values
}

/// The node labels that a pod's node selector and required affinity look at.
pub fn tested_keys(scheduling: &Scheduling) -> impl Iterator<Item = &String> {
    let by_selector = scheduling.node_selector.0.iter().map(|(key, _)| key);
    by_selector.chain(requirements(scheduling).map(|it| &it.key))
}

/// Those of all its required terms.
fn requirements(scheduling: &Scheduling) -> impl Iterator<Item = &Requirement> {
    let terms = scheduling.node_terms.iter().flatten();
    terms.flat_map(|term| &term.labels.0)
}

//! The suggested policy as a manifest.

use crate::engine::advise::policy::Suggestion;
use crate::engine::kube::Namespace;
use crate::engine::kube::quota::QuotaState;
use crate::engine::quantity::{Amounts, Dimension};
use crate::engine::read::syntax::yaml_string;

pub fn policy_yaml(namespace: &Namespace, suggestion: &Suggestion) -> String {
    let mut yaml = String::new();
    if suggestion.hard.is_empty() {
        return yaml;
    }
    // The LimitRange comes first, since it must be there before any pod.
    if !suggestion.defaults.requests.is_empty() {
        let ranges = namespace.limit_ranges.iter();
        let name = free_name(
            "defaults",
            ranges
                .map(|limits| limits.object.meta.name.as_str())
                .collect(),
        );
        yaml += &header("LimitRange", &name, namespace);
        yaml += "  limits:\n  - type: Container\n";
        yaml += &mapping("    ", "defaultRequest", &suggestion.defaults.requests);
        yaml += &mapping("    ", "default", &suggestion.defaults.limits);
        yaml += "---\n";
    }
    let name = match suggestion.replaces {
        Some(index) => namespace.quotas[index].name().to_owned(),
        None => free_name(
            "budget",
            namespace.quotas.iter().map(QuotaState::name).collect(),
        ),
    };
    yaml += &header("ResourceQuota", &name, namespace);
    yaml += &mapping("  ", "hard", &suggestion.hard);
    yaml
}

fn header(kind: &str, name: &str, namespace: &Namespace) -> String {
    let (name, namespace) = (yaml_string(name), yaml_string(&namespace.name));
    format!(
        "apiVersion: v1\nkind: {kind}\nmetadata:\n  name: {name}\n  namespace: {namespace}\nspec:\n"
    )
}

/// `stem`, with a number after it if need be, so that applying the object replaces no other.
fn free_name(stem: &str, taken: Vec<&str>) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while taken.contains(&name.as_str()) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

/// A block of amounts under `name`; nothing if there are none.
pub fn mapping(indent: &str, name: &str, amounts: &Amounts) -> String {
    if amounts.is_empty() {
        return String::new();
    }
    let mut yaml = format!("{indent}{name}:\n");
    for (key, amount) in amounts.iter() {
        let text = amount.for_manifest(Dimension::of(key));
        yaml += &format!("{indent}  {}: {}\n", yaml_string(key), yaml_string(&text));
    }
    yaml
}

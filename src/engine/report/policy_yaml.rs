//! The suggested policy as a manifest.
//!
//! A YAML library would be the largest part of the page for two fixed shapes, and leaves `no` and `on` unquoted,
//! which kubectl reads as booleans. A test reads this output with one.

use crate::engine::advise::policy::Suggestion;
use crate::engine::kube::Namespace;
use crate::engine::quantity::{Amounts, Dimension, Key, Quantity};
use crate::engine::read::syntax::yaml_string;

pub fn policy_yaml(namespace: &Namespace, suggestion: &Suggestion) -> String {
    if suggestion.filed.is_empty() {
        return String::new();
    }
    let head = |kind: &str, name: &str| {
        format!(
            "apiVersion: v1\nkind: {kind}\nmetadata:\n  name: {}\n  namespace: {}\nspec:\n",
            yaml_string(name),
            yaml_string(&namespace.name)
        )
    };
    let mut yaml = String::new();
    // It comes first, since it must be there before any pod.
    if !suggestion.defaults.requests.is_empty() {
        let is_taken = |name: &String| {
            namespace
                .limit_ranges
                .iter()
                .any(|limits| limits.object.meta.name == *name)
        };
        let mut names = std::iter::once("defaults".to_owned())
            .chain((2..).map(|number| format!("defaults-{number}")));
        yaml += &head(
            "LimitRange",
            &names.find(|name| !is_taken(name)).unwrap_or_default(),
        );
        yaml += "  limits:\n  - type: Container\n";
        yaml += &mapping("    ", "defaultRequest", &suggestion.defaults.requests);
        yaml += &mapping("    ", "default", &suggestion.defaults.limits);
        yaml += "---\n";
    }
    // Under the same name it replaces the quota that is there.
    let existing = namespace
        .quotas
        .iter()
        .find(|quota_state| quota_state.spec.scopes.is_empty() && !quota_state.name().is_empty());
    yaml + &head(
        "ResourceQuota",
        existing.map_or("budget", |quota_state| quota_state.name()),
    ) + &mapping("  ", "hard", &suggestion.filed)
}

pub fn mapping(indent: &str, name: &str, amounts: &Amounts) -> String {
    let entry = |(key, amount): (&Key, Quantity)| {
        let text = amount.for_manifest(Dimension::of(key));
        let quote = if text.ends_with(|c: char| c.is_ascii_digit()) {
            "\""
        } else {
            ""
        };
        format!("{indent}  {}: {quote}{text}{quote}\n", yaml_string(key))
    };
    if amounts.is_empty() {
        String::new()
    } else {
        format!(
            "{indent}{name}:\n{}",
            amounts.iter().map(entry).collect::<String>()
        )
    }
}

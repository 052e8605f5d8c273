//! Workloads with no namespace, beside a policy or workloads that name one.

use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "namespace-unset",
    severity: Severity::Warning,
    check,
    title: Language::namespace_unset_title,
    explanation: Language::namespace_unset_why,
    example: concat!(
        "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: budget, namespace: shop}\nspec:\n  hard: {pods: 2}\n",
        api_deployment!(3),
    ),
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (language, home) = (facts.settings.language, facts.settings.home_namespace());
    let unset: Vec<_> = facts
        .counted()
        .filter(|workload| workload.object.meta.namespace.is_none())
        .collect();
    let has_policy =
        |namespace: &&Namespace| !namespace.quotas.is_empty() || !namespace.limit_ranges.is_empty();
    let mut others = facts
        .cluster
        .namespaces
        .iter()
        .filter(|namespace| namespace.name != home);
    let other = others
        .clone()
        .find(has_policy)
        .or(others.find(|namespace| !namespace.workloads.is_empty()));
    if let (Some(first), Some(other), None) = (unset.first(), other, &facts.settings.namespace) {
        let names = language.names(unset.iter().map(|workload| workload.name()));
        findings.add(
            first.object.meta.span,
            Some(first),
            language.namespace_unset(unset.len() as u64, &names, home, &other.name),
        );
    }
}

//! Workloads with no namespace, beside a policy or workloads that name one.

use crate::engine::facts::Facts;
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
    if facts.settings.namespace.is_some() {
        return;
    }
    let (language, home) = (facts.settings.language, facts.settings.home_namespace());
    let unset: Vec<_> = facts
        .counted()
        .filter(|workload| workload.object.meta.namespace.is_none())
        .collect();
    let others = || {
        facts
            .cluster
            .namespaces
            .iter()
            .filter(|other| other.name != home)
    };
    let with_policy = others().find(|other| other.has_policy());
    let with_workloads = others().find(|other| !other.workloads.is_empty());
    if let Some(first) = unset.first()
        && let Some(other) = with_policy.or(with_workloads)
    {
        let names = language.names(unset.iter().map(|workload| workload.label()));
        let message = language.namespace_unset(unset.len() as u64, &names, home, &other.name);
        findings.add(first.object.meta.span, Some(first), message);
    }
}

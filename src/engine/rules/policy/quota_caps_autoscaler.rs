//! An autoscaler whose maximum a quota has no room for.

use std::cell::LazyCell;

use super::raise::{raise_quotas, span_of_key};
use crate::engine::advise::{capacity, sizes};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::quantity::Key;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "quota-caps-autoscaler",
    severity: Severity::Warning,
    check,
    title: Language::quota_caps_autoscaler_title,
    explanation: Language::quota_caps_autoscaler_why,
    example: concat!(
        quota_of!("pods: 6"),
        api_deployment!(2),
        "---\napiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: api}\nspec:\n",
        "  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}\n  maxReplicas: 10\n",
    ),
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (cluster, language) = (&facts.cluster, facts.settings.language);
    for namespace in cluster
        .namespaces
        .iter()
        .filter(|namespace| namespace.upgrade.is_some())
    {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let mut each_has_room = true;
        for workload in cluster.workloads_in(namespace) {
            each_has_room &= workload.refusal.is_none();
            let Some((most, quota, key)) = cap(facts, workload) else {
                continue;
            };
            let span = workload
                .scaling()
                .and_then(|autoscaler| autoscaler.max)
                .map(|max| max.span)
                .unwrap_or_default();
            let message = language.autoscaler_capped(
                workload.name(),
                workload.replicas.max,
                namespace.quotas[quota].name(),
                most,
                &key,
            );
            findings
                .add(span, Some(workload), message)
                .fixes(fix.clone());
            each_has_room = false;
        }
        let together = namespace
            .quotas
            .iter()
            .filter(|_| each_has_room)
            .find_map(|quota_state| {
                let asked = sizes::asked(cluster, namespace, quota_state, |workload| {
                    workload.replicas.max
                });
                let (key, amount) = asked.iter().find(|(key, amount)| {
                    *amount > quota_state.hard.of(key)
                        && *amount > quota_state.used.of(key)
                        && quota_state.fixed.of(key) <= quota_state.hard.of(key)
                })?;
                Some((
                    span_of_key(quota_state, key),
                    language.autoscalers_capped(
                        quota_state.name(),
                        key,
                        (key, amount - quota_state.hard.of(key)),
                    ),
                ))
            });
        if let Some((span, message)) = together.filter(|_| {
            cluster
                .workloads_in(namespace)
                .any(|workload| workload.replicas.max > workload.replicas.steady)
        }) {
            findings.add(span, None, message).fixes(fix.clone());
        }
    }
}

/// The most replicas that fit, and the quota and key that say so, if that is below the autoscaler's maximum.
pub fn cap(facts: &Facts, workload: &WorkloadState) -> Option<(u64, usize, Key)> {
    let (room, quota, key) =
        capacity::room(&facts.cluster, workload).filter(|_| workload.refusal.is_none())?;
    let most = room.saturating_add(workload.admitted);
    (most < workload.replicas.max).then_some((most, quota, key))
}

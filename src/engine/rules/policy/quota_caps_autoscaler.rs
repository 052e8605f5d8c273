//! An autoscaler whose maximum a quota has no room for.

use std::cell::LazyCell;

use super::quota_fix::{raise_quotas, span_of_key};
use crate::engine::advise::{capacity, sizes};
use crate::engine::facts::Facts;
use crate::engine::kube::{Namespace, WorkloadState};
use crate::engine::model::Span;
use crate::engine::quantity::Key;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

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
    for namespace in &cluster.namespaces {
        if namespace.upgrade.is_none() {
            continue;
        }
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let mut each_has_room = true;
        let mut any_scales = false;
        for workload in cluster.workloads_in(namespace) {
            let max_replicas = workload.replicas.max;
            each_has_room &= workload.refusal.is_none();
            any_scales |= max_replicas > workload.replicas.steady;
            let Some((fitting, quota, key)) = replica_cap(facts, workload) else {
                continue;
            };
            each_has_room = false;
            let written_max = workload.scaling().and_then(|autoscaler| autoscaler.max);
            let span = written_max.map_or(Span::NOWHERE, |max| max.span);
            let quota = namespace.quotas[quota].name();
            let message =
                language.autoscaler_capped(workload.label(), max_replicas, quota, fitting, &key);
            findings
                .add(span, Some(workload), message)
                .fixes(fix.clone());
        }
        if each_has_room
            && any_scales
            && let Some((span, message)) = capped_together(facts, namespace)
        {
            findings.add(span, None, message).fixes(fix.clone());
        }
    }
}

/// The first key that is too low for all workloads to be at max replicas at once.
fn capped_together(facts: &Facts, namespace: &Namespace) -> Option<(Span, Phrase)> {
    for quota in &namespace.quotas {
        let at_max = sizes::asked(&facts.cluster, namespace, quota, |workload| {
            workload.replicas.max
        });
        for (key, amount) in at_max.iter() {
            let hard = quota.hard.of(key);
            let is_due_to_scaling = amount > quota.used.of(key) && quota.fixed.of(key) <= hard;
            if amount > hard && is_due_to_scaling {
                let language = facts.settings.language;
                let message = language.autoscalers_capped(quota.name(), key, (key, amount - hard));
                return Some((span_of_key(quota, key), message));
            }
        }
    }
    None
}

/// The most replicas that fit, with the quota and key that say so, if that is below max replicas.
pub fn replica_cap(facts: &Facts, workload: &WorkloadState) -> Option<(u64, usize, Key)> {
    if workload.refusal.is_some() {
        return None;
    }
    let (room, quota, key) = capacity::room(&facts.cluster, workload)?;
    let fitting = room.saturating_add(workload.admitted);
    if fitting >= workload.replicas.max {
        return None;
    }
    Some((fitting, quota, key))
}

//! A quota that lets a rollout through only by refused creates and back-off.

use std::cell::LazyCell;

use super::quota_caps_autoscaler::cap;
use super::raise::{raise_quotas, span_of_key};
use crate::engine::facts::Facts;
use crate::engine::kube::rollout::{Rollout, Verdict};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "quota-slows-rollout",
    severity: Severity::Warning,
    check,
    title: Language::quota_slows_rollout_title,
    explanation: Language::quota_slows_rollout_why,
    example: concat!(quota_of!("pods: 13"), api_deployment!(10)),
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for namespace in facts
        .cluster
        .namespaces
        .iter()
        .filter(|namespace| namespace.upgrade.is_some())
    {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let mut all_fit_alone = true;
        for workload in facts.cluster.workloads_in(namespace) {
            let Some(Rollout {
                from_steady,
                from_max,
            }) = &workload.rollout
            else {
                continue;
            };
            all_fit_alone &= from_steady.verdict == Verdict::Fits;
            let is_worse_at_max =
                from_max.verdict > from_steady.verdict && cap(facts, workload).is_none();
            let outcome = if from_steady.verdict == Verdict::Slow || !is_worse_at_max {
                from_steady
            } else {
                from_max
            };
            let Some(short) = outcome
                .shortfall
                .as_ref()
                .filter(|_| workload.refusal.is_none())
            else {
                continue;
            };
            let (quota, key, gap) = (
                namespace.quotas[short.quota].name(),
                &*short.key,
                (&*short.key, short.amount),
            );
            let stuck_at_max = (is_worse_at_max && from_max.verdict == Verdict::Stuck)
                .then(|| language.rollout_stuck_at_max(workload.replicas.max));
            let message = match from_steady.verdict {
                Verdict::Stuck => continue,
                Verdict::Slow => language.rollout_slow(
                    workload.name(),
                    workload.plan.draining(),
                    quota,
                    key,
                    gap,
                ),
                Verdict::Fits => language.rollout_worse_at_max(
                    workload.name(),
                    workload.replicas.max,
                    quota,
                    key,
                    gap,
                ),
            };
            findings
                .add(
                    workload.span_of_count(),
                    Some(workload),
                    language.sentences([message].into_iter().chain(stuck_at_max)),
                )
                .fixes(fix.clone());
        }
        if let Some(short) = namespace
            .upgrade_shortfall
            .as_ref()
            .filter(|_| all_fit_alone && namespace.upgrade == Some(Verdict::Slow))
        {
            let quota_state = &namespace.quotas[short.quota];
            findings
                .add(
                    span_of_key(quota_state, &short.key),
                    None,
                    language.upgrade_slow(
                        quota_state.name(),
                        &short.key,
                        (&short.key, short.amount),
                    ),
                )
                .fixes(fix.clone());
        }
    }
}

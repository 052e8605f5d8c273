//! A quota with room for the replicas, and none for a rollout to begin.

use std::cell::LazyCell;

use super::quota_fix::{raise_quotas, span_of_key};
use crate::engine::facts::Facts;
use crate::engine::kube::rollout::Verdict;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "quota-blocks-rollout",
    severity: Severity::Error,
    check,
    title: Language::quota_blocks_rollout_title,
    explanation: Language::quota_blocks_rollout_why,
    example: concat!(quota_of!("requests.memory: 768Mi"), api_deployment!(3)),
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for namespace in &facts.cluster.namespaces {
        if namespace.upgrade != Some(Verdict::Stuck) {
            continue;
        }
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let mut any_is_stuck_alone = false;
        for workload in facts.cluster.workloads_in(namespace) {
            let outcome = match &workload.rollout {
                Some(rollout) if rollout.from_steady.verdict == Verdict::Stuck => {
                    &rollout.from_steady
                }
                _ => continue,
            };
            any_is_stuck_alone = true;
            // A workload that does not start has its own finding.
            let (Some(short), None) = (&outcome.shortfall, &workload.refusal) else {
                continue;
            };
            let (quota, key) = (namespace.quotas[short.quota].name(), &*short.key);
            let message = if workload.spec.intermediate == Some(key) {
                language.rollout_stuck_on_replica_set(workload.label(), quota, key)
            } else {
                language.rollout_stuck(workload.label(), quota, key, (key, short.amount))
            };
            findings
                .add(workload.span_of_count(), Some(workload), message)
                .fixes(fix.clone());
        }
        if !any_is_stuck_alone && let Some(short) = &namespace.upgrade_shortfall {
            let (quota, key) = (&namespace.quotas[short.quota], &*short.key);
            let message = language.upgrade_stuck(quota.name(), key, (key, short.amount));
            findings
                .add(span_of_key(quota, key), None, message)
                .fixes(fix.clone());
        }
    }
}

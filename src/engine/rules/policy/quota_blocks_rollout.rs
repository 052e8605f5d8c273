//! A quota with room for the replicas, and none for a rollout to begin.

use std::cell::LazyCell;

use super::raise::{raise_quotas, span_of_key};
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
    for namespace in facts
        .cluster
        .namespaces
        .iter()
        .filter(|namespace| namespace.upgrade == Some(Verdict::Stuck))
    {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let stuck = facts
            .cluster
            .workloads_in(namespace)
            .filter_map(|workload| {
                Some((
                    workload,
                    &workload
                        .rollout
                        .as_ref()
                        .filter(|rollout| rollout.from_steady.verdict == Verdict::Stuck)?
                        .from_steady,
                ))
            });
        for (workload, outcome) in stuck
            .clone()
            .filter(|(workload, _)| workload.refusal.is_none())
        {
            let Some(short) = &outcome.shortfall else {
                continue;
            };
            let (quota, gap) = (
                namespace.quotas[short.quota].name(),
                (&*short.key, short.amount),
            );
            let message = match workload.spec.intermediate == Some(&short.key) {
                true => language.rollout_stuck_on_replica_set(workload.name(), quota, &short.key),
                false => language.rollout_stuck(workload.name(), quota, &short.key, gap),
            };
            findings
                .add(workload.span_of_count(), Some(workload), message)
                .fixes(fix.clone());
        }
        if let Some(short) = namespace
            .upgrade_shortfall
            .as_ref()
            .filter(|_| stuck.count() == 0)
        {
            let quota_state = &namespace.quotas[short.quota];
            findings
                .add(
                    span_of_key(quota_state, &short.key),
                    None,
                    language.upgrade_stuck(
                        quota_state.name(),
                        &short.key,
                        (&short.key, short.amount),
                    ),
                )
                .fixes(fix.clone());
        }
    }
}

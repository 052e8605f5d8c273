//! A quota that lets a rollout through only by refused creates and back-off.

use std::cell::LazyCell;

use super::quota_caps_autoscaler::replica_cap;
use super::quota_fix::{raise_quotas, span_of_key};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::rollout::{Rollout, Verdict};
use crate::engine::model::Update;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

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
    for namespace in &facts.cluster.namespaces {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let mut all_fit_alone = true;
        for workload in facts.cluster.workloads_in(namespace) {
            let Some(rollout) = &workload.rollout else {
                continue;
            };
            all_fit_alone &= rollout.from_steady.verdict == Verdict::Fits;
            if let Some(message) = describe(facts, workload, rollout) {
                findings
                    .add(workload.span_of_count(), Some(workload), message)
                    .fixes(fix.clone());
            }
        }
        if all_fit_alone
            && namespace.upgrade == Some(Verdict::Slow)
            && let Some(short) = &namespace.upgrade_shortfall
        {
            let (quota, key) = (&namespace.quotas[short.quota], &*short.key);
            let message = language.upgrade_slow(quota.name(), key, (key, short.amount));
            findings
                .add(span_of_key(quota, key), None, message)
                .fixes(fix.clone());
        }
    }
}

/// None if the rollout fits, or if another rule has something worse to say.
fn describe(facts: &Facts, workload: &WorkloadState, rollout: &Rollout) -> Option<Phrase> {
    let language = facts.settings.language;
    let Rollout {
        from_steady,
        from_max,
    } = rollout;
    if workload.refusal.is_some() {
        return None;
    }
    let is_worse_at_max =
        from_max.verdict > from_steady.verdict && replica_cap(facts, workload).is_none();
    let short = match from_steady.verdict {
        Verdict::Slow => from_steady.shortfall.as_ref()?,
        Verdict::Fits if is_worse_at_max => from_max.shortfall.as_ref()?,
        Verdict::Fits | Verdict::Stuck => return None,
    };
    let quota = facts.cluster.namespaces[workload.namespace].quotas[short.quota].name();
    let (name, key) = (workload.label(), &*short.key);
    let gap = (key, short.amount);
    if matches!(workload.spec.update, Update::Unknown) {
        return Some(language.guessed_rollout_short(name, quota, key, gap));
    }

    let mut sentences = vec![if from_steady.verdict == Verdict::Slow {
        language.rollout_slow(name, workload.plan.draining(), quota, key, gap)
    } else {
        language.rollout_worse_at_max(name, workload.replicas.max, quota, key, gap)
    }];
    if is_worse_at_max && from_max.verdict == Verdict::Stuck {
        sentences.push(language.rollout_stuck_at_max(workload.replicas.max));
    }
    Some(language.sentences(sentences))
}

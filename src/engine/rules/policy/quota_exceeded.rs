//! Pods, claims or other objects that a quota has no room for.

use std::cell::LazyCell;

use super::raise::raise_quotas;
use crate::engine::advise::sizes;
use crate::engine::facts::Facts;
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "quota-exceeded",
    severity: Severity::Error,
    check,
    title: Language::quota_exceeded_title,
    explanation: Language::quota_exceeded_why,
    example: concat!(quota_of!("requests.memory: 700Mi"), api_deployment!(3)),
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (cluster, language) = (&facts.cluster, facts.settings.language);
    for namespace in cluster
        .namespaces
        .iter()
        .filter(|namespace| !namespace.quotas.is_empty())
    {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let asked = LazyCell::new(|| {
            let at_rest = namespace.quotas.iter().map(|quota_state| {
                sizes::asked(cluster, namespace, quota_state, |workload| {
                    workload.replicas.steady
                })
            });
            at_rest.collect::<Vec<_>>()
        });
        // Which quota objects, to what kind of object, by how much, and in which words.
        let excess = |errors: &mut dyn Iterator<Item = &AdmissionError>| {
            let errors: Vec<&AdmissionError> = errors
                .filter(|error| matches!(error.reason, RefusalReason::Exceeded { .. }))
                .collect();
            let RefusalReason::Exceeded {
                quota,
                keys,
                refused,
            } = &errors.first()?.reason
            else {
                return None;
            };
            let quota_state = &namespace.quotas[*quota];
            let gaps = keys.iter().map(|key| {
                language.cause_short(key, (key, asked[*quota].of(key) - quota_state.hard.of(key)))
            });
            let sentences: Vec<String> =
                errors.iter().map(|error| error.sentence.clone()).collect();
            Some((
                quota_state.name(),
                refused.clone(),
                language.list(gaps.collect()),
                sentences,
            ))
        };
        for workload in cluster.workloads_in(namespace) {
            let Some((quota, kind, gaps, sentences)) = excess(&mut workload.errors()) else {
                continue;
            };
            let (admitted, steady) = (workload.admitted, workload.replicas.steady);
            let message = match kind.as_str() {
                "Pod" => language.quota_refuses_pods(quota, steady - admitted, steady, &gaps),
                _ => language.quota_refuses_part(quota, &kind, workload.name(), &gaps),
            };
            findings
                .add(workload.span_of_count(), Some(workload), message)
                .reasons(sentences)
                .fixes(fix.clone());
        }
        for (object, refusal) in namespace.refused.iter().map(|&at| &cluster.refused[at]) {
            if let Some((quota, kind, gaps, sentences)) = excess(&mut refusal.errors.iter()) {
                let message = language.quota_refuses_object(quota, &kind, &object.meta.name, &gaps);
                findings
                    .add(object.meta.span, None, message)
                    .reasons(sentences)
                    .fixes(fix.clone());
            }
        }
    }
}

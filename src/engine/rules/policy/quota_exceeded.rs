//! Pods, claims or other objects that a quota has no room for.

use std::cell::LazyCell;

use super::raise::raise_quotas;
use crate::engine::advise::sizes;
use crate::engine::facts::Facts;
use crate::engine::kube::refusal::{Ground, Objection};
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
    for namespace in cluster.namespaces.iter().filter(|namespace| !namespace.quotas.is_empty()) {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let asked = LazyCell::new(|| {
            let at_rest = namespace
                .quotas
                .iter()
                .map(|ledger| sizes::asked(cluster, namespace, ledger, |workload| workload.replicas.steady));
            at_rest.collect::<Vec<_>>()
        });
        // Which quota objects, to what kind of object, by how much, and in which words.
        let excess = |objections: &mut dyn Iterator<Item = &Objection>| {
            let objections: Vec<&Objection> =
                objections.filter(|objection| matches!(objection.ground, Ground::Exceeded { .. })).collect();
            let Ground::Exceeded { quota, keys, refused } = &objections.first()?.ground else { return None };
            let ledger = &namespace.quotas[*quota];
            let gaps =
                keys.iter().map(|key| language.cause_short(key, (key, asked[*quota].of(key) - ledger.hard.of(key))));
            let sentences: Vec<String> = objections.iter().map(|objection| objection.sentence.clone()).collect();
            Some((ledger.name(), refused.clone(), language.list(gaps.collect()), sentences))
        };
        for workload in cluster.workloads_in(namespace) {
            let Some((quota, kind, gaps, sentences)) = excess(&mut workload.objections()) else { continue };
            let (admitted, steady) = (workload.admitted, workload.replicas.steady);
            let message = match kind.as_str() {
                "Pod" => language.quota_refuses_pods(quota, steady - admitted, steady, &gaps),
                _ => language.quota_refuses_part(quota, &kind, workload.name(), &gaps),
            };
            findings.add(workload.span_of_count(), Some(workload), message).reasons(sentences).fixes(fix.clone());
        }
        for (object, refusal) in namespace.refused.iter().map(|&at| &cluster.refused[at]) {
            if let Some((quota, kind, gaps, sentences)) = excess(&mut refusal.objections.iter()) {
                let message = language.quota_refuses_object(quota, &kind, &object.meta.name, &gaps);
                findings.add(object.meta.span, None, message).reasons(sentences).fixes(fix.clone());
            }
        }
    }
}

//! Pods, claims or other objects that a quota has no room for.

use std::cell::LazyCell;

use super::quota_fix::raise_quotas;
use crate::engine::advise::sizes;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::quantity::{Amounts, Key};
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
    for namespace in &cluster.namespaces {
        let fix = LazyCell::new(|| raise_quotas(facts, namespace));
        let demands = LazyCell::new(|| steady_demands(facts, namespace));
        let gaps = |excess: &Excess| {
            let (demand, hard) = (&demands[excess.quota], &namespace.quotas[excess.quota].hard);
            let gap = |key: &Key| language.cause_short(key, (key, demand.of(key) - hard.of(key)));
            language.list(excess.keys.iter().map(gap).collect())
        };

        for workload in cluster.workloads_in(namespace) {
            let Some(excess) = Excess::among(workload.errors()) else {
                continue;
            };
            let quota = namespace.quotas[excess.quota].name();
            let steady = workload.replicas.steady;
            let message = match excess.kind {
                "Pod" => language.quota_refuses_pods(
                    quota,
                    steady - workload.admitted,
                    steady,
                    &gaps(&excess),
                ),
                kind => language.quota_refuses_part(quota, kind, workload.label(), &gaps(&excess)),
            };
            findings
                .add(workload.span_of_count(), Some(workload), message)
                .reasons(excess.sentences)
                .fixes(fix.clone());
        }
        for &index in &namespace.refused {
            let (object, refusal) = &cluster.refused[index];
            let Some(excess) = Excess::among(refusal.errors.iter()) else {
                continue;
            };
            let quota = namespace.quotas[excess.quota].name();
            let message = language.quota_refuses_object(
                quota,
                excess.kind,
                &object.meta.name,
                &gaps(&excess),
            );
            findings
                .add(object.meta.span, None, message)
                .reasons(excess.sentences)
                .fixes(fix.clone());
        }
    }
}

/// What each of the namespace's quotas is asked for in the steady state.
fn steady_demands(facts: &Facts, namespace: &Namespace) -> Vec<Amounts> {
    let demand = |quota| {
        sizes::asked(&facts.cluster, namespace, quota, |workload| {
            workload.replicas.steady
        })
    };
    namespace.quotas.iter().map(demand).collect()
}

/// The first quota that is exceeded, with the server's sentences for all that are.
struct Excess<'a> {
    quota: usize,
    keys: &'a [Key],
    /// The kind of object that found no room.
    kind: &'a str,
    sentences: Vec<String>,
}

impl<'a> Excess<'a> {
    fn among(errors: impl Iterator<Item = &'a AdmissionError>) -> Option<Excess<'a>> {
        let mut excess = None;
        for error in errors {
            if let RefusalReason::Exceeded {
                quota,
                keys,
                refused,
            } = &error.reason
            {
                let first = excess.get_or_insert(Excess {
                    quota: *quota,
                    keys,
                    kind: refused,
                    sentences: Vec::new(),
                });
                first.sentences.push(error.sentence.clone());
            }
        }
        excess
    }
}

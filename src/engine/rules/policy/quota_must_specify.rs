//! Containers that lack an amount which a quota names.

use super::raise::raise_all_but;
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::kube::{WorkloadState, charge};
use crate::engine::model::{Block, Side};
use crate::engine::quantity::{Dimension, Key, Quantity};
use crate::engine::rules::fix::{Editor, Fix, change_resources};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "quota-must-specify",
    severity: Severity::Error,
    check,
    title: Language::quota_must_specify_title,
    explanation: Language::quota_must_specify_why,
    example: concat!(
        quota_of!("requests.cpu: 2\n    limits.cpu: 4"),
        api_deployment!(3)
    ),
};

/// One fix that removes keys costs as much as sizing the namespace, so only its first few findings get one.
const MAX_RELAXING_FIXES: usize = 20;

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for (count, (workload, demands)) in facts
        .counted()
        .map(|workload| (workload, demands(workload)))
        .filter(|(_, demands)| !demands.is_empty())
        .enumerate()
    {
        let containers = &workload.pod.containers;
        let lacking: Vec<usize> = (0..containers.len())
            .filter(|at| {
                demands
                    .iter()
                    .any(|(_, key)| lacks(workload, *at, key).is_some())
            })
            .collect();
        let mut keys: Vec<&str> = demands.iter().map(|(_, key)| &***key).collect();
        keys.sort();
        keys.dedup();
        let quota = facts.cluster.namespaces[workload.namespace].quotas[demands[0].0].name();
        let names = language.names(lacking.iter().map(|at| containers[*at].name.as_str()));
        let keys_named = language.codes(keys.iter().copied());

        let add = change_resources(
            facts,
            workload,
            &additions(facts, workload, &demands),
            language.fix_add_amounts(&keys_named),
        );
        let relax = (count < MAX_RELAXING_FIXES)
            .then(|| {
                relax(
                    facts,
                    workload,
                    &demands,
                    language.fix_remove_keys(&keys_named),
                )
            })
            .flatten();
        // A CPU limit throttles, so it is better not to demand one.
        let fixes = if keys == ["limits.cpu"] {
            [relax, add]
        } else {
            [add, relax]
        };
        let span = lacking
            .first()
            .map(|at| workload.span_of(*at))
            .unwrap_or_default();
        let finding = findings.add(
            span,
            Some(workload),
            language.quota_must_specify(quota, &keys_named, lacking.len() as u64, &names),
        );
        finding
            .reasons(
                workload
                    .refusal
                    .iter()
                    .flat_map(|refusal| refusal.sentences()),
            )
            .fixes(fixes.into_iter().flatten());
    }
}

/// Each quota and key that is not specified.
fn demands(workload: &WorkloadState) -> Vec<(usize, &Key)> {
    let missing = workload.errors().filter_map(|error| match &error.reason {
        RefusalReason::MustSpecify { quota, missing } => {
            Some(missing.iter().map(|(key, _)| (*quota, key)))
        }
        _ => None,
    });
    missing.flatten().collect()
}

fn lacks<'a>(workload: &WorkloadState, container: usize, key: &'a str) -> Option<(Side, &'a str)> {
    charge::resource_of(key).filter(|(side, resource)| {
        !workload.pod.containers[container]
            .resources
            .side(*side)
            .has(resource)
    })
}

/// A new limit comes with a request, which would otherwise become as large.
fn additions(facts: &Facts, workload: &WorkloadState, demands: &[(usize, &Key)]) -> Vec<Change> {
    let sizing = &facts.settings.sizing;
    let mut changes = Vec::new();
    for (at, container) in workload.pod.containers.iter().enumerate() {
        for (resource, request, limit) in [
            ("cpu", sizing.default_cpu_request, sizing.default_cpu_limit),
            (
                "memory",
                sizing.default_memory_request,
                sizing.default_memory_limit,
            ),
        ] {
            let wanted = |side| {
                demands
                    .iter()
                    .any(|(_, key)| lacks(workload, at, key) == Some((side, resource)))
            };
            let mut add = |side, amount: Quantity| {
                changes.push(Change::new(
                    Some(at),
                    side,
                    resource,
                    amount.for_manifest(Dimension::of(resource)),
                ))
            };
            let own_request = container.resources.requests.get(resource);
            if own_request.is_none() && (wanted(Side::Requests) || wanted(Side::Limits)) {
                add(Side::Requests, request);
            }
            if wanted(Side::Limits) {
                add(Side::Limits, limit.max(own_request.unwrap_or(request)));
            }
        }
    }
    changes
}

fn relax(
    facts: &Facts,
    workload: &WorkloadState,
    demands: &[(usize, &Key)],
    title: Phrase,
) -> Option<Fix> {
    let namespace = &facts.cluster.namespaces[workload.namespace];
    let mut editor = Editor::new(facts);
    for (quota, key) in demands {
        let hard = &namespace.quotas[*quota].spec.hard;
        let written = hard.get(key).filter(|written| written.editable)?;
        editor.remove(Block {
            key: written.key,
            body: written.span,
            shared: hard.block?.shared,
        })?;
    }
    raise_all_but(&mut editor, facts, namespace, &|quota, key| {
        demands.contains(&(quota, key))
    })?;
    editor.finish(title)
}

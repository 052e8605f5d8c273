//! Containers that lack an amount which a quota names.

use super::quota_fix::{letting_all_in, raise_keys};
use crate::engine::advise::change::Change;
use crate::engine::advise::defaults::preferred_defaults;
use crate::engine::facts::Facts;
use crate::engine::kube::pod::PodContainer;
use crate::engine::kube::refusal::{Refusal, RefusalReason};
use crate::engine::kube::{WorkloadState, charge};
use crate::engine::model::{Block, Side, Span};
use crate::engine::quantity::{Dimension, Key, Quantity};
use crate::engine::rules::fix::{Editor, Fix, change_resources};
use crate::engine::rules::pod::add_refusal;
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

/// A fix that removes keys costs as much as sizing the namespace, so only the first few get one.
const MAX_REMOVAL_FIXES: usize = 20;

/// The index of a quota, and a key of it that a container does not specify.
type MissingKey<'a> = (usize, &'a Key);

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    let mut reported = 0;
    for workload in facts.counted() {
        let missing = missing_keys(workload);
        let Some(&(first_quota, _)) = missing.first() else {
            continue;
        };
        let mut keys: Vec<&str> = missing.iter().map(|(_, key)| key.as_ref()).collect();
        keys.sort_unstable();
        keys.dedup();
        let key_list = language.codes(keys.iter().copied());

        let changes = amounts_to_add(facts, workload, &keys);
        let mut fixes = Vec::from_iter(change_resources(
            facts,
            workload,
            &changes,
            language.fix_add_amounts(&key_list),
        ));
        if reported < MAX_REMOVAL_FIXES {
            fixes.extend(remove_keys(
                facts,
                workload,
                &missing,
                language.fix_remove_keys(&key_list),
            ));
        }
        // A CPU limit throttles, so it is better not to demand one.
        if keys == ["limits.cpu"] {
            fixes.reverse();
        }

        let mut span = Span::NOWHERE;
        let mut names = Vec::new();
        for (index, container) in workload.pod.containers.iter().enumerate() {
            if !lacking(container, &keys).is_empty() {
                span = span.or(workload.span_of(index));
                names.push(container.name.as_str());
            }
        }
        let quota = facts.cluster.namespaces[workload.namespace].quotas[first_quota].name();
        let message = language.quota_must_specify(
            quota,
            &key_list,
            names.len() as u64,
            &language.names(names),
        );
        add_refusal(facts, findings, span, workload, message)
            .reasons(workload.refusal.iter().flat_map(Refusal::sentences))
            .fixes(fixes);
        reported += 1;
    }
}

fn missing_keys(workload: &WorkloadState) -> Vec<MissingKey<'_>> {
    let mut keys = Vec::new();
    for error in workload.errors() {
        if let RefusalReason::MustSpecify { quota, missing } = &error.reason {
            keys.extend(missing.iter().map(|(key, _)| (*quota, key)));
        }
    }
    keys
}

/// The amounts that `keys` ask for and the container does not have.
fn lacking<'a>(container: &PodContainer, keys: &[&'a str]) -> Vec<(Side, &'a str)> {
    let mut amounts: Vec<_> = keys
        .iter()
        .filter_map(|key| charge::resource_of(key))
        .collect();
    amounts.retain(|(side, resource)| !container.resources.side(*side).has(resource));
    amounts
}

fn amounts_to_add(facts: &Facts, workload: &WorkloadState, keys: &[&str]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (index, container) in workload.pod.containers.iter().enumerate() {
        let lacking = lacking(container, keys);
        for (resource, request, limit) in preferred_defaults(&facts.settings.sizing) {
            let change = |side, amount: Quantity| {
                Change::new(
                    Some(index),
                    side,
                    resource,
                    amount.for_manifest(Dimension::of(resource)),
                )
            };
            let needs_request = lacking.contains(&(Side::Requests, resource));
            let needs_limit = lacking.contains(&(Side::Limits, resource));
            let own_request = container.resources.requests.get(resource);
            // A new limit comes with a request, which would otherwise become as large.
            if own_request.is_none() && (needs_request || needs_limit) {
                changes.push(change(Side::Requests, request));
            }
            if needs_limit {
                changes.push(change(
                    Side::Limits,
                    limit.max(own_request.unwrap_or(request)),
                ));
            }
        }
    }
    changes
}

fn remove_keys(
    facts: &Facts,
    workload: &WorkloadState,
    keys: &[MissingKey],
    title: Phrase,
) -> Option<Fix> {
    let namespace = &facts.cluster.namespaces[workload.namespace];
    let mut editor = Editor::new(facts);
    for (quota, key) in keys {
        let hard = &namespace.quotas[*quota].spec.hard;
        let written = hard.get(key)?;
        if !written.editable {
            return None;
        }
        editor.remove(Block {
            key: written.key,
            body: written.span,
            shared: hard.block?.shared,
        })?;
    }
    raise_keys(&mut editor, facts, namespace, keys)?;
    editor.finish(letting_all_in(facts, namespace, title))
}

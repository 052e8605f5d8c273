//! Fixes for a budget that allows no eviction: a looser bound, or more replicas.

use crate::engine::advise::nodes::{PodChange, pending_after};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::disruption::{BudgetState, Health};
use crate::engine::model::{Bound, Count, Portion, Span};
use crate::engine::rules::fix::{Editor, Fix};

/// A budget that needs more new replicas than this was not meant for the workload as it is.
const MAX_ADDED: u64 = 10;

const ONE_DOWN: Bound = Bound::MaxUnavailable(Portion::Pods(1));

pub fn all(facts: &Facts, budget: &BudgetState, members: &[usize], health: &Health) -> Vec<Fix> {
    let mut fixes = Vec::new();
    // Pods that are down are the fault then, and a looser budget would only hide it.
    if health.healthy < health.pods.max(health.scale) {
        return fixes;
    }
    let all_but_one = Bound::MinAvailable(Portion::Pods(health.healthy as i64 - 1));
    let mut bounds = [ONE_DOWN, all_but_one].into_iter();
    fixes.extend(bounds.find_map(|bound| set_bound(facts, budget, health, bound)));
    if let [only] = *members {
        fixes.extend(add_replicas(facts, budget, only));
    }
    fixes
}

fn set_bound(facts: &Facts, budget: &BudgetState, health: &Health, bound: Bound) -> Option<Fix> {
    if health.allowed(Some(bound)) == 0 {
        return None;
    }
    let (entry, written) = (budget.spec.entry?, bound.to_string());
    let (key, value) = written.split_once(": ")?;
    let changes_key = !budget.spec.bound?.to_string().starts_with(key);
    // In rendered text another key may clash with one in a layer beneath, and a template may well
    // take 0 for "not set".
    if entry.shared || (facts.reading.map.is_rendered(entry.body) && (changes_key || value == "0"))
    {
        return None;
    }
    let mut editor = Editor::new(facts);
    if changes_key {
        editor.set_scalar(entry.key, key)?;
    }
    editor.replace(entry.body, value)?;
    editor.finish(facts.settings.language.drain_fix_bound(&written))
}

fn add_replicas(facts: &Facts, budget: &BudgetState, index: usize) -> Option<Fix> {
    let workload = &facts.cluster.workloads[index];
    let steady = workload.replicas.steady;
    let replicas = (steady + 1..=steady + MAX_ADDED).find(|&replicas| {
        let health = Health {
            scale: replicas,
            ..Health::default()
        };
        health.with_all_healthy().allowed(budget.spec.bound) > 0
    })?;
    let change = PodChange {
        workload: index,
        pods: replicas,
        requests: None,
    };
    // The new pods must get in and find a node, or the budget stays as it is.
    if !workload.quotas.is_empty() || pending_after(&facts.cluster, &[change]) != Some(0) {
        return None;
    }
    let mut editor = Editor::new(facts);
    editor.replace(span_of_least(workload, replicas)?, &replicas.to_string())?;
    let language = facts.settings.language;
    editor.finish(language.drain_fix_replicas(replicas, workload.label()))
}

/// Where its least number of replicas is written, if that can be raised to `replicas`.
fn span_of_least(workload: &WorkloadState, replicas: u64) -> Option<Span> {
    match (workload.scaling(), &workload.spec.count) {
        (Some(autoscaler), _) if replicas <= workload.replicas.max => Some(autoscaler.min?.span),
        (None, Count::Replicas(Some(written))) if workload.spec.operator.is_none() => {
            Some(written.span)
        }
        _ => None,
    }
}

//! A PodDisruptionBudget that stops a node from being drained.

use super::budget_fixes;
use crate::engine::facts::Facts;
use crate::engine::kube::disruption::{Blocker, BudgetState, Health};
use crate::engine::model::Span;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "drain-blocked",
    severity: Severity::Warning,
    check,
    title: Language::drain_blocked_title,
    explanation: Language::drain_blocked_explanation,
    example: "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: api}
spec:
  minAvailable: 2
  selector: {matchLabels: {app: api}}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let used_up_on = used_up_on(facts);
    for (index, budget) in facts.disruptions.budgets.all.iter().enumerate() {
        let workloads = &facts.cluster.workloads;
        let mut evicted = budget.members.clone();
        evicted.retain(|&member| workloads[member].is_evicted_by_drain());
        if evicted.is_empty() && !budget.members.is_empty() {
            continue;
        }
        let first = evicted.first().map(|&member| &workloads[member]);
        let span = budget.spec.entry.map_or(Span::NOWHERE, |entry| entry.body);
        let span = span.or(budget.object.meta.span);

        if let Some((members, health)) = closed(facts, budget) {
            let message = why_closed(facts, budget, &members, &health);
            let fixes = budget_fixes::all(facts, budget, &members, &health);
            findings.add(span, first, message).fixes(fixes);
        } else if let Some(node) = used_up_on[index] {
            let (language, names) = (facts.settings.language, names(facts, &evicted));
            let node = &facts.cluster.cluster_nodes.nodes[node].name;
            let message = language.drain_blocked_used_up(budget.name(), node, &names);
            findings.add(span, first, message);
        }
        if let Some((workload, message)) = overlap(facts, index, &evicted) {
            findings.add(budget.object.meta.span, Some(&workloads[workload]), message);
        }
    }
}

/// The workloads and the counts with which it allows no eviction: now, or once its Jobs have ended.
fn closed(facts: &Facts, budget: &BudgetState) -> Option<(Vec<usize>, Health)> {
    let is_closed = |health: &Health| {
        let has_held_pods = if budget.spec.evicts_unhealthy {
            health.healthy > 0
        } else {
            health.running > 0
        };
        has_held_pods && health.allowed(budget.spec.bound) == 0
    };
    let mut members = budget.members.clone();
    if is_closed(&budget.health) {
        return Some((members, budget.health));
    }
    members.retain(|&member| !facts.cluster.workloads[member].spec.temporary);
    let health = Health::of(&facts.cluster, &budget.spec, &members);
    is_closed(&health).then_some((members, health))
}

fn why_closed(facts: &Facts, budget: &BudgetState, members: &[usize], health: &Health) -> Phrase {
    let language = facts.settings.language;
    let found = match members {
        [] => language.drain_blocked_found_alone(budget.name()),
        _ => language.drain_blocked_found(budget.name(), &names(facts, members)),
    };
    // An operator's budget stands where its object does.
    if let [member] = members
        && facts.cluster.workloads[*member].object.meta.span == budget.object.meta.span
    {
        return language.sentences([found, language.drain_blocked_operator()]);
    }
    let Some(bound) = budget.spec.bound else {
        return language.sentences([found, language.drain_blocked_no_bound()]);
    };
    let (written, all_healthy) = (bound.to_string(), health.with_all_healthy());
    let why = match (health.expected_and_desired(Some(bound)), health.unscalable) {
        (None, Some(member)) => {
            language.drain_blocked_unscalable(&written, facts.cluster.workloads[member].label())
        }
        (None | Some((0, _)), _) => language.drain_blocked_bare(&written),
        (Some((expected, desired)), _) if all_healthy.allowed(Some(bound)) > 0 => {
            language.drain_blocked_unhealthy(&written, desired, health.healthy, expected)
        }
        (Some((expected, desired)), _) => language.drain_blocked_all(&written, desired, expected),
    };
    language.sentences([found, why])
}

/// By budget: the first node whose drain uses it up. A cluster's only node is not held against it.
fn used_up_on(facts: &Facts) -> Vec<Option<usize>> {
    let disruptions = &facts.disruptions;
    let mut nodes = vec![None; disruptions.budgets.all.len()];
    if disruptions.drains.len() > 1 {
        for (node, drain) in disruptions.drains.iter().enumerate() {
            for blocker in drain.iter().flat_map(|drain| &drain.blockers) {
                if let Blocker::UsedUp(budget) = *blocker {
                    nodes[budget].get_or_insert(node);
                }
            }
        }
    }
    nodes
}

/// The first of the budget's workloads that an earlier budget selects too.
fn overlap(facts: &Facts, budget: usize, members: &[usize]) -> Option<(usize, Phrase)> {
    let (language, budgets) = (facts.settings.language, &facts.disruptions.budgets);
    let mut members = members.iter().copied();
    let workload = members.find(|&member| budgets.of(member).get(1) == Some(&budget))?;
    let all = budgets.of(workload).iter();
    let names = language.names(all.map(|&other| budgets.all[other].name()));
    let name = facts.cluster.workloads[workload].label();
    Some((workload, language.drain_blocked_overlap(name, &names)))
}

fn names(facts: &Facts, workloads: &[usize]) -> Phrase {
    let names = workloads
        .iter()
        .map(|&it| facts.cluster.workloads[it].label());
    facts.settings.language.names(names)
}

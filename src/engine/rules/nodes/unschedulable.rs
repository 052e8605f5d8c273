//! Pods that no node takes.

use super::fixes::{MAX_FIXED, steer};
use crate::engine::advise::nodes::{Steering, taints_against};
use crate::engine::facts::Facts;
use crate::engine::kube::scheduler::selects;
use crate::engine::rules::fix::Fix;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "unschedulable",
    severity: Severity::Error,
    check,
    title: Language::unschedulable_title,
    explanation: Language::unschedulable_explanation,
    example: "\
apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {instanceType: t3.medium, count: 2}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 3
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 1200m, memory: 1Gi}
            limits: {memory: 1Gi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    let outcomes = cluster
        .placement
        .iter()
        .flat_map(|placement| placement.layout.outcomes.iter().zip(&placement.eligible));
    let mut tries = 0..MAX_FIXED;
    for (index, (workload, (outcome, eligible))) in
        cluster.workloads.iter().zip(outcomes).enumerate()
    {
        if let Some(reason) = &outcome.rejection {
            let node = workload
                .spec
                .template
                .scheduling
                .node_name
                .as_deref()
                .unwrap_or_default();
            findings.add(
                workload.object.meta.span,
                Some(workload),
                say.unschedulable_pinned(workload.name(), node, &reason.sentence()),
            );
        }
        let Some(fit_error) = outcome
            .fit_error
            .as_ref()
            .filter(|_| facts.nodes.pending.binary_search(&index).is_ok())
        else {
            continue;
        };
        let (sentence, name) = (fit_error.sentence(), workload.name());
        let (span, message) = match outcome.scheduled {
            0 if eligible.count == 0 => (
                workload.object.meta.span,
                say.unschedulable_nowhere(name, &sentence),
            ),
            _ => (
                workload.span_of_count(),
                say.unschedulable_some(outcome.pending, workload.admitted, name, &sentence),
            ),
        };
        let fix = (eligible.count == 0 && tries.next().is_some())
            .then(|| forgotten_toleration(facts, index));
        findings
            .add(span, Some(workload), message)
            .fixes(fix.flatten());
    }
}

/// It selects a tainted pool, and so can only have been meant to tolerate it.
fn forgotten_toleration(facts: &Facts, index: usize) -> Option<Fix> {
    let (say, pod) = (
        facts.settings.language,
        &facts.cluster.workloads[index].spec.template.scheduling,
    );
    let mut selected = facts
        .cluster
        .fleet
        .pools
        .iter()
        .filter(|pool| selects(pod, &pool.template));
    let pool = selected.next().filter(|_| selected.next().is_none())?;
    let taints = Some(taints_against(pool, pod)).filter(|taints| !taints.is_empty())?;
    steer(
        facts,
        index,
        &Steering::Tolerate(taints),
        say.nodes_fix_tolerate(&pool.name),
    )
}

//! Pods that no node takes.

use super::fixes::SpecFixes;
use crate::engine::advise::nodes::{SpecAddition, taints_against};
use crate::engine::facts::Facts;
use crate::engine::kube::scheduler::matches_node_affinity;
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
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let Some(placement) = &cluster.placement else {
        return;
    };
    let mut fixes = SpecFixes::new(facts);
    for (index, workload) in cluster.workloads.iter().enumerate() {
        let (name, status) = (workload.name(), &placement.snapshot.groups[index]);
        if let Some(reason) = &status.rejection {
            let node = workload.spec.template.scheduling.node_name.as_deref();
            let message =
                language.unschedulable_pinned(name, node.unwrap_or_default(), &reason.sentence());
            findings.add(workload.object.meta.span, Some(workload), message);
        }
        let Some(fit_error) = &status.fit_error else {
            continue;
        };
        if facts.nodes.pending.binary_search(&index).is_err() {
            continue;
        }
        let sentence = fit_error.sentence();
        let fits_no_node = placement.eligible[index].count == 0;
        let finding = if fits_no_node && status.scheduled == 0 {
            let message = language.unschedulable_nowhere(name, &sentence);
            findings.add(workload.object.meta.span, Some(workload), message)
        } else {
            let message =
                language.unschedulable_some(status.pending, workload.admitted, name, &sentence);
            findings.add(workload.span_of_count(), Some(workload), message)
        };
        if fits_no_node {
            finding.fixes(forgotten_toleration(facts, &mut fixes, index));
        }
    }
}

/// It selects one tainted pool, and so can only have been meant to tolerate it.
fn forgotten_toleration(facts: &Facts, fixes: &mut SpecFixes, index: usize) -> Option<Fix> {
    let pod = &facts.cluster.workloads[index].spec.template.scheduling;
    let pools = facts.cluster.cluster_nodes.pools.iter();
    let mut selected = pools.filter(|pool| matches_node_affinity(pod, &pool.template));
    let (Some(pool), None) = (selected.next(), selected.next()) else {
        return None;
    };
    let taints = taints_against(pool, pod);
    if taints.is_empty() {
        return None;
    }
    let title = facts.settings.language.nodes_fix_tolerate(&pool.name);
    fixes.add(index, &SpecAddition::Tolerations(taints), title)
}

//! Pods that would have nowhere to go if one node failed.

use crate::engine::facts::Facts;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "node-loss",
    severity: Severity::Warning,
    check,
    title: Language::node_loss_title,
    explanation: Language::node_loss_explanation,
    example: "\
apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {instanceType: m6i.large, count: 3}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 5
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 100m, memory: 3Gi}
            limits: {memory: 3Gi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let (Some(placement), Some((lost, trial))) = (&cluster.placement, facts.nodes.harmful_loss())
    else {
        return;
    };
    let pending: Vec<(usize, u64)> = trial.newly_pending(&placement.snapshot).collect();
    let Some(&(first, _)) = pending.first() else {
        return;
    };
    let pods = pending
        .iter()
        .map(|(_, pods)| *pods)
        .fold(0, u64::saturating_add);
    let names = language.names(
        pending
            .iter()
            .map(|&(index, _)| cluster.workloads[index].name()),
    );
    let mut sentences = vec![language.node_loss_found(lost, pods, &names)];
    if trial.harmful > 1 {
        sentences.push(language.node_loss_others(trial.harmful as u64 - 1));
    }
    sentences.push(language.node_loss_cure());
    let workload = &cluster.workloads[first];
    findings.add(
        workload.span_of_count(),
        Some(workload),
        language.sentences(sentences),
    );
}

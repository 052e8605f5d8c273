//! Pods that no node takes.

use super::fixes::SpecFixes;
use super::not_launched::{may_be_launched_after_all, why_not_launched};
use super::preemption::preemption_message;
use crate::engine::facts::Facts;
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
        let (name, status) = (workload.label(), &placement.snapshot.groups[index]);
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
        let (span, mut message) = if placement.eligible[index].count == 0 && status.scheduled == 0 {
            let message = language.unschedulable_nowhere(name, &sentence);
            (workload.object.meta.span, message)
        } else {
            let message =
                language.unschedulable_some(status.pending, workload.admitted, name, &sentence);
            (workload.span_of_count(), message)
        };
        if let Some(why) = why_not_launched(facts, index) {
            // What the nodes have against it matters less than why it gets no new one.
            let pending = language.karpenter_pending(status.pending, workload.admitted, name);
            message = language.sentences([pending, why]);
        }
        if let Some(preemption) = facts.disruptions.preemption_by(index)
            && !preemption.victims.is_empty()
        {
            message = language.sentences([message, preemption_message(facts, preemption)]);
        }
        let finding = findings.add(span, Some(workload), message);
        finding.fixes(fixes.remedies(index));
        if may_be_launched_after_all(cluster, index) {
            finding.severity = Severity::Warning;
        }
    }
}

//! A node whose pods may together use more memory than it has.

use crate::engine::advise::nodes::{rank, worst_overcommit};
use crate::engine::facts::Facts;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "memory-overcommit",
    severity: Severity::Warning,
    check,
    title: Language::memory_overcommit_title,
    explanation: Language::memory_overcommit_explanation,
    example: "\
apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {instanceType: t3.medium}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 4
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1536Mi}
",
};

/// One finding for each pool, about its worst node.
fn check(facts: &Facts, findings: &mut Findings) {
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    let Some(placement) = &cluster.placement else {
        return;
    };
    for pool in &cluster.fleet.pools {
        let Some(worst) = worst_overcommit(cluster, placement, &mut pool.members.iter().copied())
        else {
            continue;
        };
        let (node, load) = (
            &cluster.fleet.nodes[worst.node],
            &placement.loads[worst.node],
        );
        let mut tenants: Vec<usize> = (0..load.workloads.len()).collect();
        rank(&mut tenants, &|tenant| {
            let (workload, pods) = load.workloads[tenant];
            let pod = &cluster.workloads[workload].pod.effective;
            ((pod.limits.of("memory") - pod.requests.of("memory")) * pods).units()
        });
        let Some(culprit) = tenants
            .first()
            .map(|tenant| &cluster.workloads[load.workloads[*tenant].0])
        else {
            continue;
        };
        let found = if load.unbounded[1] > 0 {
            Language::memory_overcommit_at_least
        } else {
            Language::memory_overcommit_found
        };
        let sentences = [
            Some(found(
                say,
                &node.name,
                worst.limits,
                worst.percent(),
                worst.allocatable,
            )),
            (worst.nodes > 1).then(|| say.memory_overcommit_others(worst.nodes - 1, &pool.name)),
            Some(say.memory_overcommit_cure(culprit.name())),
        ];
        findings.add(
            node.span.or(culprit.object.meta.span),
            None,
            say.sentences(sentences.into_iter().flatten()),
        );
    }
}

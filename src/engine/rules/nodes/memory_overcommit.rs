//! A node whose pods may together use more memory than it has.

use std::cmp::Reverse;

use crate::engine::advise::nodes::worst_overcommit;
use crate::engine::facts::Facts;
use crate::engine::kube::placement::Load;
use crate::engine::kube::{Cluster, WorkloadState};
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
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let Some(placement) = &cluster.placement else {
        return;
    };
    for pool in &cluster.cluster_nodes.pools {
        let members = pool.members.iter().copied();
        let Some(worst) = worst_overcommit(&cluster.cluster_nodes, &placement.loads, members)
        else {
            continue;
        };
        let node = &cluster.cluster_nodes.nodes[worst.node];
        let load = &placement.loads[worst.node];
        let Some(workload) = furthest_above_requests(cluster, load) else {
            continue;
        };
        let (limits, percent, allocatable) = (worst.limits, worst.percent(), worst.allocatable);
        let mut sentences = vec![if load.without_memory_limit > 0 {
            language.memory_overcommit_at_least(&node.name, limits, percent, allocatable)
        } else {
            language.memory_overcommit_found(&node.name, limits, percent, allocatable)
        }];
        if worst.nodes > 1 {
            sentences.push(language.memory_overcommit_others(worst.nodes - 1, &pool.name));
        }
        sentences.push(language.memory_overcommit_cure(workload.label()));
        let span = node.span.or(workload.object.meta.span);
        findings.add(span, None, language.sentences(sentences));
    }
}

/// The workload whose memory limits on the node exceed its requests by the most.
fn furthest_above_requests<'a>(cluster: &'a Cluster, load: &Load) -> Option<&'a WorkloadState> {
    let &(workload, _) = load.workloads.iter().min_by_key(|&&(workload, pods)| {
        let pod = &cluster.workloads[workload].pod.effective;
        Reverse((pod.limits.of("memory") - pod.requests.of("memory")) * pods)
    })?;
    Some(&cluster.workloads[workload])
}

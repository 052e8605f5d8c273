//! Pods that would have nowhere to go if one node failed.

use crate::engine::advise::nodes::Trial;
use crate::engine::facts::Facts;
use crate::engine::model::Reach;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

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
            .map(|&(index, _)| cluster.workloads[index].label()),
    );
    let mut sentences = vec![language.node_loss_found(lost, pods, &names)];
    if trial.harmful > 1 {
        sentences.push(language.node_loss_others(trial.harmful as u64 - 1));
    }
    sentences.extend(disks_left_behind(facts, trial));
    if trial.stuck < pods {
        sentences.push(language.node_loss_cure());
    }
    let workload = &cluster.workloads[first];
    findings.add(
        workload.span_of_count(),
        Some(workload),
        language.sentences(sentences),
    );
}

/// Which of the workloads that a loss leaves pending are held back by their disks.
pub fn disks_left_behind(facts: &Facts, trial: &Trial) -> Option<Phrase> {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    trial.lost.as_ref()?;
    let (mut local, mut zonal) = (Vec::new(), Vec::new());
    for (index, _) in trial.newly_pending(&cluster.placement.as_ref()?.snapshot) {
        let workload = &cluster.workloads[index];
        match workload.volumes.as_ref().map(|volumes| volumes.reach()) {
            Some(Reach::Node) => local.push(workload.label()),
            Some(Reach::Zone) if cluster.cluster_nodes.has_several_zones() => {
                zonal.push(workload.label())
            }
            _ => {}
        }
    }
    let mut sentences = Vec::new();
    if !zonal.is_empty() {
        sentences.push(language.disks_stay_in_zone(&language.names(zonal)));
    }
    if !local.is_empty() {
        sentences.push(language.disks_stay_on_node(&language.names(local)));
    }
    (!sentences.is_empty()).then(|| language.sentences(sentences))
}

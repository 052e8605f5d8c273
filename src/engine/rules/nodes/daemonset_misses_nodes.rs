//! A node agent that leaves some nodes unwatched.

use super::fixes::SpecFixes;
use crate::engine::advise::nodes::SpecAddition;
use crate::engine::advise::nodes::obstacles::unmet_requirement;
use crate::engine::advise::nodes::selection::{missed_nodes, narrowing_label};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::model::Span;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "daemonset-misses-nodes",
    severity: Severity::Warning,
    check,
    title: Language::daemonset_misses_nodes_title,
    explanation: Language::daemonset_misses_nodes_explanation,
    example: "\
apiVersion: podfit/v1
kind: NodePool
metadata: {name: core}
spec: {instanceType: t3.medium}
---
apiVersion: podfit/v1
kind: NodePool
metadata: {name: batch}
spec: {instanceType: t3.large, taints: 'workload=batch:NoSchedule'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-agent}
spec:
  selector: {matchLabels: {app: log-agent}}
  template:
    metadata: {labels: {app: log-agent}}
    spec:
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 128Mi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let names = |nodes: &[&NodeInfo]| language.names(nodes.iter().map(|node| &*node.name));
    let mut fixes = SpecFixes::new(facts);
    for (index, workload) in cluster.workloads.iter().enumerate() {
        if !workload.is_daemon() || workload.left_out {
            continue;
        }
        let (name, pod) = (workload.label(), &workload.spec.template.scheduling);
        let missed = missed_nodes(&cluster.cluster_nodes, pod);
        let mut sentences = Vec::new();
        if let Some(node) = missed.unselected.first() {
            let unmet = unmet_requirement(pod, node).map(|unmet| unmet.to_string());
            let nodes = names(&missed.unselected);
            sentences.push(language.daemonset_misses_nodes_selector(
                name,
                &nodes,
                &unmet.unwrap_or_default(),
            ));
        } else if cluster.placement.is_none()
            && let Some((key, value)) = narrowing_label(pod)
        {
            sentences
                .push(language.daemonset_misses_nodes_unknown(name, &format!("{key}={value}")));
        }
        let blames_selector = !sentences.is_empty();
        if let Some(taint) = missed.taint {
            let nodes = names(&missed.tainted);
            sentences.push(language.daemonset_misses_nodes_taint(name, &nodes, &taint.to_string()));
        }
        if blames_selector {
            findings.add(
                pod.selection_span,
                Some(workload),
                language.sentences(sentences),
            );
        } else if !sentences.is_empty() {
            let title = language.nodes_fix_tolerate_all();
            let fix = fixes.add(index, &SpecAddition::TolerateAll, title);
            findings
                .add(Span::NOWHERE, Some(workload), language.sentences(sentences))
                .fixes(fix);
        }
    }
}

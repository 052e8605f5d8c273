//! A node agent that leaves some nodes unwatched.

use super::fixes::{MAX_FIXED, steer};
use crate::engine::advise::nodes::Steering;
use crate::engine::advise::nodes::coverage::{self, Misses};
use crate::engine::advise::nodes::obstacles::unmet_requirement;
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
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    let names = |nodes: &[&NodeInfo]| say.names(nodes.iter().map(|node| &*node.name));
    let daemons = cluster
        .workloads
        .iter()
        .enumerate()
        .filter(|(_, workload)| workload.is_daemon() && !workload.left_out);
    let mut tries = 0..MAX_FIXED;
    for (index, workload) in daemons {
        let (name, pod) = (workload.name(), &workload.spec.template.scheduling);
        let Misses {
            unselected,
            tainted,
            taint,
        } = coverage::misses(&cluster.fleet, pod);
        let by_selector = match (unselected.first(), coverage::narrowing_label(pod)) {
            (Some(node), _) => {
                let requirement = unmet_requirement(pod, node)
                    .map(|unmet| unmet.to_string())
                    .unwrap_or_default();
                Some(say.daemonset_misses_nodes_selector(name, &names(&unselected), &requirement))
            }
            (None, Some((key, value))) if cluster.placement.is_none() => {
                Some(say.daemonset_misses_nodes_unknown(name, &format!("{key}={value}")))
            }
            _ => None,
        };
        let span = if by_selector.is_some() {
            pod.selection_span
        } else {
            Span::NOWHERE
        };
        let by_taint = taint.map(|taint| {
            say.daemonset_misses_nodes_taint(name, &names(&tainted), &taint.to_string())
        });
        if by_selector.is_some() || by_taint.is_some() {
            let is_fixable = by_selector.is_none() && tries.next().is_some();
            let fix = is_fixable.then(|| {
                steer(
                    facts,
                    index,
                    &Steering::TolerateAll,
                    say.nodes_fix_tolerate_all(),
                )
            });
            findings
                .add(
                    span,
                    Some(workload),
                    say.sentences(by_selector.into_iter().chain(by_taint)),
                )
                .fixes(fix.flatten());
        }
    }
}

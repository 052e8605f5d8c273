//! A toleration that was probably meant to send a pod somewhere, which it cannot do.

use super::fixes::SpecFixes;
use crate::engine::advise::nodes::SpecAddition;
use crate::engine::advise::nodes::selection::{
    label_of_tainted_nodes, toleration_without_selector,
};
use crate::engine::facts::Facts;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "toleration-without-selector",
    severity: Severity::Info,
    check,
    title: Language::toleration_without_selector_title,
    explanation: Language::toleration_without_selector_explanation,
    example: "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: prometheus}
spec:
  selector: {matchLabels: {app: prometheus}}
  template:
    metadata: {labels: {app: prometheus}}
    spec:
      tolerations:
        - {key: workload, value: monitoring, effect: NoSchedule}
      containers:
        - name: app
          image: app:1
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 2Gi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    let mut fixes = SpecFixes::new(facts);
    for (index, workload) in facts.cluster.workloads.iter().enumerate() {
        let Some((toleration, other_pool)) = toleration_without_selector(&facts.cluster, index)
        else {
            continue;
        };
        let (name, key) = (workload.label(), &toleration.value.key);
        let message = match other_pool {
            Some(pool) => language.toleration_without_selector_stray(name, key, &pool.name),
            None => language.toleration_without_selector_found(name, key),
        };
        let finding = findings.add(toleration.span, Some(workload), message);
        if let Some((key, value)) =
            label_of_tainted_nodes(&facts.cluster.cluster_nodes, &toleration.value)
        {
            let selector = SpecAddition::NodeSelector(key.into(), value.into());
            let title = language.nodes_fix_select(&format!("{key}={value}"));
            finding.fixes(fixes.add(index, &selector, title));
        }
    }
}

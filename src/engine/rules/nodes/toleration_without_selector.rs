//! A toleration that was probably meant to send a pod somewhere, which it cannot do.

use super::fixes::{MAX_FIXED, steer};
use crate::engine::advise::nodes::Steering;
use crate::engine::advise::nodes::coverage::{dedicating_label, idle_toleration};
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
    let say = facts.settings.language;
    let mut tries = 0..MAX_FIXED;
    for (index, workload) in facts.cluster.workloads.iter().enumerate() {
        let Some((toleration, stray)) = idle_toleration(&facts.cluster, index) else {
            continue;
        };
        let (name, key) = (workload.name(), &toleration.value.key);
        let message = match stray {
            Some(pool) => say.toleration_without_selector_stray(name, key, &pool.name),
            None => say.toleration_without_selector_found(name, key),
        };
        let fix =
            dedicating_label(&facts.cluster.fleet, &toleration.value).and_then(|(key, value)| {
                tries.next()?;
                steer(
                    facts,
                    index,
                    &Steering::Select(key.into(), value.into()),
                    say.nodes_fix_select(&format!("{key}={value}")),
                )
            });
        findings
            .add(toleration.span, Some(workload), message)
            .fixes(fix);
    }
}

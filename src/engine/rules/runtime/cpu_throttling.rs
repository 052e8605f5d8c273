//! A CPU limit under one core, which stalls even a single thread.

use crate::engine::facts::Facts;
use crate::engine::kube::runtime::enforced_limit;
use crate::engine::kube::runtime::throttle::{Run, milliseconds, stalls_one_thread};
use crate::engine::model::{Role, Side};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "cpu-throttling",
    severity: Severity::Info,
    check,
    title: Language::cpu_throttling_title,
    explanation: Language::cpu_throttling_why,
    example: "\
apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests: {cpu: 100m, memory: 128Mi}
      limits: {cpu: 200m, memory: 128Mi}
",
};

/// Nobody waits on a Job or on an init container request by request.
fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in super::workloads(facts).filter(|workload| !workload.spec.temporary) {
        let pod = &workload.pod;
        let serving = (0..pod.containers.len()).filter(|at| pod.containers[*at].role != Role::Init);
        let tight = serving.filter_map(|at| {
            Some((
                enforced_limit(pod, at, "cpu").filter(|own| stalls_one_thread(*own))?,
                at,
            ))
        });
        let Some((limit, at)) = tight.min() else {
            continue;
        };
        let run = Run::under(limit, 1, 0);
        let (burst, stall) = (milliseconds(run.burst), milliseconds(run.stall()));
        let message = language.cpu_throttling(&pod.containers[at].name, limit, burst, stall);
        let span = workload
            .written(Some(at), Side::Limits, "cpu")
            .map_or(workload.span_of(at), |written| written.span);
        findings.add(span, Some(workload), message);
    }
}

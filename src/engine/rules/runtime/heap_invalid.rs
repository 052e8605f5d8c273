//! A heap size in a notation that its runtime refuses.

use crate::engine::advise::heap::corrected;
use crate::engine::facts::Facts;
use crate::engine::model::{HeapRuntime, HeapSize};
use crate::engine::rules::fix::Fix;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "heap-invalid",
    severity: Severity::Warning,
    check,
    title: Language::heap_invalid_title,
    explanation: Language::heap_invalid_why,
    example: "\
apiVersion: v1
kind: Pod
metadata: {name: gateway}
spec:
  containers:
  - name: app
    image: app:1
    env:
    - {name: GOMEMLIMIT, value: 460Mi}
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {memory: 512Mi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for (workload, at, heap) in
        super::heaps(facts).filter(|(_, _, heap)| heap.size == HeapSize::Malformed)
    {
        let (runtime, sample) = match heap.runtime {
            HeapRuntime::Jvm if heap.is_percentage() => ("Java", "75"),
            HeapRuntime::Jvm => ("Java", "512m"),
            HeapRuntime::Go => ("Go", "512MiB"),
            HeapRuntime::NodeJs => ("Node.js", "512"),
        };
        let correction = corrected(heap);
        let wanted = [heap.flag, correction.as_deref().unwrap_or(sample)].concat();
        let message = language.heap_invalid(
            runtime,
            &heap.setting(),
            &workload.pod.containers[at].name,
            &wanted,
        );
        let fix = correction.filter(|_| heap.editable);
        let fix = fix.and_then(|value| {
            Fix::replace(facts, language.heap_fix_setting(&wanted), heap.span, &value)
        });
        findings.add(heap.span, Some(workload), message).fixes(fix);
    }
}

//! A runtime that is told it may take more memory than its container has.

use super::containers::heaps;
use crate::engine::advise::change::Change;
use crate::engine::advise::heap::{limit_for, settings_for};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::runtime::cgroup::enforced_limit;
use crate::engine::kube::runtime::heap::{SMALLEST_REAL_LIMIT, ceiling, outgrows};
use crate::engine::model::{Heap, HeapRuntime, HeapSize, Side};
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::rules::fix::{Editor, Fix, change_resources};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::Language;

pub const RULE: Rule = Rule {
    name: "heap-above-limit",
    severity: Severity::Warning,
    check,
    title: Language::heap_above_limit_title,
    explanation: Language::heap_above_limit_why,
    example: "\
apiVersion: v1
kind: Pod
metadata: {name: orders}
spec:
  containers:
  - name: app
    image: app:1
    env:
    - {name: JAVA_TOOL_OPTIONS, value: -Xmx1g}
    resources:
      requests: {cpu: 250m, memory: 768Mi}
      limits: {memory: 768Mi}
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for (workload, index, heap) in heaps(facts) {
        let Some(limit) = enforced_limit(&workload.pod, index, "memory") else {
            continue;
        };
        // A limit of `512m` has its own finding.
        if limit < SMALLEST_REAL_LIMIT || !outgrows(heap, limit) {
            continue;
        }
        let ceiling = ceiling(heap, Some(limit)).unwrap_or_default();
        let cause = match heap.initial.as_deref() {
            Some(initial) if heap.fixed_size().is_none() && outgrows(initial, limit) => initial,
            _ => heap,
        };
        let (setting, container) = (cause.setting(), &workload.pod.containers[index].name);
        let message = match heap.runtime {
            HeapRuntime::Go => language.heap_go_above_limit(&setting, container, ceiling, limit),
            _ => language.heap_above_limit(&setting, container, ceiling, limit),
        };
        let finding = findings.add(cause.span, Some(workload), message);
        finding.fixes(lower_heap(facts, heap, limit));
        // A percentage would only grow with the limit.
        if !matches!(heap.size, HeapSize::Percent(_)) {
            let larger = limit_for(heap.runtime, ceiling);
            finding.fixes(raise_limit(facts, workload, index, larger));
        }
    }
}

fn lower_heap(facts: &Facts, heap: &Heap, limit: Quantity) -> Option<Fix> {
    let mut editor = Editor::new(facts);
    let mut settings = Vec::new();
    for (flag, value) in settings_for(heap, limit)? {
        if !flag.editable {
            return None;
        }
        editor.replace(flag.span, &value)?;
        settings.push([flag.flag, &value].concat());
    }
    editor.finish(
        facts
            .settings
            .language
            .heap_fix_setting(&settings.join(" ")),
    )
}

fn raise_limit(facts: &Facts, workload: &WorkloadState, index: usize, to: Quantity) -> Option<Fix> {
    let to = to.for_manifest(Dimension::Bytes);
    let mut changes = vec![Change::new(Some(index), Side::Limits, "memory", &*to)];
    // A request that equals the limit goes along, which keeps the QoS class.
    let request = workload.pod.containers[index]
        .resources
        .requests
        .get("memory");
    if request == enforced_limit(&workload.pod, index, "memory") {
        changes.push(Change::new(Some(index), Side::Requests, "memory", &*to));
    }
    change_resources(
        facts,
        workload,
        &changes,
        facts.settings.language.heap_fix_limit(&to),
    )
}

//! A runtime that is told it may take more memory than its container has.

use crate::engine::advise::change::Change;
use crate::engine::advise::heap::{limit_for, setting_for};
use crate::engine::facts::Facts;
use crate::engine::kube::runtime::{enforced_limit, heap};
use crate::engine::model::{HeapRuntime, HeapSize, Side};
use crate::engine::quantity::Dimension;
use crate::engine::rules::fix::{Fix, change_resources};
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
    for (workload, at, heap) in super::heaps(facts) {
        let Some(limit) = enforced_limit(&workload.pod, at, "memory") else {
            continue;
        };
        let Some(ceiling) =
            heap::ceiling(heap, Some(limit)).filter(|_| heap::outgrows(heap, limit))
        else {
            continue;
        };
        // A limit of `512m` has its own finding.
        if limit < heap::SMALLEST_REAL_LIMIT {
            continue;
        }
        let container = &workload.pod.containers[at];
        let say = if heap.runtime == HeapRuntime::Go {
            Language::heap_go_above_limit
        } else {
            Language::heap_above_limit
        };
        let message = say(language, &heap.setting(), &container.name, ceiling, limit);

        let lower = setting_for(heap, limit)
            .filter(|_| heap.editable)
            .and_then(|value| {
                Fix::replace(
                    facts,
                    language.heap_fix_setting(&[heap.flag, &value].concat()),
                    heap.span,
                    &value,
                )
            });
        let larger = limit_for(heap.runtime, ceiling).for_manifest(Dimension::Bytes);
        // A request that equals the limit goes along, which keeps the QoS class.
        let goes_along = |side: &Side| {
            *side == Side::Limits || container.resources.requests.get("memory") == Some(limit)
        };
        let changes = Side::BOTH
            .into_iter()
            .filter(goes_along)
            .map(|side| Change::new(Some(at), side, "memory", &*larger));
        let raise = matches!(heap.size, HeapSize::Fixed(_)).then(|| {
            change_resources(
                facts,
                workload,
                &changes.collect::<Vec<_>>(),
                language.heap_fix_limit(&larger),
            )
        });
        findings
            .add(heap.span, Some(workload), message)
            .fixes(lower)
            .fixes(raise.flatten());
    }
}

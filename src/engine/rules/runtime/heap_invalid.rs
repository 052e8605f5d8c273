//! A heap setting with which its runtime refuses to start.

use super::containers::heaps;
use crate::engine::advise::heap::corrected;
use crate::engine::facts::Facts;
use crate::engine::kube::runtime::heap::initial_above_maximum;
use crate::engine::model::{Heap, HeapRuntime, HeapSize};
use crate::engine::rules::fix::{Editor, Fix};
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
    for (workload, index, heap) in heaps(facts) {
        let container = &workload.pod.containers[index].name;
        if heap.size == HeapSize::Malformed {
            let (runtime, sample) = match heap.runtime {
                HeapRuntime::Jvm if heap.is_percentage() => ("Java", "75"),
                HeapRuntime::Jvm => ("Java", "512m"),
                HeapRuntime::Go => ("Go", "512MiB"),
                HeapRuntime::NodeJs => ("Node.js", "512"),
            };
            let correction = corrected(heap);
            let wanted = [heap.flag, correction.as_deref().unwrap_or(sample)].concat();
            let message = language.heap_invalid(runtime, &heap.setting(), container, &wanted);
            let fix =
                correction.and_then(|value| set(facts, Editor::everywhere(facts), heap, &value));
            // `460M` may be decimal or binary, and `460Mi` is not.
            let fix = fix.map(|fix| {
                fix.automatic_if(heap.value.ends_with("Mi") || heap.value.ends_with("Gi"))
            });
            findings.add(heap.span, Some(workload), message).fixes(fix);
        } else if let Some(initial) = initial_above_maximum(heap) {
            let message =
                language.heap_initial_above_maximum(&initial.setting(), &heap.setting(), container);
            let fix = set(facts, Editor::new(facts), initial, &heap.value);
            findings
                .add(initial.span, Some(workload), message)
                .fixes(fix);
        }
    }
}

fn set(facts: &Facts, mut editor: Editor, flag: &Heap, value: &str) -> Option<Fix> {
    if !flag.editable {
        return None;
    }
    editor.replace(flag.span, value)?;
    editor.finish(
        facts
            .settings
            .language
            .heap_fix_setting(&[flag.flag, value].concat()),
    )
}

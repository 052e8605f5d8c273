//! A kind that kubectl has no layout for. It prints every field, with its key respelt: `podFixed`
//! becomes `Pod Fixed`. That cannot be undone for certain, so only a RuntimeClass is read.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use crate::engine::model::{Body, Effect, NotCounted, RuntimeClass, Spanned, Toleration};
use crate::engine::read::kinds::operators::pod_signs;

/// Fields that show that it runs pods, or has a controller install something that may.
#[rustfmt::skip]
const POD_SIGNS: [&str; 12] = [
    "Replicas", "Min Replicas", "Max Replicas", "Instances", "Image", "Image Name", "Containers",
    "Cpu", "Memory", "Chart", "Repo URL", "Source Ref",
];

/// False if the description has a layout of its own.
pub fn read(output: &mut Output, described: Field) -> bool {
    let (Some(version), Some(kind)) = (
        described.get("API Version").value(),
        described.get("Kind").value(),
    ) else {
        return false;
    };
    let group = version.rsplit_once('/').map_or("", |(group, _)| group);
    if kind == "RuntimeClass" {
        let class = runtime_class(output, described);
        output.add(
            output.cluster_meta(group, kind, described),
            Body::RuntimeClass(Rc::new(class)),
        );
        return true;
    }
    let meta = output.meta(group, kind, described);
    let spec = described.get("Spec");
    let has_signs = POD_SIGNS.iter().any(|sign| spec.find(sign).exists());
    if has_signs && !pod_signs::is_known_to_run_none(group, kind) {
        let reason = NotCounted::DescribedKind {
            kind: meta.kind.clone(),
            name: meta.name.clone(),
        };
        output.leave_out(meta.span, reason);
    }
    output.add(meta, Body::Counted);
    true
}

fn runtime_class(output: &Output, described: Field) -> RuntimeClass {
    let scheduling = described.get("Scheduling");
    let mut class = RuntimeClass {
        overhead: output.amounts(described.get("Overhead").get("Pod Fixed")),
        ..RuntimeClass::default()
    };
    for label in scheduling.get("Node Selector").fields() {
        let value = label.value().unwrap_or_default().to_owned();
        class
            .scheduling
            .node_selector
            .0
            .push((label_key(label.name()), value));
    }
    // Nothing marks where an item starts, but each one's fields are in alphabetical order.
    let lines = scheduling.get("Tolerations").beneath;
    let name = |text: &str| text.split(':').next().map(str::to_owned);
    for item in lines.chunk_by(|line, next| name(line.text) < name(next.text)) {
        let value = toleration(Field::holding(item));
        class.scheduling.tolerations.push(Spanned {
            value,
            span: output.line_span(item[0]),
        });
    }
    class
}

/// kubectl leaves a key alone if it has more than letters and dashes.
fn label_key(printed: &str) -> String {
    if printed.contains(['.', '/']) {
        return printed.to_owned();
    }
    printed.replace(' ', "").to_ascii_lowercase()
}

fn toleration(item: Field) -> Toleration {
    let text = |name| item.get(name).value().unwrap_or_default();
    Toleration {
        key: text("Key").to_owned(),
        value: if text("Operator") == "Exists" {
            None
        } else {
            Some(text("Value").to_owned())
        },
        effect: Effect::parse(text("Effect")),
    }
}

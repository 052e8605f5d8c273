//! Fixes that add a toleration or a node selector. Each is offered only if, with it, the workload's pods all schedule.

use crate::engine::advise::nodes::{Demand, Steering};
use crate::engine::facts::Facts;
use crate::engine::rules::fix::{Editor, Fix, NewEntry};
use crate::text::Phrase;

/// Every trial places the whole cluster again, so only a rule's first findings get fixes.
pub const MAX_FIXED: usize = 5;

pub fn steer(facts: &Facts, index: usize, steering: &Steering, title: Phrase) -> Option<Fix> {
    let (cluster, workload) = (&facts.cluster, &facts.cluster.workloads[index]);
    let pod = &workload.spec.template.scheduling;
    let quoted = |text: &str| serde_json::to_string(text).unwrap_or_default();
    let (block, key, value) = match steering {
        Steering::TolerateAll => (
            pod.without_tolerations?,
            "tolerations",
            r#"[{"operator": "Exists"}]"#.to_owned(),
        ),
        Steering::Tolerate(taints) => {
            let items = taints.iter().map(|taint| {
                let [key, value, effect] =
                    [&taint.key, &taint.value, taint.effect.name()].map(quoted);
                format!(r#"{{"key": {key}, "value": {value}, "effect": {effect}}}"#)
            });
            (
                pod.without_tolerations?,
                "tolerations",
                format!("[{}]", items.collect::<Vec<_>>().join(", ")),
            )
        }
        Steering::Select(key, value) => (
            pod.without_selector?,
            "nodeSelector",
            format!("{{{}: {}}}", quoted(key), quoted(value)),
        ),
    };
    // A DaemonSet on more nodes has more pods, which a quota might refuse.
    let is_safe = !facts.nodes.is_large && (!workload.is_daemon() || workload.quotas.is_empty());
    (is_safe && Demand::of(cluster).is_helped_by(cluster, index, steering)).then_some(())?;
    let mut editor = Editor::new(facts);
    editor.insert(block, &[NewEntry::Json(key, value)])?;
    editor.finish(title)
}

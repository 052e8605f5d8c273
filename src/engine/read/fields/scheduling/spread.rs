//! `topologySpreadConstraints`.

use super::validate::one_of;
use super::{affinity, selector};
use crate::engine::model::{Span, Spread};
use crate::engine::read::fields::decoder::Decoder;
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "maxSkew", "topologyKey", "whenUnsatisfiable", "labelSelector", "minDomains", "nodeAffinityPolicy",
    "nodeTaintsPolicy", "matchLabelKeys",
];

/// No pod has more than a few, and each is held against the others.
const MAX_COMPARED: usize = 32;

pub fn read<'a>(d: &mut Decoder<'a>, list: Node<'a>) -> Vec<Spread> {
    let items = d.list(list, "[]v1.TopologySpreadConstraint");
    let all: Vec<Spread> = items.clone().map(|item| read_constraint(d, item)).collect();
    for (index, (constraint, item)) in all.iter().zip(items).enumerate().take(MAX_COMPARED) {
        if all[index + 1..].iter().any(|later| {
            later.topology_key == constraint.topology_key && later.required == constraint.required
        }) {
            let action = item.get("whenUnsatisfiable").text().unwrap_or_default();
            let detail = format!(
                "Duplicate value: \"{{{}, {action}}}\"",
                constraint.topology_key
            );
            d.invalid_at(item, "{topologyKey, whenUnsatisfiable}", &detail);
        }
    }
    all
}

fn read_constraint<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Spread {
    d.fields(node, "v1.TopologySpreadConstraint", FIELDS);
    let max_skew = positive(d, node, "maxSkew", 0);
    let topology_key = affinity::topology_key(d, node);
    let action = one_of(
        d,
        node.get("whenUnsatisfiable"),
        &["DoNotSchedule", "ScheduleAnyway"],
    );
    if action.is_empty() {
        let detail =
            r#"Unsupported value: "": supported values: "DoNotSchedule", "ScheduleAnyway""#;
        d.invalid_at(node, "whenUnsatisfiable", detail);
    }
    let min_domains = positive(d, node, "minDomains", 1);
    let required = action == "DoNotSchedule";
    if !required && !node.get("minDomains").is_null() {
        let rule = "can only use minDomains if whenUnsatisfiable=DoNotSchedule";
        d.invalid_at(
            node,
            "minDomains",
            &format!("Invalid value: {min_domains}: {rule}, not {action}"),
        );
    }
    let [on_affinity, on_taints] = ["nodeAffinityPolicy", "nodeTaintsPolicy"]
        .map(|field| one_of(d, node.get(field), &["Honor", "Ignore"]));
    Spread {
        topology_key,
        max_skew,
        required,
        // `minDomains` is refused beside `ScheduleAnyway`.
        action_span: if node.get("minDomains").is_null() {
            node.get("whenUnsatisfiable").span()
        } else {
            Span::NOWHERE
        },
        pods: selector::pods(d, node),
        min_domains,
        ignores_affinity: on_affinity == "Ignore",
        honors_taints: on_taints == "Honor",
    }
}

fn positive<'a>(d: &mut Decoder<'a>, node: Node<'a>, field: &str, default: i64) -> i64 {
    let value = d
        .int32(node.get(field))
        .map_or(default, |number| number.value);
    if value <= 0 {
        d.invalid_at(
            node,
            field,
            &format!("Invalid value: {value}: must be greater than zero"),
        );
    }
    value
}

//! The fields of a pod's spec that decide where it runs.

pub mod affinity;
mod ports;
mod selector;
mod spread;
mod validate;

pub use ports::host_port;
pub use selector::{labels as label_selector, node_term};
pub use validate::{EFFECTS, one_of};

use crate::engine::model::{Effect, Scheduling, Spanned, Toleration};
use crate::engine::read::fields::decoder::Decoder;
use crate::engine::read::syntax::Node;

/// Takes a pod's spec, or the `scheduling` of a RuntimeClass, which has two of the same fields.
pub fn read<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> Scheduling {
    let host_network = d.bool(spec.get("hostNetwork")) == Some(true);
    let node_selector = spec.get("nodeSelector");
    let block = |node: Node| node.exists().then(|| node.block());
    let mut scheduling = Scheduling {
        node_name: d.text(spec.get("nodeName")),
        node_selector: validate::checked_labels(d, node_selector),
        tolerations: d
            .list(spec.get("tolerations"), "[]v1.Toleration")
            .map(|item| toleration(d, item))
            .collect(),
        spread: spread::read(d, spec.get("topologySpreadConstraints")),
        host_network,
        host_ports: ports::read(d, spec, host_network),
        selection_span: node_selector.key().span(),
        block: spec.is_map().then(|| spec.block()),
        tolerations_block: block(spec.get("tolerations")),
        selector_block: block(node_selector),
        ..Scheduling::default()
    };
    affinity::read(d, spec.get("affinity"), &mut scheduling);
    scheduling
}

fn toleration<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Spanned<Toleration> {
    d.fields(
        node,
        "v1.Toleration",
        &["key", "operator", "value", "effect", "tolerationSeconds"],
    );
    let [key, operator, value, effect] = ["key", "operator", "value", "effect"]
        .map(|field| d.string(node.get(field)).unwrap_or_default());
    if !key.is_empty() {
        validate::check_key(d, node.get("key"), key);
    } else if operator != "Exists" {
        let rule = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        d.invalid_at(
            node,
            "operator",
            &format!("Invalid value: \"{operator}\": {rule}"),
        );
    }
    if d.int64(node.get("tolerationSeconds")).is_some() && effect != "NoExecute" {
        let rule = "effect must be 'NoExecute' when `tolerationSeconds` is set";
        d.invalid_at(
            node,
            "effect",
            &format!("Invalid value: \"{effect}\": {rule}"),
        );
    }
    // The server blames the operator for a bad value.
    let fault = match operator {
        "" | "Equal" => validate::value_fault(value),
        "Exists" if !value.is_empty() => Some("value must be empty when `operator` is 'Exists'"),
        _ => None,
    };
    if let Some(rule) = fault {
        d.invalid_at(
            node,
            "operator",
            &format!("Invalid value: \"{value}\": {rule}"),
        );
    }
    one_of(d, node.get("operator"), &["Equal", "Exists"]);
    one_of(d, node.get("effect"), &EFFECTS);
    let value = match operator {
        "Exists" => None,
        _ => Some(value.to_owned()),
    };
    Spanned {
        value: Toleration {
            key: key.to_owned(),
            value,
            effect: Effect::parse(effect),
        },
        span: node.first_span(),
    }
}

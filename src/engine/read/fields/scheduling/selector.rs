//! Selectors of nodes and of pods.

use super::validate::{check_key, check_value, checked_labels};
use crate::engine::model::{NodeTerm, Operator, PodSelector, Requirement, Selector};
use crate::engine::read::fields::decoder::Decoder;
use crate::engine::read::syntax::Node;

/// What an expression tests, which decides the operators that it may use and the server's wording.
#[derive(Clone, Copy, PartialEq)]
enum Tested {
    Label,
    NodeLabel,
    NodeField,
}

pub fn node_term<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> NodeTerm {
    d.fields(
        node,
        "v1.NodeSelectorTerm",
        &["matchExpressions", "matchFields"],
    );
    NodeTerm {
        labels: Selector(expressions(
            d,
            node.get("matchExpressions"),
            Tested::NodeLabel,
        )),
        names: expressions(d, node.get("matchFields"), Tested::NodeField),
    }
}

/// The `labelSelector` of a term or a constraint, and the keys that narrow it.
pub fn pods<'a>(d: &mut Decoder<'a>, term: Node<'a>) -> PodSelector {
    let labels = labels(d, term.get("labelSelector"));
    let [same_keys, different_keys] = ["matchLabelKeys", "mismatchLabelKeys"].map(|field| {
        let keys = d.strings(term.get(field));
        if !keys.is_empty() && labels.is_none() {
            d.invalid(
                term.get(field),
                "Forbidden: must not be specified when labelSelector is not set",
            );
        }
        keys
    });
    PodSelector {
        labels,
        same_keys,
        different_keys,
    }
}

pub fn labels<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<Selector> {
    d.fields(
        node,
        "v1.LabelSelector",
        &["matchLabels", "matchExpressions"],
    );
    let Selector(mut all) = Selector::of(&checked_labels(d, node.get("matchLabels")));
    all.extend(expressions(d, node.get("matchExpressions"), Tested::Label));
    node.is_map().then_some(Selector(all))
}

fn expressions<'a>(d: &mut Decoder<'a>, list: Node<'a>, tested: Tested) -> Vec<Requirement> {
    let go_type = if tested == Tested::Label {
        "[]v1.LabelSelectorRequirement"
    } else {
        "[]v1.NodeSelectorRequirement"
    };
    d.list(list, go_type)
        .filter_map(|item| expression(d, item, &go_type[2..], tested))
        .collect()
}

fn expression<'a>(
    d: &mut Decoder<'a>,
    node: Node<'a>,
    go_type: &str,
    tested: Tested,
) -> Option<Requirement> {
    d.fields(node, go_type, &["key", "operator", "values"]);
    let [key, written] =
        ["key", "operator"].map(|field| d.string(node.get(field)).unwrap_or_default());
    let values = d.strings(node.get("values"));
    let operator = match (written, tested) {
        ("In", _) => Operator::In,
        ("NotIn", _) => Operator::NotIn,
        ("Exists", Tested::Label | Tested::NodeLabel) => Operator::Exists,
        ("DoesNotExist", Tested::Label | Tested::NodeLabel) => Operator::DoesNotExist,
        ("Gt", Tested::NodeLabel) => Operator::Gt,
        ("Lt", Tested::NodeLabel) => Operator::Lt,
        _ => {
            d.invalid_at(
                node,
                "operator",
                &format!("Invalid value: \"{written}\": not a valid selector operator"),
            );
            return None;
        }
    };
    if let Some(fault) = count_fault(operator, values.len(), tested) {
        d.invalid_at(node, "values", fault);
    }
    if tested != Tested::NodeField {
        check_key(d, node.get("key"), key);
        for (item, value) in node.get("values").items().zip(&values) {
            check_value(d, item, value);
        }
    } else if key != "metadata.name" {
        d.invalid_at(
            node,
            "key",
            &format!("Invalid value: \"{key}\": not a valid field selector key"),
        );
    }
    Some(Requirement {
        key: key.to_owned(),
        operator,
        values,
    })
}

fn count_fault(operator: Operator, values: usize, tested: Tested) -> Option<&'static str> {
    match operator {
        _ if tested == Tested::NodeField && values != 1 => Some(
            "Required value: must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
        ),
        Operator::In | Operator::NotIn if values == 0 => {
            Some("Required value: must be specified when `operator` is 'In' or 'NotIn'")
        }
        Operator::Exists | Operator::DoesNotExist if values > 0 => {
            Some("Forbidden: may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
        }
        Operator::Gt | Operator::Lt if values != 1 => {
            Some("Required value: must be specified single value when `operator` is 'Lt' or 'Gt'")
        }
        _ => None,
    }
}

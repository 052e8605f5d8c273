//! `affinity`: to nodes, to pods, and against pods.

use super::selector;
use crate::engine::model::{PodTerm, Scheduling};
use crate::engine::read::fields::decoder::Decoder;
use crate::engine::read::syntax::Node;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const TERM_FIELDS: &[&str] = &[
    "labelSelector",
    "topologyKey",
    "namespaces",
    "namespaceSelector",
    "matchLabelKeys",
    "mismatchLabelKeys",
];

pub const PARTS: [&str; 3] = ["nodeAffinity", "podAffinity", "podAntiAffinity"];

pub fn read<'a>(d: &mut Decoder<'a>, node: Node<'a>, scheduling: &mut Scheduling) {
    if !d.fields(node, "v1.Affinity", &PARTS).is_null() {
        read_parts(d, PARTS.map(|key| node.get(key)), scheduling);
    }
}

/// Takes the [`PARTS`], which an operator may keep under other names.
pub fn read_parts<'a>(
    d: &mut Decoder<'a>,
    [to_nodes, to_pods, against_pods]: [Node<'a>; 3],
    scheduling: &mut Scheduling,
) {
    read_nodes(d, to_nodes, scheduling);
    for (part, go_type, is_anti_affinity) in [
        (to_pods, "v1.PodAffinity", false),
        (against_pods, "v1.PodAntiAffinity", true),
    ] {
        let terms = d.fields(part, go_type, &[REQUIRED, PREFERRED]);
        for item in d.list(terms.get(REQUIRED), "[]v1.PodAffinityTerm") {
            scheduling
                .pod_terms
                .push(pod_term(d, item, is_anti_affinity, None));
        }
        for item in d.list(terms.get(PREFERRED), "[]v1.WeightedPodAffinityTerm") {
            d.fields(
                item,
                "v1.WeightedPodAffinityTerm",
                &["weight", "podAffinityTerm"],
            );
            let weight = weight(d, item);
            if item.get("podAffinityTerm").is_null() {
                d.invalid_at(
                    item,
                    "podAffinityTerm.topologyKey",
                    "Required value: can not be empty",
                );
            }
            scheduling.pod_terms.push(pod_term(
                d,
                item.get("podAffinityTerm"),
                is_anti_affinity,
                Some(weight),
            ));
        }
    }
}

fn read_nodes<'a>(d: &mut Decoder<'a>, node: Node<'a>, scheduling: &mut Scheduling) {
    d.fields(node, "v1.NodeAffinity", &[REQUIRED, PREFERRED]);
    let required = d.fields(
        node.get(REQUIRED),
        "v1.NodeSelector",
        &["nodeSelectorTerms"],
    );
    if required.is_map() {
        let items = d.list(required.get("nodeSelectorTerms"), "[]v1.NodeSelectorTerm");
        let terms: Vec<_> = items.map(|item| selector::node_term(d, item)).collect();
        if terms.is_empty() {
            d.invalid_at(
                required,
                "nodeSelectorTerms",
                "Required value: must have at least one node selector term",
            );
        }
        scheduling.node_terms = Some(terms);
        scheduling.selection_span = scheduling.selection_span.or(required.key().span());
    }
    for item in d.list(node.get(PREFERRED), "[]v1.PreferredSchedulingTerm") {
        d.fields(
            item,
            "v1.PreferredSchedulingTerm",
            &["weight", "preference"],
        );
        scheduling.preferred_node_terms.push((
            weight(d, item),
            selector::node_term(d, item.get("preference")),
        ));
    }
}

fn pod_term<'a>(
    d: &mut Decoder<'a>,
    node: Node<'a>,
    is_anti_affinity: bool,
    weight: Option<i64>,
) -> PodTerm {
    d.fields(node, "v1.PodAffinityTerm", TERM_FIELDS);
    PodTerm {
        is_anti_affinity,
        weight,
        pods: selector::pods(d, node),
        namespaces: d.strings(node.get("namespaces")),
        namespace_selector: selector::labels(d, node.get("namespaceSelector")),
        topology_key: topology_key(d, node),
    }
}

pub fn topology_key<'a>(d: &mut Decoder<'a>, term: Node<'a>) -> String {
    d.text(term.get("topologyKey")).unwrap_or_else(|| {
        d.invalid_at(term, "topologyKey", "Required value: can not be empty");
        String::new()
    })
}

fn weight<'a>(d: &mut Decoder<'a>, term: Node<'a>) -> i64 {
    let weight = d.int32(term.get("weight")).map_or(0, |weight| weight.value);
    if !(1..=100).contains(&weight) {
        d.invalid_at(
            term,
            "weight",
            &format!("Invalid value: {weight}: must be in the range 1-100"),
        );
    }
    weight
}

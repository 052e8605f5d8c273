//! A StorageClass: whether claims that name no class get it, and where its volumes can be used.

use std::rc::Rc;

use crate::engine::model::{Body, NodeTerm, Operator, Provisioning, Requirement};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const DEFAULT_MARKS: [&str; 2] = [
    "storageclass.kubernetes.io/is-default-class",
    "storageclass.beta.kubernetes.io/is-default-class",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let annotations = object.at(&["metadata", "annotations"]);
    let is_replicated = Provisioning::REPLICATION_KEYS.iter().any(|key| {
        let value = object.at(&["parameters", key]).str();
        value.is_some_and(Provisioning::asks_for_replication)
    });
    let topologies = d.list(object.get("allowedTopologies"), "[]v1.TopologySelectorTerm");
    let provisioning = Provisioning {
        provisioner: d.text(object.get("provisioner")).unwrap_or_default(),
        is_replicated,
        allowed_topologies: topologies.map(|term| topology_term(d, term)).collect(),
    };
    Body::StorageClass {
        provisioning: Rc::new(provisioning),
        is_default: DEFAULT_MARKS
            .iter()
            .any(|mark| annotations.get(mark).str() == Some("true")),
    }
}

fn topology_term<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> NodeTerm {
    let mut term = NodeTerm::default();
    for expression in node.get("matchLabelExpressions").items() {
        term.labels.0.push(Requirement {
            key: d.text(expression.get("key")).unwrap_or_default(),
            operator: Operator::In,
            values: d.strings(expression.get("values")),
        });
    }
    term
}

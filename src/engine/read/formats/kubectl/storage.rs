//! The lines of a description that decide where a volume can be used.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use super::scheduling::requirement;
use crate::engine::model::{Body, NodeTerm, Provisioning, Selector, Volume};

/// A claim's are printed short, and a template's in full.
pub fn is_for_many_nodes(claim: Field) -> bool {
    let modes = claim.get("Access Modes").value().unwrap_or_default();
    ["RWX", "ROX", "Many"]
        .iter()
        .any(|mode| modes.contains(mode))
}

pub fn read_class(output: &mut Output, described: Field) {
    let parameters = described.get("Parameters").value().unwrap_or_default();
    let provisioner = described.get("Provisioner").value().unwrap_or_default();
    let provisioning = Provisioning {
        provisioner: provisioner.to_owned(),
        is_replicated: parameters
            .split([',', '='])
            .any(Provisioning::asks_for_replication),
        allowed_topologies: terms(described.get("AllowedTopologies")),
    };
    let body = Body::StorageClass {
        is_default: described.get("IsDefaultClass").is_true(),
        provisioning: Rc::new(provisioning),
    };
    let meta = output.cluster_meta("storage.k8s.io", "StorageClass", described);
    output.add(meta, body);
}

pub fn read_volume(output: &mut Output, described: Field) {
    let terms = terms(described.get("Node Affinity").get("Required Terms"));
    // It is printed as `namespace/name`.
    let claim = described.get("Claim").reference();
    let volume = Volume {
        node_terms: (!terms.is_empty()).then_some(terms),
        claim: claim.map(|claim| (claim.kind, claim.name)),
    };
    let meta = output.cluster_meta("", "PersistentVolume", described);
    output.add(meta, Body::Volume(Rc::new(volume)));
}

/// Each is printed as `Term 0:  key in [a, b]`, with a line for each further expression.
fn terms(listed: Field) -> Vec<NodeTerm> {
    let mut terms = Vec::new();
    for number in 0..listed.fields().count() {
        let mut expressions = Vec::new();
        for line in listed.get(&format!("Term {number}")).values() {
            let as_selector = line.replace('[', "(").replace(']', ")").replace(", ", ",");
            expressions.push(requirement(&as_selector));
        }
        if expressions.is_empty() {
            break;
        }
        terms.push(NodeTerm {
            labels: Selector(expressions),
            names: Vec::new(),
        });
    }
    terms
}

//! The Prometheus operator's Prometheus and Alertmanager, each of which becomes a StatefulSet.

use std::rc::Rc;

use super::building::{added, borrowed_spec, chosen, main_container};
use crate::engine::model::{
    Body, Container, Count, Guess, Inventory, Requirements, Role, Spanned, Update, Workload,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::{Decoder, claim, parts};
use crate::engine::read::syntax::Node;

const RELOADER: [(&str, Quantity); 2] = [
    ("cpu", Quantity::from_millis(10)),
    ("memory", Quantity::from_mebibytes(50)),
];

pub fn prometheus<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    let mut containers = vec![main_container(d, "prometheus", spec)];
    if spec.get("thanos").is_map() {
        containers.push(main_container(d, "thanos-sidecar", spec.get("thanos")));
    }
    stateful_set(d, spec, containers)
}

pub fn alertmanager<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    let mut container = main_container(d, "alertmanager", spec);
    let requests = &mut container.resources.requests;
    if requests.get("memory").is_none() {
        requests
            .entries
            .extend(chosen(&[("memory", Quantity::from_mebibytes(200))]).entries);
    }
    stateful_set(d, spec, vec![container])
}

fn stateful_set<'a>(d: &mut Decoder<'a>, spec: Node<'a>, mut containers: Vec<Container>) -> Body {
    let sizes = Requirements {
        requests: chosen(&RELOADER),
        limits: chosen(&RELOADER),
        block: None,
    };
    containers.push(added("config-reloader", Role::Regular, sizes.clone()));
    containers.push(added("init-config-reloader", Role::Init, sizes));
    let mut template = borrowed_spec(d, spec);
    for own in &mut containers {
        if let Some(at) = template
            .containers
            .iter()
            .position(|patch| patch.name == own.name)
        {
            merge(own, template.containers.remove(at));
        }
    }
    containers.append(&mut template.containers);
    parts::name_and_order(&mut containers);
    template.containers = containers;
    template.labels = d.labels(spec.at(&["podMetadata", "labels"]));
    let shards = d
        .int32(spec.get("shards"))
        .map_or(1, |shards| shards.value.max(1));
    let replicas = d.int32(spec.get("replicas")).unwrap_or(Spanned {
        value: 1,
        span: d.meta.span,
    });
    let storage = spec.at(&["storage", "volumeClaimTemplate"]);
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(Some(Spanned {
            value: replicas.value.saturating_mul(shards),
            ..replicas
        })),
        update: Update::InPlace,
        template,
        claims: storage
            .is_map()
            .then(|| claim::template(d, storage, storage.at(&["metadata", "name"])))
            .into_iter()
            .collect(),
        intermediate: Some("count/statefulsets.apps"),
        guess: Some(Guess::OperatorDefaults),
        ..Workload::default()
    }))
}

/// A container with the name of one of the operator's own changes it, key by key.
fn merge(own: &mut Container, patch: Container) {
    let Requirements {
        requests, limits, ..
    } = patch.resources;
    for (list, patch) in [
        (&mut own.resources.requests, requests),
        (&mut own.resources.limits, limits),
    ] {
        let patched = patch.amounts();
        list.entries.retain(|entry| !patched.has(&entry.name));
        list.entries.extend(patch.entries);
    }
}

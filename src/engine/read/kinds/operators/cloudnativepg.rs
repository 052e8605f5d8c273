//! CloudNativePG's Cluster and Pooler.

use std::rc::Rc;

use super::building::{added, borrowed_spec, main_container};
use crate::engine::model::{
    Body, Claim, Container, Count, Inventory, ResourceList, Role, Update, Workload,
};
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::syntax::Node;

pub fn cluster<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    let postgres = main_container(d, "postgres", spec);
    let mut same = postgres.resources.clone();
    // A slip is reported once, for the container that it was written for.
    for list in [&mut same.requests, &mut same.limits] {
        list.entries.retain(|entry| entry.value.is_ok());
        list.entries
            .iter_mut()
            .for_each(|entry| entry.editable = false);
    }
    // Its node selector and tolerations stand under `affinity`.
    let mut template = borrowed_spec(d, spec.get("affinity"));
    template.containers = vec![added("bootstrap-controller", Role::Init, same), postgres];
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(d.int32(spec.get("instances"))),
        update: Update::InPlace,
        template,
        claims: ["storage", "walStorage"]
            .into_iter()
            .filter_map(|key| claim(d, key, spec.get(key)))
            .collect(),
        ..Workload::default()
    }))
}

pub fn pooler<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    let mut template = pod::template(d, spec.get("template"), "spec.template.spec");
    if !template
        .containers
        .iter()
        .any(|own| own.name == "pgbouncer")
    {
        template.containers.push(Container {
            name: "pgbouncer".to_owned(),
            span: d.meta.span,
            ..Container::default()
        });
    }
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(d.int32(spec.get("instances"))),
        update: Update::Rolling {
            surge: None,
            unavailable: None,
        },
        template,
        ..Workload::default()
    }))
}

fn claim<'a>(d: &mut Decoder<'a>, name: &str, storage: Node<'a>) -> Option<Claim> {
    let own_or = |key, path| {
        Some(storage.get(key))
            .filter(|own| !own.is_null())
            .unwrap_or(storage.get("pvcTemplate").at(path))
    };
    let size = d.quantity(
        "storage",
        own_or("size", &["resources", "requests", "storage"]),
    )?;
    Some(Claim {
        name: name.to_owned(),
        class: d.text(own_or("storageClass", &["storageClassName"])),
        span: size.span,
        requests: ResourceList {
            entries: vec![size],
            block: None,
        },
        ..Claim::default()
    })
}

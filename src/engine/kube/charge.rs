//! What each object costs a ResourceQuota, as upstream's quota evaluators count it.

use std::borrow::Cow;

use super::classes::Classes;
use super::pod::Pod;
use super::resource_names::{is_container_resource, is_extended_resource, is_huge_pages};
use crate::engine::model::{Body, Claim, Meta, Object, Side, Workload};
use crate::engine::quantity::{Amounts, Key, Quantity};

pub const ONE: Quantity = Quantity::from_units(1);

/// A quota's key for one side of a resource, if quotas track it.
pub fn key_of(side: Side, resource: &str) -> Option<Key> {
    Some(match (side, resource) {
        (Side::Requests, "cpu") => "requests.cpu".into(),
        (Side::Requests, "memory") => "requests.memory".into(),
        (Side::Limits, "cpu") => "limits.cpu".into(),
        (Side::Limits, "memory") => "limits.memory".into(),
        (_, "ephemeral-storage") => format!("{}.{resource}", side.key()).into(),
        (Side::Requests, _) if is_huge_pages(resource) || is_extended_resource(resource) => {
            format!("requests.{resource}").into()
        }
        _ => return None,
    })
}

/// The side and the resource that a quota's key adds up, if it is about a pod's resources.
pub fn resource_of(key: &str) -> Option<(Side, &str)> {
    match key.split_once('.') {
        Some(("requests", "storage")) => None,
        Some(("requests", resource)) => Some((Side::Requests, resource)),
        Some(("limits", resource @ ("cpu" | "memory" | "ephemeral-storage"))) => {
            Some((Side::Limits, resource))
        }
        _ if is_container_resource(key) => Some((Side::Requests, key)),
        _ => None,
    }
}

/// Several of a quota's keys have two spellings, such as `cpu` and `requests.cpu`. This is the one
/// that charges use.
pub fn canonical_key(key: &str) -> Cow<'_, str> {
    match key {
        _ if is_container_resource(key) => format!("requests.{key}").into(),
        "configmaps" | "secrets" | "services" | "replicationcontrollers" | "resourcequotas" => {
            format!("count/{key}").into()
        }
        "count/persistentvolumeclaims" => "persistentvolumeclaims".into(),
        _ => key.into(),
    }
}

/// How much of a quota's `key` a charge holds.
pub fn amount(charge: &Amounts, key: &str) -> Quantity {
    match key {
        // Unlike `pods`, it counts finished pods too.
        "count/pods" => charge.of("pods") + charge.of(key),
        _ => charge.of(&canonical_key(key)),
    }
}

pub fn of_pod(pod: &Pod) -> Amounts {
    let mut charge = Amounts::from_iter([("pods", ONE)]);
    for side in Side::BOTH {
        for (resource, amount) in pod.effective.side(side).iter() {
            // A negative amount is refused, and must not shrink a total meanwhile.
            if let Some(key) = key_of(side, resource)
                && !amount.is_negative()
            {
                charge.set(key, amount);
            }
        }
    }
    charge
}

pub fn of_claim(claim: &Claim, classes: &Classes) -> Amounts {
    let size = claim.requests.amounts().of("storage").max(Quantity::ZERO);
    let size = if size.is_whole() {
        size
    } else {
        size.round_up_to(ONE).like(size)
    };
    let mut charge = Amounts::default();
    for (key, amount) in [("persistentvolumeclaims", ONE), ("requests.storage", size)] {
        charge.set(key, amount);
        if let Some(class) = classes.storage_of(claim) {
            charge.set(format!("{class}.storageclass.storage.k8s.io/{key}"), amount);
        }
    }
    charge
}

/// A pod with all its claims.
pub fn of_replica(pod: &Pod, workload: &Workload, classes: &Classes) -> Amounts {
    let mut charge = of_pod(pod);
    for claim in workload
        .claims
        .iter()
        .chain(&workload.template.ephemeral_claims)
    {
        charge.add_all(&of_claim(claim, classes), 1);
    }
    charge
}

/// The object itself, apart from any pods that it makes.
pub fn of_object(object: &Object, classes: &Classes) -> Amounts {
    let mut charge = Amounts::from_iter([(count_key(&object.meta), ONE)]);
    match &object.body {
        Body::Claim(claim) => return of_claim(claim, classes),
        Body::Service(service) => {
            charge.set(
                "services.loadbalancers",
                ONE * service.is_load_balancer.into(),
            );
            charge.set("services.nodeports", ONE * service.node_ports);
        }
        _ => {}
    }
    charge
}

/// `count/RESOURCE.GROUP`, with the plural guessed as kubectl guesses it.
fn count_key(meta: &Meta) -> String {
    let kind = meta.kind.to_ascii_lowercase();
    let plural = match kind.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if kind == "endpoints" => kind,
        _ if kind.ends_with('s') => kind + "es",
        _ => kind + "s",
    };
    if meta.group.is_empty() {
        format!("count/{plural}")
    } else {
        format!("count/{plural}.{}", meta.group)
    }
}

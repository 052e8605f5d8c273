//! Kinds that are not built in: a file for each operator that podfit knows, and a guess for the rest.

mod argo;
mod cloudnativepg;
mod keda;
mod knative;
mod openshift;
mod prometheus;
mod unknown;

use std::rc::Rc;

use foldhash::HashSet;

use crate::engine::model::{
    Autoscaler, Body, Container, FieldError, Guess, InputFormat, Inventory, Meta, Metric, Object,
    PodTemplate, Reference, Requirements, ResourceList, Role, Span, Spanned, Workload,
    WrittenQuantity,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::syntax::Node;

/// Takes the object's `spec`. It may add further objects that stand for part of it, such as an autoscaler.
type ReadKind = for<'a> fn(&mut Decoder<'a>, Node<'a>, &mut Inventory) -> Body;

const KINDS: &[(&str, &str, ReadKind)] = &[
    ("argoproj.io", "Rollout", argo::rollout),
    ("keda.sh", "ScaledObject", keda::scaled_object),
    ("keda.sh", "ScaledJob", keda::scaled_job),
    (
        "apps.openshift.io",
        "DeploymentConfig",
        openshift::deployment_config,
    ),
    ("", "DeploymentConfig", openshift::deployment_config),
    ("serving.knative.dev", "Service", knative::service),
    (
        "monitoring.coreos.com",
        "Prometheus",
        prometheus::prometheus,
    ),
    (
        "monitoring.coreos.com",
        "PrometheusAgent",
        prometheus::prometheus,
    ),
    (
        "monitoring.coreos.com",
        "Alertmanager",
        prometheus::alertmanager,
    ),
    ("postgresql.cnpg.io", "Cluster", cloudnativepg::cluster),
    ("postgresql.cnpg.io", "Pooler", cloudnativepg::pooler),
];

/// Reads an object whose kind is not built in. Its metadata is in the decoder already.
pub fn read<'a>(mut d: Decoder<'a>, object: Node<'a>, found: &mut Inventory) {
    match KINDS
        .iter()
        .find(|(group, kind, _)| *group == d.meta.group && *kind == d.meta.kind)
    {
        Some((_, _, read_kind)) => {
            let own_field_errors = d.field_errors.len();
            let body = read_kind(&mut d, object.get("spec"), found);
            // The operator has its own schema, which need not be a pod's in every detail.
            let borrowed = d.field_errors.split_off(own_field_errors);
            d.field_errors
                .extend(borrowed.into_iter().filter(FieldError::hides_resources));
            found.objects.push(d.finish(body));
        }
        None if d.meta.group == "kustomize.config.k8s.io" => {
            found.take_for(InputFormat::Recipe, object.first_span())
        }
        None => unknown::read(d, object, found),
    }
}

pub fn finish(inventory: &mut Inventory) {
    argo::resolve_references(inventory);
    prefer_what_was_made(inventory);
}

/// In a dump, what an operator made is known, so it counts in place of podfit's idea of it.
fn prefer_what_was_made(inventory: &mut Inventory) {
    let guess = |object: &Object| {
        workload(object)
            .and_then(|workload| workload.guess)
            .filter(|_| object.meta.live)
    };
    let is_inferred =
        |object: &Object| guess(object).is_some_and(|guess| guess != Guess::InitOrSidecar);
    if !inventory.objects.iter().any(|object| is_inferred(object)) {
        return;
    }
    let objects = inventory.objects.clone();
    let mut makers = HashSet::default();
    for meta in objects
        .iter()
        .filter(|object| workload(object).is_some())
        .map(|object| &object.meta)
    {
        let service = meta
            .labels
            .get(knative::SERVICE_LABEL)
            .map(|name| ("Service", name));
        let maker = service.or(meta
            .owner
            .as_ref()
            .map(|owner| (owner.kind.as_str(), owner.name.as_str())));
        makers.extend(maker.map(|(kind, name)| (meta.namespace.as_deref(), kind, name)));
    }
    for object in inventory
        .objects
        .iter_mut()
        .filter(|object| is_inferred(object))
    {
        let meta = object.meta.clone();
        let name = meta
            .name
            .split(unknown::PART_MARK)
            .next()
            .unwrap_or_default();
        if makers.contains(&(meta.namespace.as_deref(), meta.kind.as_str(), name)) {
            *object = Rc::new(Object {
                meta: meta.clone(),
                body: Body::Counted,
                field_errors: Vec::new(),
            });
        }
    }
}

fn workload(object: &Object) -> Option<&Workload> {
    if let Body::Workload(workload) = &object.body {
        Some(workload)
    } else {
        None
    }
}

/// A container that the operator adds.
fn added(name: &str, role: Role, resources: Requirements) -> Container {
    Container {
        name: name.to_owned(),
        role,
        resources,
        injected: true,
        ..Container::default()
    }
}

/// Amounts that the operator chooses.
fn chosen(amounts: &[(&str, Quantity)]) -> ResourceList {
    let entries = amounts
        .iter()
        .map(|(name, amount)| WrittenQuantity::derived(name, *amount, Span::NOWHERE));
    ResourceList {
        entries: entries.collect(),
        block: None,
    }
}

/// The container that a `spec.resources` is for.
fn main_container<'a>(d: &mut Decoder<'a>, name: &str, spec: Node<'a>) -> Container {
    let (resources, block) = (
        pod::requirements(d, spec.get("resources")),
        spec.is_map().then(|| spec.block()),
    );
    Container {
        name: name.to_owned(),
        resources,
        span: d.meta.span,
        block,
        ..Container::default()
    }
}

/// A pod spec of which an operator's kind has only some keys, among others of its own.
fn borrowed_spec<'a>(d: &Decoder<'a>, spec: Node<'a>) -> PodTemplate {
    let mut template = pod::spec(&mut Decoder::new(spec, d.meta.clone()), spec, "spec");
    template.resources = None;
    template
}

/// For a kind that is its own autoscaler.
fn add_autoscaler(d: &Decoder, min: Spanned<i64>, max: Spanned<i64>, found: &mut Inventory) {
    let target = Reference {
        kind: d.meta.kind.clone(),
        name: d.meta.name.clone(),
    };
    let autoscaler = Autoscaler {
        target,
        min: Some(min),
        max: Some(max),
        scales_to_zero: true,
        metrics: vec![Metric::Other],
    };
    let meta = Meta {
        kind: "PodAutoscaler".to_owned(),
        ..d.meta.clone()
    };
    found.objects.push(Rc::new(Object {
        meta,
        body: Body::Autoscaler(Rc::new(autoscaler)),
        field_errors: Vec::new(),
    }));
}

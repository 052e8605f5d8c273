//! A HorizontalPodAutoscaler, in version 1 or 2.

use std::rc::Rc;

use crate::engine::model::{Autoscaler, Body, Feature, Metric, MetricTarget, Reference};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

const V1_FIELDS: &[&str] = &[
    "scaleTargetRef",
    "minReplicas",
    "maxReplicas",
    "targetCPUUtilizationPercentage",
];
const V2_FIELDS: &[&str] = &[
    "scaleTargetRef",
    "minReplicas",
    "maxReplicas",
    "metrics",
    "behavior",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let is_v1 = match object.get("apiVersion").text() {
        Some(version) => version.ends_with("v1"),
        None => !object.at(&["spec", "metrics"]).exists(),
    };
    let spec = d.spec(
        object,
        "v2.HorizontalPodAutoscalerSpec",
        if is_v1 { V1_FIELDS } else { V2_FIELDS },
    );
    let target = d.fields(
        spec.get("scaleTargetRef"),
        "v2.CrossVersionObjectReference",
        &["apiVersion", "kind", "name"],
    );
    check_target_version(d, object, target);
    for direction in ["scaleUp", "scaleDown"] {
        let tolerance = spec.at(&["behavior", direction, "tolerance"]);
        d.note_feature(Feature::AutoscalerTolerance, tolerance);
    }
    let mut name = |key| d.text(target.get(key)).unwrap_or_default();
    let target = Reference {
        kind: name("kind"),
        name: name("name"),
    };
    let mut metrics: Vec<Metric> = d
        .list(spec.get("metrics"), "[]v2.MetricSpec")
        .map(|node| metric(d, node))
        .collect();
    if let Some(percent) = d.int32(spec.get("targetCPUUtilizationPercentage")) {
        metrics.push(Metric::Resource {
            resource: "cpu".to_owned(),
            container: None,
            target: MetricTarget::Utilization(percent.value),
            span: percent.span,
        });
    }
    let min = d.int32(spec.get("minReplicas"));
    let max = d.int32(spec.get("maxReplicas"));
    Body::Autoscaler(Rc::new(Autoscaler {
        target,
        min,
        max,
        metrics,
        ..Autoscaler::default()
    }))
}

/// Since Kubernetes 1.34 a new autoscaler must name its target's API group. A stored one need not.
fn check_target_version<'a>(d: &mut Decoder<'a>, object: Node<'a>, target: Node<'a>) {
    let is_new = object.get("apiVersion").exists() && !d.meta.live;
    let version = target.get("apiVersion").text().unwrap_or_default();
    let has_group = version
        .split_once('/')
        .is_some_and(|(group, _)| !group.is_empty());
    let needs_group = target.get("kind").text() != Some("ReplicationController");
    let why = if version.matches('/').count() > 1 {
        format!("unexpected GroupVersion string: {version}")
    } else if needs_group && !has_group {
        "apiVersion must specify API group".to_owned()
    } else {
        return;
    };
    if is_new {
        if !has_group {
            d.note_feature(Feature::TargetWithoutGroup, target);
        }
        d.invalid_at(
            target,
            "apiVersion",
            &format!("Invalid value: \"{version}\": {why}"),
        );
    }
}

fn metric<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Metric {
    let node = d.fields(
        node,
        "v2.MetricSpec",
        &[
            "type",
            "resource",
            "containerResource",
            "external",
            "object",
            "pods",
        ],
    );
    let source = match d.string(node.get("type")) {
        Some("Resource") => node.get("resource"),
        Some("ContainerResource") => node.get("containerResource"),
        _ => return Metric::Other,
    };
    let source = d.fields(
        source,
        "v2.ResourceMetricSource",
        &["name", "target", "container"],
    );
    let target = d.fields(
        source.get("target"),
        "v2.MetricTarget",
        &["type", "averageUtilization", "averageValue", "value"],
    );
    let resource = d.text(source.get("name")).unwrap_or_default();
    let percent = d.int32(target.get("averageUtilization"));
    let value = target.get("averageValue");
    // The controller goes by which of the two is set, whatever `type` says.
    let (target, span) = match (d.quantity(&resource, value), percent) {
        (Some(amount), _) if !value.is_null() => (MetricTarget::AverageValue(amount), value.span()),
        (_, Some(percent)) => (MetricTarget::Utilization(percent.value), percent.span),
        (_, None) => return Metric::Other,
    };
    Metric::Resource {
        resource,
        container: d.text(source.get("container")),
        target,
        span,
    }
}

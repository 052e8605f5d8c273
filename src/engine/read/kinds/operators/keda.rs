//! KEDA's ScaledObject and ScaledJob.

use std::rc::Rc;

use crate::engine::model::{
    Autoscaler, Body, Count, Guess, Inventory, Metric, MetricTarget, Reference, Spanned, Workload,
    WrittenQuantity,
};
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::kinds::defined::pods::autoscaler;
use crate::engine::read::syntax::Node;

const DEFAULT_MAXIMUM: i64 = 100;

pub fn scaled_object<'a>(d: &mut Decoder<'a>, spec: Node<'a>, _: &mut Inventory) -> Body {
    let target = spec.get("scaleTargetRef");
    let kind = d
        .text(target.get("kind"))
        .unwrap_or_else(|| "Deployment".to_owned());
    let (mut min, max) = range(d, spec);
    if is_on(d, "force-activation") {
        min.value = min.value.max(1);
    }
    let held_at = annotation(d, "paused-replicas");
    let (min, max) = match held_at.text().map(str::parse::<i32>) {
        Some(Ok(count)) => (
            held_at.spanned(i64::from(count)),
            Some(held_at.spanned(count.into())),
        ),
        // The workload stays at the count that it has.
        _ if is_on(d, "paused") => (Spanned { value: 0, ..min }, None),
        _ if is_on(d, "paused-scale-out") => (min, None),
        _ => (min, Some(max)),
    };
    let metrics = spec
        .get("triggers")
        .items()
        .map(|trigger| metric(trigger).unwrap_or(Metric::Other));
    Body::Autoscaler(Rc::new(Autoscaler {
        target: Reference {
            kind,
            name: d.text(target.get("name")).unwrap_or_default(),
        },
        min: Some(min),
        max,
        scales_to_zero: true,
        metrics: metrics.chain([Metric::Other]).collect(),
    }))
}

/// At rest it counts as one Job, as a CronJob does.
pub fn scaled_job<'a>(d: &mut Decoder<'a>, spec: Node<'a>, found: &mut Inventory) -> Body {
    let job = spec.get("jobTargetRef");
    let parallelism = d.int32(job.get("parallelism")).map_or(1, |pods| pods.value);
    let pods_per_job = d
        .int32(job.get("completions"))
        .map_or(parallelism, |pods| pods.value.min(parallelism));
    let pods = |jobs: Spanned<i64>| Spanned {
        value: jobs.value.max(1).saturating_mul(pods_per_job),
        ..jobs
    };
    let (mut min, mut max) = range(d, spec);
    if spec.get("maxReplicaCount").is_null() {
        // The default comes on top of the Jobs that are kept ready.
        max.value += min.value;
    }
    min.value = min.value.min(max.value);
    let idle = is_on(d, "paused") || max.value == 0;
    let above_min = most_jobs(spec.get("scalingStrategy"), max.value - min.value);
    let mut template = pod::template(d, job.get("template"), "spec.jobTargetRef.template.spec");
    let label = ("scaledjob.keda.sh/name".to_owned(), d.meta.name.clone());
    template.labels.0.push(label);
    if let Some(jobs) = above_min {
        max.value = min.value + jobs;
        found
            .objects
            .push(autoscaler(&d.meta, pods(min), pods(max)));
    }
    Body::Workload(Rc::new(Workload {
        count: Count::Replicas(Some(pods(min))),
        template,
        temporary: true,
        idle,
        guess: above_min.is_none().then_some(Guess::OnDemand),
        ..Workload::default()
    }))
}

/// The `custom` strategy counts only a share of the running Jobs against the room, so more than
/// that run. With a share of 0 there is no end to them.
fn most_jobs(strategy: Node, room: i64) -> Option<i64> {
    let share = strategy.get("customScalingRunningJobPercentage").text();
    let share = share.and_then(|text| text.parse::<f64>().ok());
    let (Some("custom"), Some(share)) = (strategy.get("strategy").str(), share) else {
        return Some(room);
    };
    let deduction = strategy.get("customScalingQueueLengthDeduction").int();
    let room = room.saturating_sub(deduction.unwrap_or(0)).max(0);
    let jobs = (room as f64 / share.min(1.0)).ceil();
    (share > 0.0 || room == 0).then_some(i64::from(jobs as i32))
}

fn annotation<'a>(d: &Decoder<'a>, name: &str) -> Node<'a> {
    d.root().at(&[
        "metadata",
        "annotations",
        &format!("autoscaling.keda.sh/{name}"),
    ])
}

fn is_on(d: &Decoder, name: &str) -> bool {
    annotation(d, name)
        .text()
        .is_some_and(|value| !matches!(value, "false" | "False" | "FALSE" | "f" | "F" | "0"))
}

fn range<'a>(d: &mut Decoder<'a>, spec: Node<'a>) -> (Spanned<i64>, Spanned<i64>) {
    let span = d.meta.span;
    let mut bound = |key, value| d.int32(spec.get(key)).unwrap_or(Spanned { value, span });
    (
        bound("minReplicaCount", 0),
        bound("maxReplicaCount", DEFAULT_MAXIMUM),
    )
}

/// The `cpu` and `memory` triggers become the autoscaler's own metrics.
fn metric(trigger: Node) -> Option<Metric> {
    let resource = trigger
        .get("type")
        .str()
        .filter(|kind| ["cpu", "memory"].contains(kind))?;
    let settings = trigger.get("metadata");
    let value = settings.get("value");
    let target = match trigger
        .get("metricType")
        .str()
        .or(settings.get("type").str())?
    {
        "Utilization" => MetricTarget::Utilization(value.text()?.parse().ok()?),
        _ => MetricTarget::AverageValue(WrittenQuantity::parse(
            resource,
            value.text()?,
            value.key().span(),
            value.span(),
        )),
    };
    let container = settings.get("containerName").str().map(str::to_owned);
    Some(Metric::Resource {
        resource: resource.to_owned(),
        container,
        target,
        span: value.span(),
    })
}

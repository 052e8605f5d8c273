//! `kubectl describe hpa`.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use crate::engine::model::{Autoscaler, Body, Metric, MetricTarget};
use crate::engine::read::formats::line::Line;

pub fn read(output: &mut Output, described: Field) {
    let Some(target) = described.get("Reference").reference() else {
        return;
    };
    let lines = described.get("Metrics").beneath.iter();
    let mut metrics: Vec<Metric> = lines
        .map(|line| resource_metric(output, *line).unwrap_or(Metric::Other))
        .collect();
    // No metrics at all would mean the default, which a cut copy does not show.
    if metrics.is_empty() {
        metrics.push(Metric::Other);
    }
    let autoscaler = Autoscaler {
        target,
        min: output.number(described.get("Min replicas")),
        max: output.number(described.get("Max replicas")),
        metrics,
        ..Autoscaler::default()
    };
    let meta = output.meta("autoscaling", "HorizontalPodAutoscaler", described);
    output.add(meta, Body::Autoscaler(Rc::new(autoscaler)));
}

/// `resource cpu of container "app" on pods  (as a percentage of request):  5% (9m) / 70%`.
fn resource_metric(output: &Output, line: Line) -> Option<Metric> {
    let (label, amounts) = line.field()?;
    let (resource, _) = label.strip_prefix("resource ")?.split_once(' ')?;
    let (_current, wanted) = amounts.rsplit_once(" / ")?;
    let target = match wanted.strip_suffix('%') {
        Some(percent) => MetricTarget::Utilization(percent.parse::<i32>().ok()?.into()),
        None => MetricTarget::AverageValue(output.amount(resource, line, wanted)?),
    };
    Some(Metric::Resource {
        resource: resource.to_owned(),
        container: label.split('"').nth(1).map(str::to_owned),
        target,
        span: output.span(line, wanted),
    })
}

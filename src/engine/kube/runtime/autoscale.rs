//! The HorizontalPodAutoscaler's arithmetic: `pkg/controller/podautoscaler/replica_calculator.go`.

use serde::{Deserialize, Serialize};

use crate::engine::kube::WorkloadState;
use crate::engine::kube::count::scaled;
use crate::engine::kube::pod::Pod;
use crate::engine::model::{Autoscaler, Metric, MetricTarget, Role, Span};
use crate::engine::quantity::Quantity;

/// What an autoscaler with no metrics aims at.
const DEFAULT_TARGET: MetricTarget = MetricTarget::Utilization(80);

/// Far more than any real autoscaler has. Each costs a pass over the containers.
const MAX_METRICS: usize = 64;

/// One of an autoscaler's resource metrics, as it applies to a workload.
pub struct ResourceMetric<'a> {
    pub resource: &'a str,
    /// The one container that it watches, if not the whole pod.
    pub container: Option<&'a str>,
    pub target: Result<Target, MetricError>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Utilization { percent: u64, request: Quantity },
    Average(Quantity),
}

/// Why a metric cannot be computed at all.
pub enum MetricError {
    /// These containers, by index, have no request.
    MissingRequests(Vec<usize>),
    /// Pod-level requests lack the resource, or all requests are 0.
    MissingPodRequest,
    NoSuchContainer,
}

/// The fewest replicas that it keeps while it is awake.
pub fn min_replicas(autoscaler: &Autoscaler) -> u64 {
    let (least, _) = scaled(1, autoscaler);
    least
}

/// The metrics of a workload's autoscaler that depend on resources.
pub fn resource_metrics(workload: &WorkloadState) -> Vec<ResourceMetric<'_>> {
    let (Some(autoscaler), Some(object)) = (workload.scaling(), &workload.autoscaler) else {
        return Vec::new();
    };
    let mut metrics = Vec::new();
    let mut add = |resource, container, written: &MetricTarget, span: Span| {
        if let Some(target) = target(&workload.pod, resource, container, written) {
            let span = span.or(object.meta.span);
            metrics.push(ResourceMetric {
                resource,
                container,
                target,
                span,
            });
        }
    };
    if autoscaler.metrics.is_empty() {
        add("cpu", None, &DEFAULT_TARGET, Span::NOWHERE);
    }
    for metric in autoscaler.metrics.iter().take(MAX_METRICS) {
        if let Metric::Resource {
            resource,
            container,
            target,
            span,
        } = metric
        {
            add(resource, container.as_deref(), target, *span);
        }
    }
    metrics
}

/// None for a target that the API server refuses.
fn target(
    pod: &Pod,
    resource: &str,
    container: Option<&str>,
    written: &MetricTarget,
) -> Option<Result<Target, MetricError>> {
    match written {
        MetricTarget::Utilization(percent @ 1..) => {
            let percent = percent.unsigned_abs();
            let request = request(pod, resource, container);
            Some(request.map(|request| Target::Utilization { percent, request }))
        }
        MetricTarget::Utilization(_) => None,
        MetricTarget::AverageValue(written) => match written.value {
            Ok(value) if value.is_positive() => Some(Ok(Target::Average(value))),
            _ => None,
        },
    }
}

/// The denominator of a utilisation: `calculateRequests`.
fn request(pod: &Pod, resource: &str, only: Option<&str>) -> Result<Quantity, MetricError> {
    let has_pod_level = pod
        .level
        .as_ref()
        .is_some_and(|level| !level.requests.is_empty());
    let request = if has_pod_level && only.is_none() {
        pod.effective.requests.of(resource)
    } else {
        container_requests(pod, resource, only)?
    };
    if request.is_positive() {
        Ok(request)
    } else {
        Err(MetricError::MissingPodRequest)
    }
}

fn container_requests(
    pod: &Pod,
    resource: &str,
    only: Option<&str>,
) -> Result<Quantity, MetricError> {
    let mut sum: Option<Quantity> = None;
    let mut missing = Vec::new();
    for (index, container) in pod.containers.iter().enumerate() {
        if container.role == Role::Init || only.is_some_and(|name| name != container.name) {
            continue;
        }
        match container.resources.requests.get(resource) {
            Some(request) => sum = Some(sum.map_or(request, |sum| sum + request)),
            None => missing.push(index),
        }
    }
    if !missing.is_empty() {
        return Err(MetricError::MissingRequests(missing));
    }
    sum.ok_or(MetricError::NoSuchContainer)
}

impl Target {
    /// The use per pod that it aims at.
    pub fn threshold(self) -> Quantity {
        match self {
            Target::Utilization { percent, request } => request.scaled(percent, 100),
            Target::Average(value) => value,
        }
    }

    /// Twice what `pods` carry at the threshold.
    pub fn double_load(self, pods: u64) -> Quantity {
        self.threshold() * pods.max(1) * 2
    }

    /// The range of use per pod in which it does not scale: a tenth either way, in whole percent.
    pub fn tolerance(self) -> (Quantity, Quantity) {
        match self {
            Target::Utilization { percent, request } => {
                let low = percent.saturating_mul(9).div_ceil(10);
                let high = percent.saturating_mul(11) / 10 + 1;
                (request.scaled(low, 100), request.scaled(high, 100))
            }
            Target::Average(value) => (value.scaled(9, 10), value.scaled(11, 10)),
        }
    }

    /// The replicas that it wants when `current` pods share `load`, before its range is applied.
    pub fn desired(self, current: u64, load: Quantity) -> u64 {
        let current = current.max(1);
        // Upstream divides in floating point, and now and then that adds a pod.
        let ratio = match self {
            Target::Utilization { percent, request } => {
                (load * 100).div_floor(request * current) as f64 / percent as f64
            }
            Target::Average(value) => {
                let millis = |amount: Quantity, parts| {
                    amount.div_floor(Quantity::from_millis(1) * parts) as f64
                };
                millis(load, current) / millis(value, 1)
            }
        };
        if (0.9..=1.1).contains(&ratio) {
            current
        } else {
            (ratio * current as f64).ceil() as u64
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cores(millis: i128) -> Quantity {
        Quantity::from_millis(millis)
    }

    const HALF_A_CORE: Target = Target::Utilization {
        percent: 50,
        request: Quantity::from_units(1),
    };

    #[test]
    fn floating_point_adds_a_pod_as_upstream() {
        assert_eq!(HALF_A_CORE.desired(25, cores(560) * 25), 29);
    }

    #[test]
    fn nothing_happens_inside_the_tolerance() {
        assert_eq!(HALF_A_CORE.tolerance(), (cores(450), cores(560)));
        assert_eq!(
            [449, 450, 559, 560].map(|each| HALF_A_CORE.desired(10, cores(each) * 10)),
            [9, 10, 10, 12]
        );
    }

    #[test]
    fn an_average_value_needs_no_request() {
        assert_eq!(Target::Average(cores(200)).desired(2, cores(1000)), 5);
    }
}

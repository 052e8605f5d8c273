//! The HorizontalPodAutoscaler's arithmetic: `pkg/controller/podautoscaler/replica_calculator.go`.

use serde::{Deserialize, Serialize};

use crate::engine::kube::WorkloadState;
use crate::engine::kube::pod::Pod;
use crate::engine::model::{Metric, MetricTarget, Role, Span};
use crate::engine::quantity::Quantity;

/// What an autoscaler with no metrics aims at.
const DEFAULT_TARGET: MetricTarget = MetricTarget::Utilization(80);

/// Far more than any real autoscaler has. Each costs a pass over the containers.
const MAX_METRICS: usize = 64;

/// One of an autoscaler's resource metrics, as it applies to a workload.
pub struct Gauge<'a> {
    pub resource: &'a str,
    /// The one container that it watches, if not the whole pod.
    pub container: Option<&'a str>,
    pub target: Result<Target, Blindness>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Utilization { percent: u64, request: Quantity },
    Average(Quantity),
}

/// Why a metric cannot be computed at all.
pub enum Blindness {
    /// These containers, by index, have no request.
    Containers(Vec<usize>),
    /// Pod-level requests stand in for the containers', and lack the resource; or all requests are 0.
    Pod,
    NoSuchContainer,
}

/// The metrics of a workload's autoscaler that depend on resources.
pub fn gauges(workload: &WorkloadState) -> Vec<Gauge<'_>> {
    let (Some(autoscaler), Some(object)) = (workload.scaling(), &workload.autoscaler) else {
        return Vec::new();
    };
    let gauge = |resource, container, target: &MetricTarget, span: Span| {
        let target = match target {
            MetricTarget::Utilization(percent) => {
                let percent = u64::try_from(*percent)
                    .ok()
                    .filter(|percent| *percent > 0)?;
                request(&workload.pod, resource, container)
                    .map(|request| Target::Utilization { percent, request })
            }
            MetricTarget::AverageValue(value) => Ok(Target::Average(
                value.value.ok().filter(|own| own.is_positive())?,
            )),
        };
        Some(Gauge {
            resource,
            container,
            target,
            span: span.or(object.meta.span),
        })
    };
    if autoscaler.metrics.is_empty() {
        return gauge("cpu", None, &DEFAULT_TARGET, Span::NOWHERE)
            .into_iter()
            .collect();
    }
    let gauges = autoscaler
        .metrics
        .iter()
        .take(MAX_METRICS)
        .filter_map(|metric| match metric {
            Metric::Resource {
                resource,
                container,
                target,
                span,
            } => gauge(resource, container.as_deref(), target, *span),
            Metric::Other => None,
        });
    gauges.collect()
}

/// The denominator of a utilisation.
fn request(pod: &Pod, resource: &str, only: Option<&str>) -> Result<Quantity, Blindness> {
    let sum = if only.is_none()
        && pod
            .level
            .as_ref()
            .is_some_and(|level| !level.requests.is_empty())
    {
        pod.effective.requests.of(resource)
    } else {
        let counted = pod.containers.iter().enumerate();
        let counted = counted
            .filter(|(_, own)| own.role != Role::Init && only.is_none_or(|name| name == own.name));
        let lacking = counted
            .clone()
            .filter(|(_, own)| !own.resources.requests.has(resource));
        let lacking: Vec<usize> = lacking.map(|(index, _)| index).collect();
        if !lacking.is_empty() {
            return Err(Blindness::Containers(lacking));
        }
        let requests = counted.map(|(_, own)| own.resources.requests.of(resource));
        requests
            .reduce(|sum, request| sum + request)
            .ok_or(Blindness::NoSuchContainer)?
    };
    if sum.is_positive() {
        Ok(sum)
    } else {
        Err(Blindness::Pod)
    }
}

impl Target {
    /// The use per pod that it steers towards.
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

    /// It leaves things be from the first use per pod up to the second: a tenth either way, in whole percent.
    pub fn tolerance(self) -> (Quantity, Quantity) {
        match self {
            Target::Utilization { percent, request } => {
                let (low, high) = (
                    percent.saturating_mul(9).div_ceil(10),
                    percent.saturating_mul(11) / 10 + 1,
                );
                (request.scaled(low, 100), request.scaled(high, 100))
            }
            Target::Average(value) => (value.scaled(9, 10), value.scaled(11, 10)),
        }
    }

    /// The replicas that it wants when `current` pods use `load` between them, before its range is applied.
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

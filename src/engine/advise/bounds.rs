//! Keeps new requests and limits inside what a namespace's LimitRanges allow.

use crate::engine::kube::Namespace;
use crate::engine::kube::pod::{Pod, Resources};
use crate::engine::model::{Body, LimitItem, Role};
use crate::engine::quantity::{Amounts, Quantity};

/// The bounds on the containers of one pod.
///
/// A bound on the whole pod must hold whichever of its containers are changed, so each container
/// counts with the less favourable of its old and new amounts.
pub struct Bounds<'a> {
    pod: &'a Pod,
    items: Vec<&'a LimitItem>,
    least_requests: Amounts,
    most_limits: Amounts,
}

impl<'a> Bounds<'a> {
    pub fn new(namespace: &'a Namespace, pod: &'a Pod) -> Bounds<'a> {
        let mut items = Vec::new();
        for limit_range in &namespace.limit_ranges {
            if let Body::LimitRange(spec) = &limit_range.object.body {
                items.extend(&spec.items);
            }
        }
        let mut least_requests = Amounts::default();
        let mut most_limits = Amounts::default();
        for container in &pod.containers {
            if container.role != Role::Init {
                least_requests.add_all(&container.resources.requests, 1);
                most_limits.add_all(&container.resources.limits, 1);
            }
        }
        Bounds {
            pod,
            items,
            least_requests,
            most_limits,
        }
    }

    /// Moves a container's new amounts of `resource` inside the bounds, and returns the maximum.
    pub fn clamp(
        &mut self,
        container: usize,
        resource: &'static str,
        new: &mut Resources,
    ) -> Option<Quantity> {
        let old = &self.pod.containers[container].resources;
        let other_requests = self.least_requests.of(resource) - old.requests.of(resource);
        let other_limits = self.most_limits.of(resource) - old.limits.of(resource);

        // Each item, with what the other containers add to the requests and limits that it judges.
        let mut judged = Vec::new();
        for item in &self.items {
            match item.subject.value.as_str() {
                "Container" => judged.push((item, Quantity::ZERO, Quantity::ZERO)),
                "Pod" if self.pod.level.is_none() => {
                    judged.push((item, other_requests, other_limits));
                }
                _ => {}
            }
        }
        let mut min = Quantity::ZERO;
        let mut max: Option<Quantity> = None;
        for &(item, other_requests, other_limits) in &judged {
            if let Some(bound) = item.min.amounts().get(resource) {
                min = min.max(bound - other_requests);
            }
            if let Some(bound) = item.max.amounts().get(resource) {
                let left = (bound - other_limits).max(Quantity::ZERO);
                max = Some(max.map_or(left, |max| max.min(left)));
            }
        }
        let clamp = |amount: Quantity| max.map_or(amount.max(min), |max| amount.max(min).min(max));

        let mut request = clamp(new.requests.of(resource));
        if let Some(limit) = new.limits.get(resource).map(clamp) {
            for &(item, other_requests, other_limits) in &judged {
                if let Some(ratio) = item.max_ratio.amounts().get(resource) {
                    let least = least_request(resource, limit + other_limits, ratio);
                    request = request.max(least - other_requests).min(limit);
                }
            }
            new.limits.set(resource, limit);
            let most = limit.max(old.limits.of(resource));
            self.most_limits.set(resource, other_limits + most);
        }
        new.requests.set(resource, request);
        let least = request.min(old.requests.of(resource));
        self.least_requests.set(resource, other_requests + least);
        max
    }
}

/// The smallest round request that keeps `limit` within a `maxLimitRequestRatio`.
fn least_request(resource: &str, limit: Quantity, ratio: Quantity) -> Quantity {
    let thousandths = u64::try_from(ratio.millis()).unwrap_or(0).max(1000);
    let step = match resource {
        "cpu" => Quantity::from_millis(1),
        _ => Quantity::from_mebibytes(1),
    };
    limit.scaled(1000, thousandths).round_up_to(step)
}

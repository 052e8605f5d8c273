//! The LimitRange defaults that a suggested quota needs, so that it refuses no bare container.

use std::rc::Rc;

use crate::engine::kube::create::{Created, create_pod};
use crate::engine::kube::limit_range::Limits;
use crate::engine::kube::pod::Resources;
use crate::engine::kube::{Cluster, Namespace, WorkloadState};
use crate::engine::model::{Body, Meta, Object, Side};
use crate::engine::quantity::Quantity;
use crate::engine::settings::Sizing;

pub struct Defaults<'a> {
    cluster: &'a Cluster,
    namespace: &'a Namespace,
    pub chosen: Resources,
}

impl<'a> Defaults<'a> {
    /// Chooses a default request for CPU and memory, and a default limit for each of `capped`,
    /// where the namespace has none.
    pub fn choose(
        cluster: &'a Cluster,
        namespace: &'a Namespace,
        capped: &[&'static str],
        sizing: &Sizing,
    ) -> Defaults<'a> {
        let mut defaults = Defaults {
            cluster,
            namespace,
            chosen: Resources::default(),
        };
        for (resource, request, limit) in preferred_defaults(sizing) {
            let existing_request = defaults.existing(Side::Requests, resource);
            if existing_request.is_none() {
                let request = request.max(Quantity::ZERO);
                let mut candidates = [1, 2, 4, 8]
                    .map(|divisor| request.scaled(1, divisor))
                    .to_vec();
                candidates.push(Quantity::ZERO);
                defaults.choose_first_harmless(Side::Requests, resource, candidates);
            }
            if capped.contains(&resource) && defaults.existing(Side::Limits, resource).is_none() {
                let candidates = defaults.limit_candidates(resource, limit);
                defaults.choose_first_harmless(Side::Limits, resource, candidates);
            }
            // A `default` would otherwise become a `defaultRequest` too, and which LimitRange's
            // wins is a matter of chance.
            if let Some(request) = existing_request
                && defaults.chosen.limits.has(resource)
            {
                defaults.chosen.requests.set(resource, request);
            }
        }
        defaults
    }

    /// The workload's pod under these defaults, if they change it.
    pub fn applied_to(&self, workload: &WorkloadState) -> Option<Created> {
        if !self.would_change(workload) {
            return None;
        }
        let object = Rc::new(Object {
            meta: Meta::default(),
            body: Body::Counted,
            field_errors: Vec::new(),
        });
        let limits = [Limits::of_defaults(object, self.chosen.clone())];
        Some(create_pod(
            workload,
            &workload.spec,
            self.namespace,
            &limits,
            &self.cluster.classes,
        ))
    }

    fn would_change(&self, workload: &WorkloadState) -> bool {
        for container in &workload.pod.containers {
            for side in Side::BOTH {
                let own = container.resources.side(side);
                if self
                    .chosen
                    .side(side)
                    .iter()
                    .any(|(resource, _)| !own.has(resource))
                {
                    return true;
                }
            }
        }
        false
    }

    fn existing(&self, side: Side, resource: &str) -> Option<Quantity> {
        self.namespace
            .limit_ranges
            .iter()
            .find_map(|limits| limits.defaults.side(side).get(resource))
    }

    /// A default limit must reach every request that it is injected beside, and stay within every
    /// pod-level limit.
    fn limit_candidates(&self, resource: &str, preferred: Quantity) -> Vec<Quantity> {
        let default_request = self
            .chosen
            .requests
            .get(resource)
            .or(self.existing(Side::Requests, resource));
        let mut largest_request = default_request.unwrap_or_default();
        let mut pod_limits = Vec::new();
        for workload in self.cluster.workloads_in(self.namespace) {
            for container in &workload.pod.containers {
                if !container.resources.limits.has(resource) {
                    largest_request =
                        largest_request.max(container.resources.requests.of(resource));
                }
            }
            if let Some(level) = &workload.pod.level {
                pod_limits.extend(level.limits.get(resource));
            }
        }
        let mut candidates = vec![preferred.max(largest_request)];
        candidates.extend(pod_limits.into_iter().min());
        candidates.push(largest_request);
        candidates.retain(|limit| *limit >= largest_request && limit.is_positive());
        candidates
    }

    /// Takes the first candidate that gets no pod refused, if there is one.
    fn choose_first_harmless(
        &mut self,
        side: Side,
        resource: &'static str,
        candidates: Vec<Quantity>,
    ) {
        let before = self.chosen.clone();
        for candidate in candidates {
            self.chosen.side_mut(side).set(resource, candidate);
            let mut workloads = self.cluster.workloads_in(self.namespace);
            if !workloads.any(|workload| self.gets_refused(workload)) {
                return;
            }
        }
        self.chosen = before;
    }

    fn gets_refused(&self, workload: &WorkloadState) -> bool {
        workload.pod_is_sound
            && self
                .applied_to(workload)
                .is_some_and(|created| created.refusal.is_some())
    }
}

/// Each resource, with the request and the limit to give a container that has none.
pub fn preferred_defaults(sizing: &Sizing) -> [(&'static str, Quantity, Quantity); 2] {
    [
        ("cpu", sizing.default_cpu_request, sizing.default_cpu_limit),
        (
            "memory",
            sizing.default_memory_request,
            sizing.default_memory_limit,
        ),
    ]
}

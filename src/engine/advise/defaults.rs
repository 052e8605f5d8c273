//! The LimitRange defaults that a suggested quota needs, so that it refuses no bare container.

use std::rc::Rc;

use crate::engine::kube::create::{Created, create_pod};
use crate::engine::kube::limit_range::Limits;
use crate::engine::kube::pod::Resources;
use crate::engine::kube::{Cluster, Namespace, WorkloadState};
use crate::engine::model::{Body, Meta, Object, Side};
use crate::engine::quantity::Quantity;
use crate::engine::settings::Sizing;

/// Each halving of a default request is tried this many times before it gives way to 0.
const HALVINGS: u32 = 3;

pub struct Defaults<'a> {
    cluster: &'a Cluster,
    namespace: &'a Namespace,
    pub chosen: Resources,
}

impl<'a> Defaults<'a> {
    /// Chooses a default request for CPU and memory, and a default limit for each of `capped`, where the namespace has none.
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
        let wishes = [
            ("cpu", sizing.default_cpu_request, sizing.default_cpu_limit),
            (
                "memory",
                sizing.default_memory_request,
                sizing.default_memory_limit,
            ),
        ];
        for (resource, request, limit) in wishes {
            if defaults.existing(Side::Requests, resource).is_none() {
                let request = request.max(Quantity::ZERO);
                let smaller = (0..=HALVINGS).map(|halvings| request.scaled(1, 1 << halvings));
                defaults.take_first_harmless(
                    Side::Requests,
                    resource,
                    smaller.chain([Quantity::ZERO]).collect(),
                );
            }
            if capped.contains(&resource) && defaults.existing(Side::Limits, resource).is_none() {
                defaults.take_first_harmless(
                    Side::Limits,
                    resource,
                    defaults.limit_candidates(resource, limit),
                );
            }
        }
        // A `default` would otherwise become a `defaultRequest` too, and which LimitRange's wins is a matter of chance.
        for (resource, _) in defaults.chosen.limits.clone().iter() {
            defaults
                .existing(Side::Requests, resource)
                .into_iter()
                .for_each(|request| defaults.chosen.requests.set(resource.clone(), request));
        }
        defaults
    }

    /// The workload's pod under these defaults, if they change it.
    pub fn applied_to(&self, workload: &WorkloadState) -> Option<Created> {
        let lacks = |side| {
            let lacks = |resource: &str| {
                workload
                    .pod
                    .containers
                    .iter()
                    .any(|container| !container.resources.side(side).has(resource))
            };
            self.chosen
                .side(side)
                .iter()
                .any(|(resource, _)| lacks(resource))
        };
        Side::BOTH.into_iter().any(lacks).then(|| {
            let object = Rc::new(Object {
                meta: Meta::default(),
                body: Body::Counted,
                field_errors: Vec::new(),
            });
            let limits = [Limits::of_defaults(object, self.chosen.clone())];
            create_pod(
                workload,
                &workload.spec,
                self.namespace,
                &limits,
                &self.cluster.classes,
            )
        })
    }

    fn existing(&self, side: Side, resource: &str) -> Option<Quantity> {
        self.namespace
            .limit_ranges
            .iter()
            .find_map(|limits| limits.defaults.side(side).get(resource))
    }

    /// A default limit must reach every request that it is injected beside, and stay within every pod-level limit.
    fn limit_candidates(&self, resource: &str, wish: Quantity) -> Vec<Quantity> {
        let pods = || {
            self.cluster
                .workloads_in(self.namespace)
                .map(|workload| &workload.pod)
        };
        let unlimited = pods()
            .flat_map(|pod| &pod.containers)
            .filter(|container| !container.resources.limits.has(resource));
        let default_request = self
            .chosen
            .requests
            .get(resource)
            .or(self.existing(Side::Requests, resource));
        let least = unlimited
            .filter_map(|container| container.resources.requests.get(resource))
            .chain(default_request)
            .max()
            .unwrap_or_default();
        let pod_level = pods()
            .filter_map(|pod| pod.level.as_ref()?.limits.get(resource))
            .min();
        [Some(wish.max(least)), pod_level, Some(least)]
            .into_iter()
            .flatten()
            .filter(|limit| *limit >= least && limit.is_positive())
            .collect()
    }

    fn take_first_harmless(
        &mut self,
        side: Side,
        resource: &'static str,
        candidates: Vec<Quantity>,
    ) {
        let without = self.chosen.clone();
        for candidate in candidates {
            self.chosen.side_mut(side).set(resource, candidate);
            let harms = |workload: &WorkloadState| {
                workload.pod_is_sound
                    && self
                        .applied_to(workload)
                        .is_some_and(|created| created.refusal.is_some())
            };
            if !self.cluster.workloads_in(self.namespace).any(harms) {
                return;
            }
        }
        self.chosen = without;
    }
}

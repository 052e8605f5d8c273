//! The ResourceQuota and LimitRange that podfit suggests for a namespace.

use super::defaults::Defaults;
use super::sizes::{self, Load};
use crate::engine::kube::pod::{Pod, Resources};
use crate::engine::kube::{Cluster, Namespace, charge};
use crate::engine::model::Side;
use crate::engine::quantity::Amounts;
use crate::engine::settings::Settings;

pub struct Suggestion {
    /// The least that holds every workload from its autoscaler's maximum through a rollout.
    pub exact: Amounts,
    /// What to file: `exact` with the margin, a spare pod and whatever else a live quota shows to be there, rounded up.
    pub filed: Amounts,
    /// The part of `exact` that is only `defaults`.
    pub from_defaults: Amounts,
    /// The LimitRange that goes with it. It is empty if the namespace has every default already.
    pub defaults: Resources,
    /// For each of the namespace's workloads, what one replica costs under those defaults.
    pub loads: Vec<Load>,
    /// For each of the namespace's own quotas, the most that is ever asked of it.
    pub heights: Vec<Amounts>,
}

impl Suggestion {
    pub fn new(cluster: &Cluster, namespace: &Namespace, settings: &Settings) -> Suggestion {
        let counted = || {
            cluster
                .workloads_in(namespace)
                .filter(|workload| !workload.left_out)
        };
        let all_have_limits = counted().next().is_some()
            && counted().all(|workload| workload.pod.is_bounded("memory"));
        let wanted = [
            (
                "memory",
                settings.sizing.cap_memory.unwrap_or(all_have_limits),
            ),
            ("cpu", settings.sizing.cap_cpu),
        ];
        let mut capped: Vec<&str> = wanted
            .into_iter()
            .filter_map(|(resource, is_wanted)| is_wanted.then_some(resource))
            .collect();
        let defaults = Defaults::choose(cluster, namespace, &capped, &settings.sizing);

        let mut loads = Vec::new();
        for workload in cluster.workloads_in(namespace) {
            let created = defaults.applied_to(workload);
            let pod = created
                .as_ref()
                .map_or(&workload.pod, |created| &created.pod);
            // Where no default limit would do, the key would freeze the workload.
            capped.retain(|resource| workload.left_out || states(pod, resource));
            let each = if created.is_some() {
                charge::of_replica(pod, &workload.spec, &cluster.classes)
            } else {
                workload.charge.clone()
            };
            loads.push(Load::new(each, workload));
        }
        let of = |loads: &[Load]| {
            let mut total = sizes::exact(loads, settings);
            total.add_all(&namespace.claims, 1);
            total.retain(|key, amount| amount.is_positive() && belongs(key, &capped));
            total
        };
        let exact = of(&loads);
        let as_they_are = of(&cluster
            .workloads_in(namespace)
            .map(|workload| Load::new(workload.charge.clone(), workload))
            .collect::<Vec<_>>());
        let from_defaults = exact
            .iter()
            .map(|(key, amount)| (key.clone(), amount - as_they_are.of(key)));

        let mut with_others = exact.clone();
        for (key, amount) in exact.iter() {
            let unscoped = namespace
                .quotas
                .iter()
                .filter(|quota_state| quota_state.spec.scopes.is_empty());
            let spellings = unscoped.flat_map(|quota_state| quota_state.elsewhere.iter());
            let same = spellings
                .filter(|(own, _)| *own == key || key.strip_prefix("requests.") == Some(own));
            with_others.set(
                key.clone(),
                amount + same.map(|(_, held)| held).max().unwrap_or_default(),
            );
        }
        Suggestion {
            filed: sizes::filed(&with_others, &loads, settings),
            from_defaults: from_defaults
                .filter(|(_, amount)| amount.is_positive())
                .collect(),
            exact,
            defaults: defaults.chosen,
            loads,
            heights: namespace
                .quotas
                .iter()
                .map(|quota_state| sizes::at_height(cluster, namespace, quota_state, settings))
                .collect(),
        }
    }
}

/// The pod would pass "must specify" for the limit of `resource`.
fn states(pod: &Pod, resource: &str) -> bool {
    pod.has_level_resources()
        || pod
            .containers
            .iter()
            .all(|container| container.resources.limits.has(resource))
}

fn belongs(key: &str, capped: &[&str]) -> bool {
    match charge::resource_of(key) {
        Some((Side::Limits, resource)) => capped.contains(&resource),
        Some((Side::Requests, resource)) => resource != "ephemeral-storage",
        None => !key.contains('/'),
    }
}

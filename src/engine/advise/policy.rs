//! The ResourceQuota and LimitRange that podfit suggests for a namespace.

use super::defaults::Defaults;
use super::sizes::{self, Load};
use crate::engine::kube::pod::{Pod, Resources};
use crate::engine::kube::quota::QuotaState;
use crate::engine::kube::{Cluster, Namespace, charge};
use crate::engine::model::Side;
use crate::engine::quantity::{Amounts, Key, Quantity};
use crate::engine::settings::Settings;

#[derive(Default)]
pub struct Suggestion {
    /// The least that holds every workload during a rollout from max replicas.
    pub exact: Amounts,
    /// The suggested quota's `hard`: `exact` with headroom and with what else the namespace holds,
    /// and the other keys of the quota that it replaces.
    pub hard: Amounts,
    /// The index of the namespace's quota that it replaces.
    pub replaces: Option<usize>,
    /// The keys that podfit does not size, and that are as that quota has them.
    pub kept: Vec<Key>,
    /// The keys that podfit does not size, and that were too low for the input.
    pub raised: Vec<Key>,
    /// The keys of `exact` that `hard` leaves out, since their present use is unknown.
    pub omitted: Vec<Key>,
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
        let quotas = &namespace.quotas;
        let replaces = quotas
            .iter()
            .position(|quota| quota.spec.scopes.is_empty() && !quota.name().is_empty());
        let mut capped = resources_to_cap(cluster, namespace, settings);

        // A `limits.` key makes that limit compulsory, so it needs a default.
        let mut needing_default = Vec::new();
        for (resource, key) in [("cpu", "limits.cpu"), ("memory", "limits.memory")] {
            let is_added = capped.contains(&resource) && used_elsewhere(namespace, key).is_some();
            let is_kept = replaces.is_some_and(|index| quotas[index].hard.has(key));
            if is_added || is_kept {
                needing_default.push(resource);
            }
        }
        let defaults = Defaults::choose(cluster, namespace, &needing_default, &settings.sizing);

        let mut loads = Vec::new();
        let mut loads_without_defaults = Vec::new();
        for workload in cluster.workloads_in(namespace) {
            let created = defaults.applied_to(workload);
            let pod = created
                .as_ref()
                .map_or(&workload.pod, |created| &created.pod);
            // Where no default limit would do, the key would shut the workload out.
            capped.retain(|resource| workload.left_out || specifies_limit(pod, resource));
            let each = charge::of_replica(pod, &workload.spec, &cluster.classes);
            loads.push(Load::new(each, workload));
            loads_without_defaults.push(Load::new(workload.charge.clone(), workload));
        }

        let mut demand = sizes::exact(&loads, settings);
        let mut from_defaults = demand.clone();
        for (key, amount) in sizes::exact(&loads_without_defaults, settings).iter() {
            from_defaults.set(key.clone(), demand.of(key) - amount);
        }
        demand.add_all(&namespace.claims, 1);
        let mut exact = demand.clone();
        exact.retain(|key, amount| amount.is_positive() && is_sized(key, &capped));
        from_defaults.retain(|key, amount| amount.is_positive() && exact.has(key));

        let peak_demand = |quota| sizes::peak_demand(cluster, namespace, quota, settings);
        let mut suggestion = Suggestion {
            exact,
            replaces,
            from_defaults,
            defaults: defaults.chosen,
            loads,
            heights: quotas.iter().map(peak_demand).collect(),
            ..Suggestion::default()
        };
        if !suggestion.exact.is_empty() {
            suggestion.size_own_keys(namespace, settings);
            if let Some(index) = replaces {
                suggestion.carry_over_keys(&quotas[index], index, &demand, settings);
            }
        }
        suggestion
    }

    fn size_own_keys(&mut self, namespace: &Namespace, settings: &Settings) {
        let mut needed = Amounts::default();
        for (key, amount) in self.exact.iter() {
            match used_elsewhere(namespace, key) {
                Some(elsewhere) => needed.set(key.clone(), amount + elsewhere),
                None => self.omitted.push(key.clone()),
            }
        }
        self.hard = sizes::with_headroom(&needed, &self.loads, settings);
    }

    /// Gives `hard` every key of the quota that it replaces. `demand` is `exact` with all keys.
    fn carry_over_keys(
        &mut self,
        quota: &QuotaState,
        index: usize,
        demand: &Amounts,
        settings: &Settings,
    ) {
        let mut needed = self.heights[index].clone();
        for (key, _) in quota.hard.iter() {
            // New defaults can make pods cost more than they do today.
            let with_defaults = charge::amount(demand, key) + quota.elsewhere.of(key);
            needed.set(key.clone(), needed.of(key).max(with_defaults));
        }
        if quota.hard.has("count/limitranges") && !self.defaults.requests.is_empty() {
            needed.add("count/limitranges", charge::ONE);
        }
        let mut wanted = needed.clone();
        wanted.add_all(&room_for_others(quota), 1);
        let padded = sizes::with_headroom(&wanted, &self.loads, settings);

        for (key, old) in quota.hard.iter() {
            let elsewhere = quota.elsewhere.of(key);
            let canonical = charge::canonical_key(key).into_owned();
            if self.exact.has(&canonical) {
                let mut amount = self.hard.of(&canonical).max(padded.of(key));
                // How far the namespace's other workloads scale and surge is unknown.
                if elsewhere.is_positive() {
                    amount = amount.max(old);
                }
                // `kubectl apply` can leave a key in place, so its old spelling is set too.
                self.hard.set(key.clone(), amount);
                self.hard.set(canonical, amount);
            } else if needed.of(key) > old.max(elsewhere) {
                self.hard.set(key.clone(), padded.of(key));
                self.raised.push(key.clone());
            } else {
                self.hard.set(key.clone(), old);
                self.kept.push(key.clone());
            }
        }
    }
}

/// What is not in the input keeps the room that it has today, up to enough to double in a rollout.
fn room_for_others(quota: &QuotaState) -> Amounts {
    let used_today = quota.spec.used.amounts();
    let mut room = Amounts::default();
    for (key, used) in used_today.iter() {
        let free = (quota.hard.of(key) - used).max(Quantity::ZERO);
        room.set(key.clone(), free.min(quota.elsewhere.of(key)));
    }
    room
}

/// The resources whose limits the quota should cap.
fn resources_to_cap(
    cluster: &Cluster,
    namespace: &Namespace,
    settings: &Settings,
) -> Vec<&'static str> {
    let mut workloads = cluster.counted_in(namespace).peekable();
    let all_limit_memory =
        workloads.peek().is_some() && workloads.all(|workload| workload.pod.is_bounded("memory"));
    let mut resources = Vec::new();
    if settings.sizing.cap_memory.unwrap_or(all_limit_memory) {
        resources.push("memory");
    }
    if settings.sizing.cap_cpu {
        resources.push("cpu");
    }
    resources
}

/// How much of a key is used by what is not in the input. None if a live quota shows the namespace
/// to be in use, and none shows that key.
fn used_elsewhere(namespace: &Namespace, key: &str) -> Option<Quantity> {
    if !namespace.quotas.iter().any(QuotaState::is_live) {
        return Some(Quantity::ZERO);
    }
    if let Some(amount) = shown_elsewhere(namespace, key) {
        return Some(amount);
    }
    // Where there are no other pods or claims, they use nothing.
    let count_key = if key == "requests.storage" {
        "persistentvolumeclaims"
    } else {
        "pods"
    };
    if key != "persistentvolumeclaims" && shown_elsewhere(namespace, count_key)?.is_zero() {
        return Some(Quantity::ZERO);
    }
    None
}

/// The same, as far as `status.used` has the key. A scoped quota sees only some of the pods.
fn shown_elsewhere(namespace: &Namespace, key: &str) -> Option<Quantity> {
    let mut most = None;
    for quota in namespace
        .quotas
        .iter()
        .filter(|quota| quota.spec.scopes.is_empty())
    {
        for used in &quota.spec.used.entries {
            let is_same = charge::canonical_key(&used.name) == key
                || (key == "pods" && used.name == "count/pods");
            if is_same {
                most = most.max(quota.elsewhere.get(&used.name));
            }
        }
    }
    most
}

/// The pod would pass a quota's "must specify" for the limit of `resource`.
fn specifies_limit(pod: &Pod, resource: &str) -> bool {
    pod.has_level_resources()
        || pod
            .containers
            .iter()
            .all(|container| container.resources.limits.has(resource))
}

/// Whether podfit chooses the value of this key.
fn is_sized(key: &str, capped: &[&str]) -> bool {
    match charge::resource_of(key) {
        Some((Side::Limits, resource)) => capped.contains(&resource),
        Some((Side::Requests, resource)) => resource != "ephemeral-storage",
        None => !key.contains('/'),
    }
}

//! The namespaces' quotas, added up and held against the nodes.

use crate::engine::kube::{Cluster, Namespace};
use crate::engine::quantity::Quantity;

/// Each key, the shorter one that means the same, and the resource that it is about.
const KEYS: [(&str, Option<&str>, &str); 3] = [
    ("limits.memory", None, "memory"),
    ("requests.memory", Some("memory"), "memory"),
    ("requests.cpu", Some("cpu"), "cpu"),
];

/// What the quotas allow of one key.
pub struct Promise {
    pub key: &'static str,
    pub allocatable: Quantity,
    /// Each namespace that is capped, and at what.
    pub caps: Vec<(usize, Quantity)>,
    /// The namespaces that have workloads and no cap.
    pub uncapped: Vec<usize>,
}

impl Promise {
    pub fn total(&self) -> Quantity {
        self.caps.iter().map(|(_, cap)| *cap).sum()
    }

    /// What is left for the namespace with the largest cap when all the others use theirs in full, if that is less.
    pub fn squeeze(&self) -> Option<(usize, Quantity)> {
        let (namespace, cap) = self
            .caps
            .iter()
            .rev()
            .max_by_key(|(_, cap)| *cap)
            .copied()?;
        let left = (self.allocatable - (self.total() - cap)).max(Quantity::ZERO);
        (self.caps.len() > 1 && left < cap).then_some((namespace, left))
    }
}

/// The keys that some quota has.
pub fn promises(cluster: &Cluster) -> Vec<Promise> {
    let allocatable = cluster.fleet.allocatable();
    let promise = |(key, alias, resource)| {
        let mut promise = Promise {
            key,
            allocatable: allocatable.of(resource),
            caps: Vec::new(),
            uncapped: Vec::new(),
        };
        for (index, namespace) in cluster.namespaces.iter().enumerate() {
            match cap(namespace, key, alias) {
                Some(cap) => promise.caps.push((index, cap)),
                None if !namespace.workloads.is_empty() => promise.uncapped.push(index),
                None => {}
            }
        }
        promise
    };
    KEYS.into_iter()
        .map(promise)
        .filter(|promise| !promise.caps.is_empty())
        .collect()
}

/// A quota with scopes leaves other pods free, and so caps nothing.
fn cap(namespace: &Namespace, key: &str, alias: Option<&str>) -> Option<Quantity> {
    let unscoped = namespace
        .quotas
        .iter()
        .filter(|quota_state| quota_state.spec.scopes.is_empty());
    unscoped
        .flat_map(|quota_state| [Some(key), alias].map(|key| quota_state.hard.get(key?)))
        .flatten()
        .min()
}

//! The namespaces' quotas, added up and held against the nodes.

use std::cmp::Reverse;

use crate::engine::kube::{Cluster, Namespace};
use crate::engine::quantity::Quantity;

/// Each resource, with the quota keys that mean the same about it.
const KEYS: [(&str, &[&str]); 3] = [
    ("memory", &["limits.memory"]),
    ("memory", &["requests.memory", "memory"]),
    ("cpu", &["requests.cpu", "cpu"]),
];

/// What the quotas of all namespaces allow of one key.
pub struct QuotaSum {
    pub key: &'static str,
    pub allocatable: Quantity,
    /// Each namespace that is capped, and at what.
    pub caps: Vec<(usize, Quantity)>,
    /// The namespaces that have workloads and no cap.
    pub uncapped: Vec<usize>,
}

impl QuotaSum {
    pub fn total(&self) -> Quantity {
        self.caps.iter().map(|(_, cap)| *cap).sum()
    }

    /// The namespace with the largest cap and what is left for it, if the others, using theirs in
    /// full, leave it less than that cap.
    pub fn left_for_largest(&self) -> Option<(usize, Quantity)> {
        let &(namespace, cap) = self.caps.iter().min_by_key(|(_, cap)| Reverse(*cap))?;
        let left = (self.allocatable - (self.total() - cap)).max(Quantity::ZERO);
        (self.caps.len() > 1 && left < cap).then_some((namespace, left))
    }
}

/// One for each key that some quota has.
pub fn quota_sums(cluster: &Cluster) -> Vec<QuotaSum> {
    let allocatable = cluster.cluster_nodes.allocatable();
    let mut sums = Vec::new();
    for (resource, keys) in KEYS {
        let mut sum = QuotaSum {
            key: keys[0],
            allocatable: allocatable.of(resource),
            caps: Vec::new(),
            uncapped: Vec::new(),
        };
        for (index, namespace) in cluster.namespaces.iter().enumerate() {
            match cap(namespace, keys) {
                Some(cap) => sum.caps.push((index, cap)),
                None if !namespace.workloads.is_empty() => sum.uncapped.push(index),
                None => {}
            }
        }
        if !sum.caps.is_empty() {
            sums.push(sum);
        }
    }
    sums
}

/// A quota with scopes leaves other pods free, and so caps nothing.
fn cap(namespace: &Namespace, keys: &[&str]) -> Option<Quantity> {
    let unscoped = namespace
        .quotas
        .iter()
        .filter(|quota| quota.spec.scopes.is_empty());
    let caps = unscoped.flat_map(|quota| keys.iter().filter_map(|key| quota.hard.get(key)));
    caps.min()
}

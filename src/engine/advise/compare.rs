//! What differs between two versions of an input, as Kubernetes would feel it.

use std::hash::Hash;

use indexmap::IndexMap;

use super::nodes::Density;
use crate::engine::kube::count::Level;
use crate::engine::kube::runtime::autoscale::resource_metrics;
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::quantity::{Amounts, Quantity};

/// Something in the older version and in the newer. It is in at least one.
pub type Pair<T> = [Option<T>; 2];

/// Matches two lists by a key: the newer's items in their order, then those that it no longer has.
pub fn pair_by<T, K: Hash + Eq>(
    [before, after]: [impl IntoIterator<Item = T>; 2],
    key: impl Fn(&T) -> K,
) -> Vec<Pair<T>> {
    // Items with the same key, such as objects with a `generateName`, are matched in order.
    let mut by_key: IndexMap<K, [Vec<T>; 2]> = IndexMap::new();
    for (version, items) in [(1, after), (0, before)] {
        for item in items {
            by_key.entry(key(&item)).or_default()[version].push(item);
        }
    }
    let mut pairs = Vec::new();
    for versions in by_key.into_values() {
        let [mut before, mut after] = versions.map(Vec::into_iter);
        while before.len() + after.len() > 0 {
            pairs.push([before.next(), after.next()]);
        }
    }
    pairs
}

/// The keys whose amounts differ, with both amounts. An absent amount differs from 0.
pub fn differing([before, after]: [&Amounts; 2]) -> Vec<(&str, Pair<Quantity>)> {
    let gone = before.iter().filter(|(key, _)| !after.has(key));
    let mut differences = Vec::new();
    for (key, _) in after.iter().chain(gone) {
        if before.get(key) != after.get(key) {
            differences.push((&**key, [before.get(key), after.get(key)]));
        }
    }
    differences
}

/// The use per pod that its autoscaler aims at, by resource.
pub fn thresholds(workload: &WorkloadState) -> Amounts {
    let mut thresholds = Amounts::default();
    for metric in resource_metrics(workload) {
        if let Ok(target) = metric.target
            && !thresholds.has(metric.resource)
        {
            thresholds.set(metric.resource.to_owned(), target.threshold());
        }
    }
    thresholds
}

/// How many of a workload's pods the roomiest of their nodes holds when empty, in each version.
///
/// `indices` are the workload's in each cluster.
pub fn pods_per_node(clusters: [&Cluster; 2], indices: [usize; 2]) -> Option<[u64; 2]> {
    let in_version = |version: usize| {
        let workload = &clusters[version].workloads[indices[version]];
        if workload.is_daemon() {
            return None;
        }
        let with_nodes = version_with_nodes(clusters, version)?;
        let cluster = clusters[with_nodes];
        let eligible = cluster
            .placement
            .as_ref()?
            .eligible
            .get(indices[with_nodes])?;
        let mut most = 0;
        for &node in &eligible.nodes {
            let allocatable = &cluster.cluster_nodes.nodes[node].size.allocatable;
            most = most.max(Density::of(allocatable, &workload.pod.effective.requests).pods);
        }
        Some(most)
    };
    Some([in_version(0)?, in_version(1)?])
}

/// Memory limits as a whole percentage of all allocatable memory, in each version.
pub fn memory_overcommit(clusters: [&Cluster; 2]) -> Option<[u64; 2]> {
    let in_version = |version: usize| {
        let nodes = &clusters[version_with_nodes(clusters, version)?].cluster_nodes;
        let allocatable = nodes.allocatable().of("memory");
        if !allocatable.is_positive() {
            return None;
        }
        let half_a_percent_more = memory_limits(clusters[version]) * 200 + allocatable;
        Some(half_a_percent_more.div_floor(allocatable * 2))
    };
    Some([in_version(0)?, in_version(1)?])
}

fn memory_limits(cluster: &Cluster) -> Quantity {
    if let Some(placement) = &cluster.placement {
        let loads = placement.loads.iter();
        return loads.map(|load| load.totals.limits.of("memory")).sum();
    }
    let namespaces = cluster.namespaces.iter();
    let totals = namespaces.map(|namespace| cluster.total(namespace, Level::Steady));
    totals.map(|total| total.of("limits.memory")).sum()
}

/// A version with no nodes borrows the other's.
fn version_with_nodes(clusters: [&Cluster; 2], version: usize) -> Option<usize> {
    let candidates = [version, 1 - version];
    candidates
        .into_iter()
        .find(|&version| clusters[version].placement.is_some())
}

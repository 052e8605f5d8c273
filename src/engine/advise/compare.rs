//! What differs between two versions of an input, as Kubernetes would feel it.

use foldhash::HashMap;

use super::nodes::Density;
use crate::engine::kube::count::Level;
use crate::engine::kube::runtime::autoscale::gauges;
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::quantity::{Amounts, Quantity};

/// One workload in each version, with its index there. It is in at least one.
pub type Pair<'a> = [Option<(usize, &'a WorkloadState)>; 2];

/// Those of the newer version in their order, and then those that it no longer has.
pub fn pair_workloads([before, after]: [&Cluster; 2]) -> Vec<Pair<'_>> {
    let mut old: HashMap<&str, usize> = before
        .workloads
        .iter()
        .enumerate()
        .map(|(at, own)| (&*own.id, at))
        .collect();
    let mut is_kept = vec![false; before.workloads.len()];
    let mut pairs = Vec::new();
    for (at, workload) in after.workloads.iter().enumerate() {
        let earlier = old
            .remove(&*workload.id)
            .inspect(|earlier| is_kept[*earlier] = true);
        pairs.push([
            earlier.map(|earlier| (earlier, &before.workloads[earlier])),
            Some((at, workload)),
        ]);
    }
    pairs.extend(
        before
            .workloads
            .iter()
            .enumerate()
            .filter(|(at, _)| !is_kept[*at])
            .map(|own| [Some(own), None]),
    );
    pairs
}

/// The keys whose amounts differ, with both amounts.
pub fn differing([before, after]: [&Amounts; 2]) -> Vec<(&str, [Option<Quantity>; 2])> {
    let gone = before.iter().filter(|(key, _)| !after.has(key));
    let both = after
        .iter()
        .chain(gone)
        .map(|(key, _)| (&**key, [before.get(key), after.get(key)]));
    both.filter(|(_, [old, new])| old.unwrap_or_default() != new.unwrap_or_default())
        .collect()
}

/// The use per pod that its autoscaler steers towards, by resource.
pub fn thresholds(workload: &WorkloadState) -> Amounts {
    let known = gauges(workload)
        .into_iter()
        .rev()
        .filter_map(|gauge| Some((gauge.resource, gauge.target.ok()?)));
    known
        .map(|(resource, target)| (resource.to_owned(), target.threshold()))
        .collect()
}

/// How many of its pods the roomiest of their nodes holds when empty. A version with no nodes borrows the other's.
pub fn pods_per_node(clusters: [&Cluster; 2], pair: Pair, side: usize) -> Option<u64> {
    let (_, workload) = pair[side].filter(|(_, workload)| !workload.is_daemon())?;
    let host = host_of(clusters, side)?;
    let eligible = clusters[host]
        .placement
        .as_ref()?
        .eligible
        .get(pair[host]?.0)?;
    let room = eligible
        .nodes
        .iter()
        .map(|node| &clusters[host].fleet.nodes[*node].size.allocatable);
    Some(
        room.map(|room| Density::of(room, &workload.pod.effective.requests).pods)
            .max()
            .unwrap_or(0),
    )
}

/// Memory limits as a whole percentage of all allocatable memory, to the nearest.
pub fn memory_overcommit(clusters: [&Cluster; 2], side: usize) -> Option<u64> {
    let allocatable = clusters[host_of(clusters, side)?]
        .fleet
        .allocatable()
        .of("memory");
    let cluster = clusters[side];
    let limits: Quantity = match &cluster.placement {
        Some(placement) => placement
            .loads
            .iter()
            .map(|load| load.totals.limits.of("memory"))
            .sum(),
        None => cluster
            .namespaces
            .iter()
            .map(|own| cluster.total(own, Level::Steady).of("limits.memory"))
            .sum(),
    };
    allocatable
        .is_positive()
        .then(|| (limits * 200 + allocatable).div_floor(allocatable * 2))
}

fn host_of(clusters: [&Cluster; 2], side: usize) -> Option<usize> {
    [side, 1 - side]
        .into_iter()
        .find(|own| clusters[*own].placement.is_some())
}

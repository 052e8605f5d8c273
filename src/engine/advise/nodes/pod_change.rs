//! Whether a change to the number or the size of pods would leave some Pending.

use std::borrow::Cow;

use super::demand::Demand;
use crate::engine::kube::Cluster;
use crate::engine::kube::placement::Placement;
use crate::engine::kube::scheduler::Snapshot;
use crate::engine::quantity::Amounts;

/// Each workload may have a fix, and a try places every pod. Up to this many workloads times pods,
/// every fix is tried.
const MAX_WORK_FOR_ALL: u64 = 5000;
/// Up to this many, those are tried whose pods outgrow the nodes that they are on.
const MAX_WORK: u64 = 50_000;

pub struct PodChange {
    pub workload: usize,
    pub pods: u64,
    /// Of each pod, if they change.
    pub requests: Option<Amounts>,
}

/// How many pods the changes would leave Pending: those of the changed workloads, and those that
/// others lose. None if the cluster is too large to try.
pub fn pending_after(cluster: &Cluster, changes: &[PodChange]) -> Option<u64> {
    let Some(placement) = &cluster.placement else {
        return Some(0);
    };
    let mut changes: Vec<&PodChange> = changes.iter().collect();
    changes.retain(|change| change.matters(cluster, placement));
    let pods = cluster.workloads.iter().map(|workload| workload.admitted);
    let size = pods.fold(
        cluster.cluster_nodes.nodes.len() as u64,
        u64::saturating_add,
    );
    let work = size.saturating_mul(cluster.workloads.len() as u64);
    if changes.is_empty() || (work > MAX_WORK_FOR_ALL && fit_in_place(cluster, placement, &changes))
    {
        return Some(0);
    }
    if work > MAX_WORK {
        return None;
    }

    let mut demand = Demand::of(cluster);
    let mut cluster_nodes = cluster.cluster_nodes.clone();
    for change in &changes {
        let group = &mut demand.groups[change.workload];
        group.count = change.pods;
        if let Some(requests) = &change.requests {
            let mut non_zero = group.non_zero_requests.clone().into_owned();
            for (resource, amount) in requests.iter() {
                non_zero.set(resource.clone(), amount);
            }
            group.non_zero_requests = Cow::Owned(non_zero);
            group.requests = Cow::Borrowed(requests);
            // Its pods are replaced, and so meet the scheduler again.
            group.running_on.clear();
            cluster_nodes.forget_nominated(change.workload);
        }
    }
    let after = demand.pending_on(&cluster_nodes);
    let changed: Vec<usize> = changes.iter().map(|change| change.workload).collect();
    Some(pending_because_of(&changed, &placement.snapshot, &after))
}

/// The pending pods of the `changed` groups, and those that other groups have more than before.
pub fn pending_because_of(changed: &[usize], before: &Snapshot, after: &[(usize, u64)]) -> u64 {
    let mut total: u64 = 0;
    for &(group, mut pods) in after {
        if !changed.contains(&group) {
            pods = pods.saturating_sub(before.groups[group].pending);
        }
        total = total.saturating_add(pods);
    }
    total
}

impl PodChange {
    /// It asks for more, or it changes the size of pods that are Pending.
    fn matters(&self, cluster: &Cluster, placement: &Placement) -> bool {
        let workload = &cluster.workloads[self.workload];
        let is_pending = placement.snapshot.groups[self.workload].pending > 0;
        let old = &workload.pod.effective.requests;
        let mut requests = self.requests.iter().flat_map(Amounts::iter);
        self.pods > workload.admitted
            || requests.any(|(name, new)| new > old.of(name) || (is_pending && new < old.of(name)))
    }
}

/// There are no new pods, and each node has room for the growth of those that it holds.
fn fit_in_place(cluster: &Cluster, placement: &Placement, changes: &[&PodChange]) -> bool {
    let mut grown: foldhash::HashMap<usize, Amounts> = foldhash::HashMap::default();
    for change in changes {
        let status = &placement.snapshot.groups[change.workload];
        let Some(requests) = change.requests.as_ref() else {
            return false;
        };
        if change.pods > status.scheduled {
            return false;
        }
        let old = &cluster.workloads[change.workload].pod.effective.requests;
        for (node, pods) in status.nodes() {
            let room = &cluster.cluster_nodes.nodes[node].size.allocatable;
            let load = &placement.loads[node].totals.requests;
            let load = grown.entry(node).or_insert_with(|| load.clone());
            for (resource, amount) in requests.iter() {
                load.add(resource.clone(), (amount - old.of(resource)) * pods);
                if load.of(resource) > room.of(resource) {
                    return false;
                }
            }
        }
    }
    true
}

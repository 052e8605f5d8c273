//! The pods of a node as the kubelet ranks them, with their measured use or an assumed one.

use foldhash::HashMap;

use super::eviction::{CRITICAL_PRIORITY, Signal, Tenant, room, threshold};
use super::memory::pod_limit;
use super::observed::Observed;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::kube::placement::node_of;
use crate::engine::kube::pod::{Pod, aggregate};
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::model::{Count, Side};
use crate::engine::quantity::Quantity;

/// A pod with no limit is taken to grow to twice its request, and at least to this.
pub const UNBOUNDED_USE: Quantity = Quantity::from_mebibytes(256);

/// Pods of one workload on one node.
#[derive(Clone, Copy)]
pub struct Lodging<'a> {
    pub workload: usize,
    /// The name of a single pod that the input has.
    pub pod: Option<&'a str>,
    pub pods: u64,
}

pub struct Ranked<'a> {
    pub lodging: Lodging<'a>,
    pub tenant: Tenant,
    pub is_assumed: bool,
}

/// By node. Without nodes, one list that has every pod.
pub fn lodgings(cluster: &Cluster) -> Vec<Vec<Lodging<'_>>> {
    let own_name = |at: usize| {
        let workload = &cluster.workloads[at];
        matches!(workload.spec.count, Count::Single).then(|| workload.name())
    };
    let Some(placement) = &cluster.placement else {
        let all = cluster
            .workloads
            .iter()
            .enumerate()
            .filter(|(_, own)| own.admitted > 0);
        let each = |(at, own): (usize, &WorkloadState)| Lodging {
            workload: at,
            pod: own_name(at),
            pods: if own.is_daemon() { 1 } else { own.admitted },
        };
        return vec![all.map(each).collect()];
    };
    let mut live: HashMap<(usize, &str), Vec<&str>> = HashMap::default();
    for (at, workload) in cluster.workloads.iter().enumerate() {
        for pod in &workload.live_pods {
            if let Some(node) = node_of(pod) {
                live.entry((at, node)).or_default().push(&pod.meta.name);
            }
        }
    }
    let mut by_node = vec![Vec::new(); placement.loads.len()];
    for ((list, load), node) in by_node
        .iter_mut()
        .zip(&placement.loads)
        .zip(&cluster.fleet.nodes)
    {
        for &(workload, pods) in &load.workloads {
            let named = live
                .get(&(workload, &*node.name))
                .map_or(&[][..], Vec::as_slice);
            list.extend(named.iter().map(|name| Lodging {
                workload,
                pod: Some(name),
                pods: 1,
            }));
            let others = pods.saturating_sub(named.len() as u64);
            list.extend((others > 0).then(|| Lodging {
                workload,
                pod: own_name(workload),
                pods: others,
            }));
        }
    }
    by_node
}

/// First evicted first. Pods that were not measured are put `assumed` percent of the way from request to limit.
pub fn rank<'a>(
    cluster: &Cluster,
    observed: &Observed,
    lodgings: &[Lodging<'a>],
    signal: Signal,
    assumed: Option<u64>,
) -> Vec<Ranked<'a>> {
    let ranked = lodgings.iter().map(|&lodging| {
        let workload = &cluster.workloads[lodging.workload];
        let (pod, request) = (&workload.pod, request(&workload.pod, signal));
        let measured = observed.pod_memory(lodging.workload, lodging.pod.unwrap_or_default());
        let measured = measured.filter(|_| signal == Signal::Memory);
        let guess = assumed
            .filter(|_| measured.is_none() && signal != Signal::Pids)
            .map(|percent| {
                let ceiling =
                    pod_limit(pod, signal.resource()).unwrap_or((request * 2).max(UNBOUNDED_USE));
                request
                    + Quantity::from_bytes(
                        (ceiling - request).scaled(percent.min(100), 100).units(),
                    )
            });
        let priority = if workload.spec.is_static {
            pod.priority.max(CRITICAL_PRIORITY)
        } else {
            pod.priority
        };
        let tenant = Tenant {
            pods: lodging.pods,
            priority,
            request,
            usage: measured.or(guess),
        };
        Ranked {
            lodging,
            tenant,
            is_assumed: guess.is_some(),
        }
    });
    let mut ranked: Vec<Ranked> = ranked.collect();
    ranked.sort_by_key(|own| (own.tenant.rank(), own.lodging.workload));
    ranked
}

/// How a node's pods stand to its thresholds. Each figure is a use by all of them together.
pub struct Strain {
    pub used: Quantity,
    /// Past this the hard threshold is met.
    pub hard_trip: Quantity,
    /// Past this either is.
    pub first_trip: Quantity,
    pub room: Quantity,
}

impl Strain {
    /// None if the node does not state the resource. `thresholds` are the hard one and the soft one.
    pub fn of(
        node: &NodeInfo,
        observed: &Observed,
        ranked: &[Ranked],
        signal: Signal,
        thresholds: [&str; 2],
    ) -> Option<Strain> {
        let capacity = node
            .size
            .capacity
            .get(signal.resource())
            .filter(|capacity| capacity.is_positive())?;
        let used: Quantity = ranked
            .iter()
            .map(|own| own.tenant.usage.unwrap_or_default() * own.tenant.pods)
            .sum();
        let is_measured = signal == Signal::Memory && ranked.iter().all(|own| !own.is_assumed);
        let whole_node = observed.node_memory(&node.name).filter(|_| is_measured);
        let elsewhere = whole_node.map_or(Quantity::ZERO, |all| (all - used).max(Quantity::ZERO));
        let room = room(
            signal,
            capacity,
            node.size.allocatable.of(signal.resource()),
            elsewhere,
        );
        let trip =
            |text| (room - threshold(text, capacity).unwrap_or_default()).max(Quantity::ZERO);
        let [hard_trip, soft_trip] = thresholds.map(trip);
        Some(Strain {
            used,
            hard_trip,
            first_trip: hard_trip.min(soft_trip),
            room,
        })
    }

    /// How much must be freed for the node to recover.
    pub fn shortfall(&self) -> Quantity {
        self.used - self.first_trip
    }
}

/// As the eviction manager reads it: pod-level requests alone if there are any, and overhead only on top of something.
fn request(pod: &Pod, signal: Signal) -> Quantity {
    let own = match &pod.level {
        Some(level) if signal == Signal::Memory && pod.has_level_resources() => {
            level.requests.of("memory")
        }
        _ => aggregate(&pod.containers, Side::Requests).of(signal.resource()),
    };
    if own.is_positive() {
        own + pod.overhead.of(signal.resource())
    } else {
        own
    }
}

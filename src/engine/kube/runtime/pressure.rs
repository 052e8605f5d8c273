//! The pods of a node as the kubelet ranks them, with their measured use or an assumed one.

use foldhash::{HashMap, HashSet};

use super::eviction::{CRITICAL_PRIORITY, Candidate, Signal, room, threshold};
use super::memory::pod_limit;
use super::observed::Observed;
use crate::engine::kube::Cluster;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::kube::placement::node_of;
use crate::engine::kube::pod::{Pod, aggregate};
use crate::engine::model::{Count, Side};
use crate::engine::quantity::Quantity;

/// A pod with no limit is taken to grow to twice its request, and at least to this.
pub const UNBOUNDED_USE: Quantity = Quantity::from_mebibytes(256);

/// Pods of one workload on one node that use the same amount of memory.
#[derive(Clone, Copy)]
pub struct RunningPods<'a> {
    pub workload: usize,
    /// The name of a single pod that the input has.
    pub name: Option<&'a str>,
    pub count: u64,
    /// The working set of each.
    pub memory: Option<Quantity>,
}

pub struct RankedPods<'a> {
    pub pods: RunningPods<'a>,
    pub candidate: Candidate,
    pub is_assumed: bool,
}

/// By node. Without nodes, one list that has every pod.
pub fn running_pods<'a>(cluster: &'a Cluster, observed: &'a Observed) -> Vec<Vec<RunningPods<'a>>> {
    let mut replicas: Vec<Replicas> = (0..cluster.workloads.len())
        .map(|workload| Replicas::new(cluster, observed, workload))
        .collect();
    let Some(placement) = &cluster.placement else {
        let mut all = Vec::new();
        for (workload, replicas) in cluster.workloads.iter().zip(&mut replicas) {
            let most = if workload.is_daemon() { 1 } else { u64::MAX };
            replicas.take(None, workload.admitted.min(most), &mut all);
        }
        return vec![all];
    };
    let mut by_node = Vec::new();
    for (load, node) in placement.loads.iter().zip(&cluster.cluster_nodes.nodes) {
        let mut pods = Vec::new();
        for &(workload, count) in &load.workloads {
            replicas[workload].take(Some(&node.name), count, &mut pods);
        }
        by_node.push(pods);
    }
    by_node
}

/// One workload's pods, to be shared out among its nodes with each measurement used once.
struct Replicas<'a> {
    workload: usize,
    /// The name of a bare Pod.
    own_name: Option<&'a str>,
    /// The live pods, by the name of their node.
    bound: HashMap<&'a str, Vec<RunningPods<'a>>>,
    /// The measured pods whose node is not known, the largest last.
    unbound: Vec<&'a (String, Quantity)>,
    /// What the replicas that were not measured are taken to use.
    median: Option<Quantity>,
}

impl<'a> Replicas<'a> {
    fn new(cluster: &'a Cluster, observed: &'a Observed, index: usize) -> Replicas<'a> {
        let workload = &cluster.workloads[index];
        let measured = observed.pod_memory(index);
        let by_name: HashMap<&str, Quantity> = measured
            .iter()
            .map(|(name, memory)| (name.as_str(), *memory))
            .collect();
        let mut bound: HashMap<&str, Vec<RunningPods>> = HashMap::default();
        let mut bound_names = HashSet::default();
        for pod in &workload.live_pods {
            if cluster.placement.is_some()
                && let Some(node) = node_of(pod)
            {
                let name = pod.meta.name.as_str();
                bound_names.insert(name);
                bound.entry(node).or_default().push(RunningPods {
                    workload: index,
                    name: Some(name),
                    count: 1,
                    memory: by_name.get(name).copied(),
                });
            }
        }
        let mut unbound: Vec<_> = measured.iter().rev().collect();
        unbound.retain(|(name, _)| !bound_names.contains(name.as_str()));
        Replicas {
            workload: index,
            own_name: matches!(workload.spec.count, Count::Single).then_some(workload.name()),
            bound,
            unbound,
            median: measured.get(measured.len() / 2).map(|(_, memory)| *memory),
        }
    }

    /// Adds the `count` pods that run on `node` to `pods`.
    fn take(&mut self, node: Option<&str>, count: u64, pods: &mut Vec<RunningPods<'a>>) {
        let bound = node
            .and_then(|node| self.bound.remove(node))
            .unwrap_or_default();
        let mut left = count.saturating_sub(bound.len() as u64);
        pods.extend(bound);
        while left > 0
            && let Some((name, memory)) = self.unbound.pop()
        {
            left -= 1;
            pods.push(RunningPods {
                workload: self.workload,
                name: if name.is_empty() {
                    self.own_name
                } else {
                    Some(name)
                },
                count: 1,
                memory: Some(*memory),
            });
        }
        if left > 0 {
            pods.push(RunningPods {
                workload: self.workload,
                name: self.own_name,
                count: left,
                memory: self.median,
            });
        }
    }
}

/// First evicted first. A pod whose use is not known is put `assumed_percent` of the way from its
/// request to its limit.
pub fn rank<'a>(
    cluster: &Cluster,
    running: &[RunningPods<'a>],
    signal: Signal,
    assumed_percent: Option<u64>,
) -> Vec<RankedPods<'a>> {
    let mut ranked = Vec::new();
    for &pods in running {
        let workload = &cluster.workloads[pods.workload];
        let pod = &workload.pod;
        let measured = if signal == Signal::Memory {
            pods.memory
        } else {
            None
        };
        let assumed = match (measured, assumed_percent) {
            (None, Some(percent)) if signal != Signal::Pids => {
                Some(assumed_use(pod, signal, percent))
            }
            _ => None,
        };
        let mut priority = pod.priority;
        if workload.spec.is_static {
            priority = priority.max(CRITICAL_PRIORITY);
        }
        ranked.push(RankedPods {
            pods,
            candidate: Candidate {
                pods: pods.count,
                priority,
                request: request(pod, signal),
                usage: measured.or(assumed),
            },
            is_assumed: assumed.is_some(),
        });
    }
    ranked.sort_by_cached_key(|entry| (entry.candidate.rank(), entry.pods.workload));
    ranked
}

fn assumed_use(pod: &Pod, signal: Signal, percent: u64) -> Quantity {
    let request = request(pod, signal);
    let most = pod_limit(pod, signal.resource()).unwrap_or((request * 2).max(UNBOUNDED_USE));
    let above_request = (most - request).scaled(percent.min(100), 100);
    request + Quantity::from_bytes(above_request.units())
}

/// As the eviction manager reads it: pod-level requests alone if there are any, and overhead only
/// on top of a request.
fn request(pod: &Pod, signal: Signal) -> Quantity {
    let request = match &pod.level {
        Some(level) if signal == Signal::Memory && pod.has_level_resources() => {
            level.requests.of("memory")
        }
        _ => aggregate(&pod.containers, Side::Requests).of(signal.resource()),
    };
    if request.is_positive() {
        request + pod.overhead.of(signal.resource())
    } else {
        request
    }
}

/// A node's pods against its eviction thresholds. Each figure is a use by all of them together.
pub struct NodePressure {
    pub used: Quantity,
    /// Past this the hard threshold is met.
    pub hard_threshold: Quantity,
    /// Past this the hard or the soft one is.
    pub first_threshold: Quantity,
    /// At this nothing is left.
    pub room: Quantity,
}

impl NodePressure {
    /// None if the node does not state the resource. The thresholds are as the kubelet reads them.
    pub fn of(
        node: &NodeInfo,
        observed: &Observed,
        ranked: &[RankedPods],
        signal: Signal,
        [hard, soft]: [&str; 2],
    ) -> Option<NodePressure> {
        let capacity = node.size.capacity.of(signal.resource());
        if !capacity.is_positive() {
            return None;
        }
        let mut used = Quantity::ZERO;
        for RankedPods { candidate, .. } in ranked {
            used += candidate.usage.unwrap_or_default() * candidate.pods;
        }
        let mut used_by_system = Quantity::ZERO;
        if signal == Signal::Memory
            && !ranked.iter().any(|pods| pods.is_assumed)
            && let Some(whole_node) = observed.node_memory(&node.name)
        {
            used_by_system = (whole_node - used).max(Quantity::ZERO);
        }
        let allocatable = node.size.allocatable.of(signal.resource());
        let room = room(signal, capacity, allocatable, used_by_system);
        let met_at =
            |text| (room - threshold(text, capacity).unwrap_or_default()).max(Quantity::ZERO);
        Some(NodePressure {
            used,
            hard_threshold: met_at(hard),
            first_threshold: met_at(hard).min(met_at(soft)),
            room,
        })
    }

    /// How much must be freed for the node to recover.
    pub fn shortfall(&self) -> Quantity {
        self.used - self.first_threshold
    }
}

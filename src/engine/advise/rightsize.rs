//! Requests and limits that suit what was measured.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::bounds::Bounds;
use crate::engine::kube::pod::{Pod, Resources, qos_mismatches};
use crate::engine::kube::runtime::heap;
use crate::engine::kube::runtime::observed::{History, Observed, Samples, percentile};
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::model::{Qos, Side, Symptom};
use crate::engine::quantity::Quantity;

/// The amounts that advice can change.
pub const SIZED: [(Side, &str); 4] = [
    (Side::Requests, "cpu"),
    (Side::Requests, "memory"),
    (Side::Limits, "cpu"),
    (Side::Limits, "memory"),
];

const CPU_STEP: Quantity = Quantity::from_millis(5);
const MEMORY_STEP: Quantity = Quantity::from_mebibytes(8);
const MIN_MEMORY: Quantity = Quantity::from_mebibytes(16);
/// A shorter series may have missed the daily peak.
const DAY_SECONDS: u64 = 24 * 3600;
/// Replicas differ widely if one uses twice as much as another, and at least this much more.
const WIDE_CPU_GAP: Quantity = Quantity::from_millis(100);
const WIDE_MEMORY_GAP: Quantity = Quantity::from_mebibytes(64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub margin_percent: u64,
    /// Requests equal to limits.
    pub guaranteed: bool,
}

impl Default for Aim {
    fn default() -> Aim {
        Aim {
            margin_percent: 20,
            guaranteed: false,
        }
    }
}

/// What advice rests on, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    OneSnapshot,
    Snapshots,
    Hours,
    Days,
    /// A VerticalPodAutoscaler's target, which has a margin of its own.
    Recommender,
}

/// The advice for one container.
pub struct Advice<'a> {
    pub history: &'a History,
    /// Its workload and its index among the pod's containers, if both are in the input.
    pub container: Option<(&'a WorkloadState, usize)>,
    pub evidence: Evidence,
    pub cpu_p95: Option<Quantity>,
    pub memory_median: Option<Quantity>,
    pub memory_peak: Option<Quantity>,
    /// It was killed at its limit, so its true peak was never seen.
    pub was_killed: bool,
    pub now: Resources,
    pub suggested: Resources,
    /// The resources for which a LimitRange moved the suggestion.
    pub bounded: Vec<&'static str>,
    /// Those for which a LimitRange allows less than was measured, with the most that it allows.
    pub capped: Vec<(&'static str, Quantity)>,
}

pub fn advise<'a>(cluster: &'a Cluster, observed: &'a Observed, aim: Aim) -> Vec<Advice<'a>> {
    let mut killed = HashSet::default();
    for (incident, workload) in &observed.incidents {
        if incident.symptom == Symptom::OomKilled {
            killed.insert((*workload, incident.subject.container.as_str()));
        }
    }
    let mut bounds: HashMap<Option<usize>, Bounds> = HashMap::default();
    let mut all = Vec::new();
    for history in &observed.containers {
        let mut advice = Advice::new(history, find_container(cluster, history));
        if let Some((workload, _)) = advice.container {
            // `kubectl get pods` names no container, which leaves no doubt only if there is one.
            let is_named = |name: &str| killed.contains(&(history.workload, name));
            advice.was_killed = is_named(&history.container)
                || (workload.pod.containers.len() == 1 && is_named(""));
        }
        advice.size_cpu(aim);
        advice.size_memory(aim);
        if let Some((workload, index)) = advice.container {
            let bounds = bounds.entry(history.workload).or_insert_with(|| {
                Bounds::new(&cluster.namespaces[workload.namespace], &workload.pod)
            });
            advice.keep_within(bounds, index);
        }
        if !advice.suggested.requests.is_empty() {
            all.push(advice);
        }
    }
    all
}

fn find_container<'a>(
    cluster: &'a Cluster,
    history: &History,
) -> Option<(&'a WorkloadState, usize)> {
    let workload = &cluster.workloads[history.workload?];
    let mut containers = workload.pod.containers.iter();
    let index = containers.position(|container| container.name == history.container)?;
    Some((workload, index))
}

/// How much less of `resource` all replicas would request; negative if more.
pub fn freed(all: &[Advice], resource: &str) -> Quantity {
    let mut freed = Quantity::ZERO;
    for advice in all {
        if let Some((workload, _)) = advice.container {
            let per_pod = advice.now.requests.of(resource) - advice.suggested.requests.of(resource);
            freed += per_pod * workload.replicas.steady;
        }
    }
    freed
}

/// The QoS class of a pod once it has taken the advice for its containers.
pub fn qos_after(pod: &Pod, taken: &[&Advice]) -> Qos {
    // Pod-level resources decide the class alone.
    if pod.level.is_some() {
        return pod.qos;
    }
    let mut pod = pod.clone();
    for advice in taken {
        if let Some((_, index)) = advice.container {
            pod.containers[index].resources = advice.suggested.clone();
        }
    }
    if qos_mismatches(&pod).next().is_none() {
        Qos::Guaranteed
    } else {
        Qos::Burstable
    }
}

impl<'a> Advice<'a> {
    fn new(history: &'a History, container: Option<(&'a WorkloadState, usize)>) -> Advice<'a> {
        let now = match container {
            Some((workload, index)) => workload.pod.containers[index].resources.clone(),
            None => Resources::default(),
        };
        Advice {
            history,
            container,
            evidence: evidence(history),
            cpu_p95: percentile(history.millicores(), 95).map(Quantity::from_millis),
            memory_median: percentile(history.bytes(), 50).map(Quantity::from_bytes),
            memory_peak: percentile(history.bytes(), 100).map(Quantity::from_bytes),
            was_killed: false,
            suggested: now.clone(),
            now,
            bounded: Vec::new(),
            capped: Vec::new(),
        }
    }

    /// The amounts to write.
    pub fn changes(&self) -> Vec<(Side, &'static str, Quantity)> {
        let differs = |side, resource| {
            self.now.side(side).get(resource) != self.suggested.side(side).get(resource)
        };
        // A request that is not written would follow its limit.
        let is_written = |side, resource| {
            self.container.is_some_and(|(workload, index)| {
                workload.written(Some(index), side, resource).is_some()
            })
        };
        let mut changes = Vec::new();
        for (side, resource) in SIZED {
            let would_move = !is_written(side, resource) && differs(Side::Limits, resource);
            if let Some(amount) = self.suggested.side(side).get(resource)
                && (differs(side, resource) || would_move)
            {
                changes.push((side, resource, amount));
            }
        }
        changes
    }

    /// The median use of the idlest replica and of the busiest, if they differ widely.
    pub fn uneven_use(&self, resource: &str) -> Option<(Quantity, Quantity)> {
        let is_cpu = resource == "cpu";
        let median = |pod: &Samples| {
            if is_cpu {
                percentile(pod.millicores.iter().copied(), 50).map(Quantity::from_millis)
            } else {
                percentile(pod.bytes.iter().copied(), 50).map(Quantity::from_bytes)
            }
        };
        let medians: Vec<Quantity> = self.history.pods.values().filter_map(median).collect();
        let (least, most) = (*medians.iter().min()?, *medians.iter().max()?);
        let wide_gap = if is_cpu {
            WIDE_CPU_GAP
        } else {
            WIDE_MEMORY_GAP
        };
        (most >= least * 2 && most - least >= wide_gap).then_some((least, most))
    }

    /// A VerticalPodAutoscaler's CPU and memory targets, unless a long series outweighs them.
    fn recommended(&self) -> (Option<Quantity>, Option<Quantity>) {
        match &self.history.recommendation {
            Some(target) if self.evidence == Evidence::Recommender => (target.cpu, target.memory),
            _ => (None, None),
        }
    }

    fn size_cpu(&mut self, aim: Aim) {
        let (recommended, _) = self.recommended();
        let Some(request) = recommended.or(self.cpu_p95) else {
            return;
        };
        let request = request.max(CPU_STEP).round_up_to(CPU_STEP);
        self.suggested.requests.set("cpu", request);
        let limit_is_too_low = self
            .now
            .limits
            .get("cpu")
            .is_some_and(|limit| limit < request);
        if aim.guaranteed || limit_is_too_low {
            self.suggested.limits.set("cpu", request);
        }
    }

    fn size_memory(&mut self, aim: Aim) {
        let rounded = |amount: Quantity| amount.max(MIN_MEMORY).round_up_to(MEMORY_STEP);
        let with_margin =
            |amount: Quantity| rounded(amount.scaled(aim.margin_percent.saturating_add(100), 100));
        let (_, recommended) = self.recommended();
        let (mut request, mut peak) = match (recommended, self.memory_median, self.memory_peak) {
            (Some(target), _, peak) => (rounded(target), target.max(peak.unwrap_or_default())),
            (None, Some(median), Some(peak)) => (with_margin(median), peak),
            _ => return,
        };
        let limit_now = self.now.limits.get("memory");
        peak = peak.max(self.fixed_heap().unwrap_or_default());
        if self.was_killed {
            peak = peak.max(limit_now.unwrap_or_default());
        }
        // One snapshot is not a peak: it can show that a limit is too low, never too high.
        let limit = match (self.evidence, limit_now) {
            (Evidence::OneSnapshot, Some(now)) => Some(with_margin(peak).max(now)),
            (Evidence::OneSnapshot, None) if !aim.guaranteed => None,
            _ => Some(with_margin(peak)),
        };
        if let Some(limit) = limit {
            self.suggested.limits.set("memory", limit);
            if aim.guaranteed {
                request = limit;
            }
        }
        self.suggested.requests.set("memory", request);
    }

    fn fixed_heap(&self) -> Option<Quantity> {
        let (workload, index) = self.container?;
        heap::ceiling(workload.written_container(index)?.heap.as_deref()?, None)
    }

    fn keep_within(&mut self, bounds: &mut Bounds, index: usize) {
        let wanted = self.suggested.clone();
        for (resource, measured) in [("cpu", self.cpu_p95), ("memory", self.memory_peak)] {
            let is_same = |a: &Resources, b: &Resources| {
                Side::BOTH
                    .iter()
                    .all(|&side| a.side(side).get(resource) == b.side(side).get(resource))
            };
            if is_same(&wanted, &self.now) {
                continue;
            }
            let most = bounds.clamp(index, resource, &mut self.suggested);
            if let (Some(most), Some(measured)) = (most, measured)
                && most < measured
            {
                self.capped.push((resource, most));
            } else if !is_same(&wanted, &self.suggested) {
                self.bounded.push(resource);
            }
        }
    }
}

fn evidence(history: &History) -> Evidence {
    match history.seconds {
        DAY_SECONDS.. => Evidence::Days,
        _ if history.recommendation.is_some() => Evidence::Recommender,
        0 if history.snapshots() <= 1 => Evidence::OneSnapshot,
        0 => Evidence::Snapshots,
        _ => Evidence::Hours,
    }
}

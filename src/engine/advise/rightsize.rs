//! Requests and limits that suit what was measured.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::engine::kube::pod::Resources;
use crate::engine::kube::runtime::heap;
use crate::engine::kube::runtime::observed::{History, Observed};
use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::model::{Side, Symptom};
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
}

pub fn advise<'a>(cluster: &'a Cluster, observed: &'a Observed, aim: Aim) -> Vec<Advice<'a>> {
    let kills = observed
        .incidents
        .iter()
        .filter(|(incident, _)| incident.symptom == Symptom::OomKilled);
    let killed: HashSet<_> = kills
        .map(|(incident, workload)| (*workload, incident.subject.container.as_str()))
        .collect();
    let advice = observed.containers.iter().map(|history| {
        let container = history
            .workload
            .map(|at| &cluster.workloads[at])
            .and_then(|workload| {
                Some((
                    workload,
                    workload
                        .pod
                        .containers
                        .iter()
                        .position(|own| own.name == history.container)?,
                ))
            });
        // `kubectl get pods` names no container, which leaves no doubt only where there is one.
        let is_named = |name: &str| killed.contains(&(history.workload, name));
        let was_killed = container.is_some_and(|(own, _)| {
            is_named(&history.container) || (own.pod.containers.len() == 1 && is_named(""))
        });
        Advice::new(history, container, was_killed, aim)
    });
    advice
        .filter(|advice| !advice.suggested.requests.is_empty())
        .collect()
}

/// How much less of `resource` all replicas would request; negative if more.
pub fn freed(advice: &[Advice], resource: &str) -> Quantity {
    let each = |advice: &Advice| {
        let replicas = advice
            .container
            .map_or(0, |(workload, _)| workload.replicas.steady);
        (advice.now.requests.of(resource) - advice.suggested.requests.of(resource)) * replicas
    };
    advice.iter().map(each).sum()
}

impl<'a> Advice<'a> {
    fn new(
        history: &'a History,
        container: Option<(&'a WorkloadState, usize)>,
        was_killed: bool,
        aim: Aim,
    ) -> Advice<'a> {
        let now = container
            .map(|(workload, at)| workload.pod.containers[at].resources.clone())
            .unwrap_or_default();
        let mut advice = Advice {
            history,
            container,
            evidence: evidence(history),
            cpu_p95: percentile(&history.millicores, 95).map(Quantity::from_millis),
            memory_median: percentile(&history.bytes, 50).map(Quantity::from_bytes),
            memory_peak: history
                .bytes
                .iter()
                .max()
                .map(|peak| Quantity::from_bytes((*peak).into())),
            was_killed,
            suggested: now.clone(),
            now,
        };
        advice.size_cpu(aim);
        advice.size_memory(aim);
        advice
    }

    /// The amounts to write.
    pub fn changes(&self) -> Vec<(Side, &'static str, Quantity)> {
        let changed = |(side, resource)| {
            let amount = self.suggested.side(side).get(resource)?;
            (self.now.side(side).get(resource) != Some(amount)).then_some((side, resource, amount))
        };
        SIZED.into_iter().filter_map(changed).collect()
    }

    fn recommended(&self) -> (Option<Quantity>, Option<Quantity>) {
        let recommendation = self
            .history
            .recommendation
            .as_ref()
            .filter(|_| self.evidence == Evidence::Recommender);
        recommendation.map_or((None, None), |own| (own.cpu, own.memory))
    }

    fn size_cpu(&mut self, aim: Aim) {
        let Some(request) = self.recommended().0.or(self.cpu_p95) else {
            return;
        };
        let request = request.max(CPU_STEP).round_up_to(CPU_STEP);
        self.suggested.requests.set("cpu", request);
        if aim.guaranteed
            || self
                .now
                .limits
                .get("cpu")
                .is_some_and(|limit| limit < request)
        {
            self.suggested.limits.set("cpu", request);
        }
    }

    fn size_memory(&mut self, aim: Aim) {
        let rounded = |amount: Quantity| amount.max(MIN_MEMORY).round_up_to(MEMORY_STEP);
        let with_margin =
            |amount: Quantity| rounded(amount.scaled(aim.margin_percent.saturating_add(100), 100));
        let (request, peak) = match (self.recommended().1, self.memory_median, self.memory_peak) {
            (Some(target), _, peak) => (rounded(target), target.max(peak.unwrap_or_default())),
            (None, Some(median), Some(peak)) => (with_margin(median), peak),
            _ => return,
        };
        let limit_now = self.now.limits.get("memory");
        let heap = self
            .container
            .and_then(|(workload, at)| workload.written_container(at)?.heap.as_deref());
        let floors = [
            heap.and_then(|heap| heap::ceiling(heap, None)),
            limit_now.filter(|_| self.was_killed),
        ];
        let limit = with_margin(floors.into_iter().flatten().fold(peak, Quantity::max));
        // One snapshot is not a peak: it can show that a limit is too low, and never that one is too high.
        let limit = match (self.evidence, limit_now) {
            (Evidence::OneSnapshot, Some(now)) => Some(limit.max(now)),
            (Evidence::OneSnapshot, None) if !aim.guaranteed => None,
            _ => Some(limit),
        };
        self.suggested.requests.set(
            "memory",
            limit.filter(|_| aim.guaranteed).unwrap_or(request),
        );
        if let Some(limit) = limit {
            self.suggested.limits.set("memory", limit);
        }
    }
}

fn evidence(history: &History) -> Evidence {
    match history.seconds {
        DAY_SECONDS.. => Evidence::Days,
        _ if history.recommendation.is_some() => Evidence::Recommender,
        0 if history.depth <= 1 => Evidence::OneSnapshot,
        0 => Evidence::Snapshots,
        _ => Evidence::Hours,
    }
}

/// By nearest rank, so that it is always one of the samples.
fn percentile(samples: &[u64], percent: usize) -> Option<i128> {
    let mut sorted = samples.to_vec();
    sorted.sort();
    let rank = (sorted.len() as u64 * percent as u64).div_ceil(100) as usize;
    sorted
        .get(rank.checked_sub(1)?)
        .map(|sample| (*sample).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_one_of_the_samples() {
        let samples: Vec<u64> = (1..=20).rev().collect();
        assert_eq!(
            [50, 95, 100].map(|percent| percentile(&samples, percent)),
            [Some(10), Some(19), Some(20)]
        );
        assert_eq!([percentile(&[7], 95), percentile(&[], 95)], [Some(7), None]);
    }
}

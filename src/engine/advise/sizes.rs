//! How much room a set of workloads needs, and how a person would round it.

use crate::engine::kube::admission::rollouts::{new_replica_set, sum_of_largest, surge_usage};
use crate::engine::kube::admission::share_of;
use crate::engine::kube::quota::QuotaState;
use crate::engine::kube::rollout::Plan;
use crate::engine::kube::{Cluster, Namespace, WorkloadState, charge};
use crate::engine::quantity::{Amounts, Dimension, Quantity};
use crate::engine::settings::Settings;

/// What one replica of a workload costs, and how many there are at most.
pub struct Load {
    pub each: Amounts,
    /// At max replicas.
    pub max: u64,
    /// During a rollout from there, terminating pods included.
    pub draining: u64,
}

impl Load {
    pub fn new(each: Amounts, workload: &WorkloadState) -> Load {
        // Surge is rounded, so a rollout from fewer replicas can have more pods.
        let draining = workload.replicas.draining.max(workload.plan.draining());
        Load {
            each,
            max: workload.replicas.max,
            draining,
        }
    }
}

/// The least that holds every load at max replicas, with as many rolling as the settings say.
pub fn exact(loads: &[Load], settings: &Settings) -> Amounts {
    let mut surges = Vec::new();
    for load in loads {
        let extra_pods = load.draining.saturating_sub(load.max);
        surges.push(
            load.each
                .iter()
                .map(|(key, each)| (key.clone(), each * extra_pods))
                .collect(),
        );
    }
    let mut total = sum_of_largest(&surges, settings.rolling_at_once);
    for load in loads {
        total.add_all(&load.each, load.max);
    }
    total
}

/// `exact` with the margin and room for one spare pod, rounded up.
pub fn with_headroom(exact: &Amounts, loads: &[Load], settings: &Settings) -> Amounts {
    let mut spare_pod = Amounts::default();
    for load in loads.iter().filter(|load| load.max > 0) {
        spare_pod.raise_to(&load.each);
    }
    let percent = settings.sizing.margin_percent.saturating_add(100);
    let mut padded = Amounts::default();
    for (key, amount) in exact.iter() {
        let spare = spare_pod
            .get(key)
            .unwrap_or_else(|| charge::amount(&spare_pod, key));
        padded.set(
            key.clone(),
            round_up(key, amount.scaled(percent, 100) + spare),
        );
    }
    padded
}

/// What each key of an existing quota should be, for all that falls under it to get in and to roll.
pub fn needed_by(
    cluster: &Cluster,
    namespace: &Namespace,
    quota: &QuotaState,
    settings: &Settings,
) -> Amounts {
    let mut loads = Vec::new();
    let mut replica_sets = Amounts::default();
    for workload in cluster.counted_in(namespace) {
        let mut each = share_of(workload, quota, &cluster.classes);
        if let Some(older) = &workload.replaces {
            each.raise_to(&quota.share(older));
        }
        loads.push(Load::new(each, workload));
        if workload.rollout.is_some() {
            replica_sets.add_all(&new_replica_set(workload, quota), 1);
        }
    }
    let mut total = exact(&loads, settings);
    total.add_all(&quota.fixed, 1);
    total.add_all(&replica_sets, 1);
    with_headroom(&total, &loads, settings)
}

/// The most that a quota's keys are ever asked for: during a rollout from max replicas.
pub fn peak_demand(
    cluster: &Cluster,
    namespace: &Namespace,
    quota: &QuotaState,
    settings: &Settings,
) -> Amounts {
    let mut total = asked(cluster, namespace, quota, |workload| workload.replicas.max);
    let mut surges = Vec::new();
    for workload in cluster.workloads_in(namespace) {
        if workload.rollout.is_none() {
            continue;
        }
        let replicas = workload.replicas.max;
        let overlaps = Plan::new(&workload.spec, replicas, settings).overlaps();
        surges.push(surge_usage(
            workload,
            replicas,
            &overlaps,
            quota,
            &cluster.classes,
        ));
        total.add_all(&new_replica_set(workload, quota), 1);
    }
    total.add_all(&sum_of_largest(&surges, settings.rolling_at_once), 1);
    total
}

/// What a quota's keys are asked for, admitted or not, with this many replicas of each workload.
pub fn asked(
    cluster: &Cluster,
    namespace: &Namespace,
    quota: &QuotaState,
    replicas: fn(&WorkloadState) -> u64,
) -> Amounts {
    let mut total = quota.fixed.clone();
    for workload in cluster.workloads_in(namespace) {
        total.add_all(
            &share_of(workload, quota, &cluster.classes),
            replicas(workload),
        );
    }
    total
}

/// Each pair reads: up to this many units, round to a multiple of that many.
type Steps = &'static [(u64, u64)];
const CPU_STEPS: Steps = &[(20, 1), (100, 5), (400, 10), (2000, 50), (u64::MAX, 100)];
const BYTE_STEPS: Steps = &[
    (8, 1),
    (16, 2),
    (64, 4),
    (512, 8),
    (4096, 64),
    (u64::MAX, 512),
];
const COUNT_STEPS: Steps = &[(20, 1), (100, 5), (1000, 10), (u64::MAX, 100)];

/// Up to a step that grows with the amount, and is at most about a quarter of it.
pub fn round_up(key: &str, amount: Quantity) -> Quantity {
    let (unit, steps) = match Dimension::of(key) {
        Dimension::Cores => (Quantity::from_millis(100), CPU_STEPS),
        Dimension::Bytes => (Quantity::from_mebibytes(128), BYTE_STEPS),
        // A GPU is too dear to round.
        Dimension::Count if key.starts_with("requests.") => return amount.round_up_to(charge::ONE),
        Dimension::Count => (charge::ONE, COUNT_STEPS),
    };
    let step = steps
        .iter()
        .find(|(up_to, _)| amount <= unit * *up_to)
        .map_or(1, |(_, step)| *step);
    amount.round_up_to(unit * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_round_up_to_what_a_person_would_file() {
        let rounded = |key, amount: &str| {
            round_up(key, amount.parse().unwrap()).for_manifest(Dimension::of(key))
        };
        assert_eq!(
            ["710m", "3340m", "41"].map(|cpu| rounded("requests.cpu", cpu)),
            ["800m", "3500m", "45"]
        );
        assert_eq!(
            ["896Mi", "2992Mi", "20G"].map(|memory| rounded("limits.memory", memory)),
            ["896Mi", "3Gi", "19Gi"]
        );
        assert_eq!(
            [
                rounded("pods", "26"),
                rounded("requests.nvidia.com/gpu", "26")
            ],
            ["30", "26"]
        );
    }
}

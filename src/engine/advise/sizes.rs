//! How much room a set of workloads needs, and how a person would round it.

use crate::engine::kube::admission::share_of;
use crate::engine::kube::quota::QuotaState;
use crate::engine::kube::rollout::{self, Plan};
use crate::engine::kube::{Cluster, Namespace, WorkloadState};
use crate::engine::quantity::{Amounts, Dimension, Quantity};
use crate::engine::settings::Settings;

/// What one replica costs, with how many there are at the autoscaler's maximum and at the height of a rollout from there.
pub struct Load {
    pub each: Amounts,
    pub max: u64,
    pub draining: u64,
}

impl Load {
    pub fn new(each: Amounts, workload: &WorkloadState) -> Load {
        // Rounding can make a smaller count drain higher than a larger one.
        Load {
            each,
            max: workload.replicas.max,
            draining: workload.replicas.draining.max(workload.plan.draining()),
        }
    }
}

/// The least that holds every load at its maximum, with as many rolling at once as the settings say.
pub fn exact(loads: &[Load], settings: &Settings) -> Amounts {
    let times = |load: &Load, times| {
        load.each
            .iter()
            .map(|(key, each)| (key.clone(), each * times))
            .collect()
    };
    let mut total = rollout::largest(
        loads
            .iter()
            .map(|load| times(load, load.draining.saturating_sub(load.max))),
        settings.rolling_at_once,
    );
    loads
        .iter()
        .for_each(|load| total.add_all(&load.each, load.max));
    total
}

/// `exact` with the margin and room for one spare pod, rounded up to figures that a person would file.
pub fn filed(exact: &Amounts, loads: &[Load], settings: &Settings) -> Amounts {
    let mut spare = Amounts::default();
    loads
        .iter()
        .filter(|load| load.max > 0)
        .for_each(|load| spare.raise_to(&load.each));
    let with_room = |key: &str, amount: Quantity| {
        amount.scaled(100_u64.saturating_add(settings.sizing.margin_percent), 100) + spare.of(key)
    };
    exact
        .iter()
        .map(|(key, amount)| (key.clone(), round_up(key, with_room(key, amount))))
        .collect()
}

/// What each key of an existing quota should be, for all that falls under it to get in and to roll.
pub fn needed_by(
    cluster: &Cluster,
    namespace: &Namespace,
    quota_state: &QuotaState,
    settings: &Settings,
) -> Amounts {
    let workloads = || {
        cluster
            .workloads_in(namespace)
            .filter(|workload| !workload.left_out)
    };
    let load = |workload: &WorkloadState| {
        let mut each = share_of(workload, quota_state, &cluster.classes);
        workload
            .replaces
            .iter()
            .for_each(|old| each.raise_to(&quota_state.share(old)));
        Load::new(each, workload)
    };
    let loads: Vec<Load> = workloads().map(load).collect();
    let mut total = exact(&loads, settings);
    total.add_all(&quota_state.fixed, 1);
    workloads()
        .filter(|workload| workload.rollout.is_some())
        .for_each(|workload| total.add_all(&rollout::new_replica_set(workload, quota_state), 1));
    filed(&total, &loads, settings)
}

/// The most that a quota's keys are asked for at any time: with every workload at its maximum, and rolling.
pub fn at_height(
    cluster: &Cluster,
    namespace: &Namespace,
    quota_state: &QuotaState,
    settings: &Settings,
) -> Amounts {
    let mut total = asked(cluster, namespace, quota_state, |workload| {
        workload.replicas.max
    });
    let beyond_max = |workload: &WorkloadState| {
        let overlaps = Plan::new(&workload.spec, workload.replicas.max, settings).overlaps();
        rollout::beyond(
            workload,
            workload.replicas.max,
            &overlaps,
            quota_state,
            &cluster.classes,
        )
    };
    let rolling = || {
        cluster
            .workloads_in(namespace)
            .filter(|workload| workload.rollout.is_some())
    };
    total.add_all(
        &rollout::largest(rolling().map(beyond_max), settings.rolling_at_once),
        1,
    );
    rolling()
        .for_each(|workload| total.add_all(&rollout::new_replica_set(workload, quota_state), 1));
    total
}

/// What a quota's keys are asked for, admitted or not, with this many replicas of each workload.
pub fn asked(
    cluster: &Cluster,
    namespace: &Namespace,
    quota_state: &QuotaState,
    replicas: fn(&WorkloadState) -> u64,
) -> Amounts {
    let mut total = quota_state.fixed.clone();
    cluster.workloads_in(namespace).for_each(|workload| {
        total.add_all(
            &share_of(workload, quota_state, &cluster.classes),
            replicas(workload),
        )
    });
    total
}

/// Up to a step that grows with the amount, and is at most about a quarter of it.
pub fn round_up(key: &str, amount: Quantity) -> Quantity {
    let (unit, steps): (_, &[(u64, u64)]) = match Dimension::of(key) {
        Dimension::Cores => (
            Quantity::from_millis(100),
            &[(20, 1), (100, 5), (400, 10), (2000, 50), (u64::MAX, 100)],
        ),
        Dimension::Bytes => (
            Quantity::from_mebibytes(128),
            &[
                (8, 1),
                (16, 2),
                (64, 4),
                (512, 8),
                (4096, 64),
                (u64::MAX, 512),
            ],
        ),
        // A GPU is too dear to round.
        Dimension::Count if key.starts_with("requests.") => (Quantity::from_units(1), &[]),
        Dimension::Count => (
            Quantity::from_units(1),
            &[(20, 1), (100, 5), (1000, 10), (u64::MAX, 100)],
        ),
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

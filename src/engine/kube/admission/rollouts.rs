//! Whether the quotas have room for a rollout, from their usage as admission left it.

use super::request::{share_of, share_of_intermediate};
use crate::engine::kube::classes::Classes;
use crate::engine::kube::cluster::Cluster;
use crate::engine::kube::quota::QuotaState;
use crate::engine::kube::rollout::{Outcome, Plan, Rollout, Shortfall, Verdict};
use crate::engine::kube::workload_state::WorkloadState;
use crate::engine::model::Update;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::settings::Settings;

/// Gives each workload under a quota its verdict, and each namespace one for all rolling together.
pub fn check_all(cluster: &mut Cluster, settings: &Settings) {
    let classes = &cluster.classes;
    for namespace in &mut cluster.namespaces {
        let quotas = &namespace.quotas;
        let mut worst_alone = None;
        for &index in &namespace.workloads {
            let workload = &mut cluster.workloads[index];
            if workload.quotas.is_empty() {
                continue;
            }
            worst_alone = worst_alone.max(Some(Verdict::Fits));
            if workload.left_out || matches!(workload.spec.update, Update::Never) {
                continue;
            }
            let plan_from_max = Plan::new(&workload.spec, workload.replicas.max, settings);
            let from_steady = outcome(workload, &workload.plan, quotas, classes);
            let from_max = outcome(workload, &plan_from_max, quotas, classes);
            worst_alone = worst_alone.max(Some(from_steady.verdict));
            workload.rollout = Some(Rollout {
                from_steady,
                from_max,
            });
        }
        let Some(worst_alone) = worst_alone else {
            continue;
        };

        let workloads = namespace
            .workloads
            .iter()
            .map(|&index| &cluster.workloads[index]);
        let rolling: Vec<_> = workloads
            .filter(|workload| workload.rollout.is_some())
            .collect();
        let together = outcome_together(&rolling, quotas, classes, settings);
        namespace.upgrade = Some(worst_alone.max(together.verdict));
        namespace.upgrade_shortfall = together.shortfall;
    }
}

/// The verdict on one workload rolling by `plan`.
pub fn outcome(
    workload: &WorkloadState,
    plan: &Plan,
    quotas: &[QuotaState],
    classes: &Classes,
) -> Outcome {
    let first_shortfall = |need: &dyn Fn(&QuotaState) -> Amounts| {
        let mut indices = workload.quotas.iter();
        indices.find_map(|&index| shortfall(index, &quotas[index], &need(&quotas[index])))
    };
    let shortfall_for = |overlaps: &[(u64, u64)]| {
        first_shortfall(&|quota| surge_usage(workload, workload.admitted, overlaps, quota, classes))
    };
    let stuck = |shortfall| Outcome {
        verdict: Verdict::Stuck,
        shortfall,
    };

    if workload.admitted == 0 && workload.refusal.is_some() {
        return stuck(None);
    }
    if let Some(shortfall) = first_shortfall(&|quota| new_replica_set(workload, quota)) {
        return stuck(Some(shortfall));
    }
    let Some(for_full_speed) = shortfall_for(&plan.overlaps()) else {
        return Outcome::FITS;
    };
    // An unknown strategy may well remove an old pod first.
    let must_surge = plan.unavailable == 0 && !matches!(workload.spec.update, Update::Unknown);
    if must_surge && let Some(for_one_pod) = shortfall_for(&plan.least_overlaps()) {
        return stuck(Some(for_one_pod));
    }
    Outcome {
        verdict: Verdict::Slow,
        shortfall: Some(for_full_speed),
    }
}

/// The worst that any quota does to these workloads rolling at the same time.
fn outcome_together(
    rolling: &[&WorkloadState],
    quotas: &[QuotaState],
    classes: &Classes,
    settings: &Settings,
) -> Outcome {
    let mut worst = Outcome::FITS;
    for (index, quota) in quotas.iter().enumerate() {
        let mut replica_sets = Amounts::default();
        let mut surges = Vec::new();
        for workload in rolling {
            replica_sets.add_all(&new_replica_set(workload, quota), 1);
            let overlaps = workload.plan.overlaps();
            surges.push(surge_usage(
                workload,
                workload.admitted,
                &overlaps,
                quota,
                classes,
            ));
        }
        let pods = sum_of_largest(&surges, settings.rolling_at_once);
        for (verdict, need) in [(Verdict::Slow, pods), (Verdict::Stuck, replica_sets)] {
            let shortfall = shortfall(index, quota, &need);
            if shortfall.is_some() && verdict >= worst.verdict {
                worst = Outcome { verdict, shortfall };
            }
        }
    }
    worst
}

/// For each key, the sum of the `count` largest amounts; of them all without a count.
pub fn sum_of_largest(lists: &[Amounts], count: Option<u64>) -> Amounts {
    let mut total = Amounts::default();
    for list in lists {
        total.add_all(list, 1);
    }
    let count = match count {
        Some(count) if count < lists.len() as u64 => count.max(1) as usize,
        _ => return total,
    };
    let mut sums = Amounts::default();
    for (key, _) in total.iter() {
        let mut amounts: Vec<Quantity> = lists.iter().map(|list| list.of(key)).collect();
        amounts.sort_unstable();
        sums.set(key.clone(), amounts.into_iter().rev().take(count).sum());
    }
    sums
}

/// Old ReplicaSets are kept as history, so each rollout adds one.
pub fn new_replica_set(workload: &WorkloadState, quota: &QuotaState) -> Amounts {
    if workload.spec.idle {
        Amounts::default()
    } else {
        share_of_intermediate(workload, quota)
    }
}

/// The most that a rollout takes from a quota on top of `replicas` new pods. Each of `overlaps` is
/// a count of old pods and a count of new ones.
pub fn surge_usage(
    workload: &WorkloadState,
    replicas: u64,
    overlaps: &[(u64, u64)],
    quota: &QuotaState,
    classes: &Classes,
) -> Amounts {
    let new_pod = share_of(workload, quota, classes);
    let old_pod = match &workload.replaces {
        Some(charge) => quota.share(charge),
        None => new_pod.clone(),
    };
    let mut surge = Amounts::default();
    for (key, new_cost) in new_pod.iter() {
        let costs = overlaps
            .iter()
            .map(|&(old, new)| old_pod.of(key) * old + new_cost * new);
        let peak = costs.max().unwrap_or_default();
        surge.set(
            key.clone(),
            (peak - new_cost * replicas).max(Quantity::ZERO),
        );
    }
    surge
}

/// The key that has room for the smallest fraction of `need`, if any lacks room.
fn shortfall(index: usize, quota: &QuotaState, need: &Amounts) -> Option<Shortfall> {
    let (key, amount) = need
        .iter()
        .filter(|(key, amount)| amount.is_positive() && *amount > quota.left(key))
        .min_by_key(|(key, amount)| (quota.left(key) * 1000).div_floor(*amount))?;
    Some(Shortfall {
        quota: index,
        key: key.clone(),
        amount: amount - quota.left(key),
    })
}

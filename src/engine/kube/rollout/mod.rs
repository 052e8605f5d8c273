//! Whether a quota lets a rollout through.

mod plan;

use serde::{Deserialize, Serialize};

pub use plan::{Frame, Plan};

use super::admission::{share_of, share_of_intermediate};
use super::classes::Classes;
use super::quota::QuotaState;
use super::{Cluster, WorkloadState};
use crate::engine::model::Update;
use crate::engine::quantity::{Amounts, Key, Quantity};
use crate::engine::settings::Settings;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// There is room for every pod, terminating ones too.
    Fits,
    /// It moves through refused creates and back-off.
    Slow,
    /// It cannot make a first new pod, and may not remove an old one.
    Stuck,
}

/// How a workload fares under its quotas, with the others at rest.
#[derive(Clone, Debug)]
pub struct Rollout {
    pub from_steady: Outcome,
    /// From the autoscaler's maximum.
    pub from_max: Outcome,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What stands in the way of the next better verdict.
    pub shortfall: Option<Shortfall>,
}

/// A key of one of the namespace's quotas, and how much higher it would have to be.
#[derive(Clone, Debug)]
pub struct Shortfall {
    pub quota: usize,
    pub key: Key,
    pub amount: Quantity,
}

pub fn judge(cluster: &mut Cluster, settings: &Settings) {
    let Cluster {
        namespaces,
        workloads,
        classes,
        ..
    } = cluster;
    for namespace in namespaces
        .iter_mut()
        .filter(|namespace| !namespace.quotas.is_empty())
    {
        for &index in &namespace.workloads {
            let workload = &workloads[index];
            if !workload.quotas.is_empty()
                && !workload.left_out
                && !matches!(workload.spec.update, Update::Never)
            {
                let from = |replicas| {
                    outcome(
                        workload,
                        &Plan::new(&workload.spec, replicas, settings),
                        &namespace.quotas,
                        classes,
                    )
                };
                workloads[index].rollout = Some(Rollout {
                    from_steady: from(workload.replicas.steady),
                    from_max: from(workload.replicas.max),
                });
            }
        }
        let members = || {
            namespace
                .workloads
                .iter()
                .map(|&index| &workloads[index])
                .filter(|workload| !workload.quotas.is_empty())
        };
        let alone = members()
            .map(|workload| {
                workload
                    .rollout
                    .as_ref()
                    .map_or(Verdict::Fits, |rollout| rollout.from_steady.verdict)
            })
            .max();
        let together = |(index, quota_state): (usize, &QuotaState)| {
            let rolling = || members().filter(|workload| workload.rollout.is_some());
            let mut replica_sets = Amounts::default();
            rolling().for_each(|workload| {
                replica_sets.add_all(&new_replica_set(workload, quota_state), 1)
            });
            let pods = largest(
                rolling().map(|workload| {
                    extra(workload, &workload.plan.overlaps(), quota_state, classes)
                }),
                settings.rolling_at_once,
            );
            let stuck =
                shortfall(index, quota_state, &replica_sets).map(|short| (Verdict::Stuck, short));
            stuck.or_else(|| Some((Verdict::Slow, shortfall(index, quota_state, &pods)?)))
        };
        let worst = namespace
            .quotas
            .iter()
            .enumerate()
            .filter_map(together)
            .max_by_key(|(verdict, _)| *verdict);
        namespace.upgrade = alone.map(|alone| {
            worst
                .as_ref()
                .map_or(alone, |(verdict, _)| alone.max(*verdict))
        });
        namespace.upgrade_shortfall = worst.map(|(_, short)| short);
    }
}

/// For each key, the sum of the `at_once` largest amounts; of them all without a number.
pub fn largest(extras: impl Iterator<Item = Amounts>, at_once: Option<u64>) -> Amounts {
    let extras: Vec<Amounts> = extras.collect();
    let mut total = Amounts::default();
    extras.iter().for_each(|extra| total.add_all(extra, 1));
    let Some(at_once) = at_once.filter(|at_once| *at_once < extras.len() as u64) else {
        return total;
    };
    let of_largest = |(key, _): (&Key, Quantity)| {
        let mut amounts: Vec<Quantity> = extras.iter().map(|extra| extra.of(key)).collect();
        amounts.sort();
        (
            key.clone(),
            amounts
                .into_iter()
                .rev()
                .take(at_once.max(1) as usize)
                .sum(),
        )
    };
    total.iter().map(of_largest).collect()
}

/// The verdict on one workload rolling by `plan`, from the quotas' books as admission left them.
pub fn outcome(
    workload: &WorkloadState,
    plan: &Plan,
    quotas: &[QuotaState],
    classes: &Classes,
) -> Outcome {
    let lack = |need: &dyn Fn(&QuotaState) -> Amounts| {
        workload
            .quotas
            .iter()
            .find_map(|&index| shortfall(index, &quotas[index], &need(&quotas[index])))
    };
    let stuck = |shortfall| Outcome {
        verdict: Verdict::Stuck,
        shortfall,
    };
    if workload.admitted == 0 && workload.refusal.is_some() {
        return stuck(None);
    }
    if let Some(shortfall) = lack(&|quota_state| new_replica_set(workload, quota_state)) {
        return stuck(Some(shortfall));
    }
    let Some(for_all) =
        lack(&|quota_state| extra(workload, &plan.overlaps(), quota_state, classes))
    else {
        return Outcome {
            verdict: Verdict::Fits,
            shortfall: None,
        };
    };
    match lack(&|quota_state| extra(workload, &plan.least_overlaps(), quota_state, classes))
        .filter(|_| plan.unavailable == 0)
    {
        Some(for_one) => stuck(Some(for_one)),
        None => Outcome {
            verdict: Verdict::Slow,
            shortfall: Some(for_all),
        },
    }
}

/// Old ReplicaSets are kept as history, so each rollout adds one.
pub fn new_replica_set(workload: &WorkloadState, quota_state: &QuotaState) -> Amounts {
    if workload.spec.idle {
        Amounts::default()
    } else {
        share_of_intermediate(workload, quota_state)
    }
}

fn extra(
    workload: &WorkloadState,
    overlaps: &[(u64, u64)],
    quota_state: &QuotaState,
    classes: &Classes,
) -> Amounts {
    beyond(workload, workload.admitted, overlaps, quota_state, classes)
}

/// The most that any of `overlaps` of old and new pods takes from a quota, beyond that many `replicas`.
pub fn beyond(
    workload: &WorkloadState,
    replicas: u64,
    overlaps: &[(u64, u64)],
    quota_state: &QuotaState,
    classes: &Classes,
) -> Amounts {
    let new = share_of(workload, quota_state, classes);
    let old = workload
        .replaces
        .as_ref()
        .map_or_else(|| new.clone(), |charge| quota_state.share(charge));
    let most = |(key, each): (&Key, Quantity)| {
        let most = overlaps
            .iter()
            .map(|&(olds, news)| old.of(key) * olds + each * news)
            .max()
            .unwrap_or_default();
        (key.clone(), (most - each * replicas).max(Quantity::ZERO))
    };
    new.iter().map(most).collect()
}

/// The key that is furthest from having room for `need`, by its share of that need.
pub fn shortfall(quota: usize, quota_state: &QuotaState, need: &Amounts) -> Option<Shortfall> {
    let short = need
        .iter()
        .filter(|(key, amount)| amount.is_positive() && *amount > quota_state.left(key));
    let (key, amount) =
        short.min_by_key(|(key, amount)| (quota_state.left(key) * 1000).div_floor(*amount))?;
    Some(Shortfall {
        quota,
        key: key.clone(),
        amount: amount - quota_state.left(key),
    })
}

//! How many replicas a namespace's quotas have room for, and what smaller quotas than the suggested one would do.

use super::policy::Suggestion;
use super::sizes::Load;
use crate::engine::kube::admission::share_of;
use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::kube::rollout::{self, Plan, Verdict};
use crate::engine::kube::{Cluster, Namespace, WorkloadState};
use crate::engine::quantity::{Amounts, Key};
use crate::engine::settings::Settings;

/// How many replicas fit beyond those admitted, and the quota and key that run out first. None if nothing limits them.
pub fn room(cluster: &Cluster, workload: &WorkloadState) -> Option<(u64, usize, Key)> {
    let quotas = &cluster.namespaces[workload.namespace].quotas;
    let by_key = workload.quotas.iter().flat_map(|&index| {
        let share = share_of(workload, &quotas[index], &cluster.classes);
        share
            .iter()
            .map(|(key, each)| (quotas[index].left(key).div_floor(each), index, key.clone()))
            .collect::<Vec<_>>()
    });
    let lacks_only_room =
        |error: &AdmissionError| matches!(error.reason, RefusalReason::Exceeded { .. });
    let is_barred = workload
        .refusal
        .as_ref()
        .is_some_and(|refusal| !refusal.errors.iter().all(lacks_only_room));
    by_key.min_by_key(|(room, ..)| *room).filter(|_| !is_barred)
}

/// The most replicas, out of the `fitting` that the quotas hold, whose rollout is no worse than `verdict`.
pub fn most_that_roll(
    cluster: &Cluster,
    workload: &WorkloadState,
    fitting: u64,
    verdict: Verdict,
    settings: &Settings,
) -> u64 {
    let quotas = &cluster.namespaces[workload.namespace].quotas;
    let rolls = |replicas| {
        rollout::outcome(
            workload,
            &Plan::new(&workload.spec, replicas, settings),
            quotas,
            &cluster.classes,
        )
        .verdict
            <= verdict
    };
    let (mut low, mut high) = (0, fitting.min(MAX_REPLICAS));
    // A full quota is stuck at 3 replicas and only slow at 4, so the top is tried before the search.
    if rolls(high) {
        return high;
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if rolls(middle) {
            low = middle
        } else {
            high = middle
        }
    }
    low
}

/// A way that people size a quota, as the pods that it allows a workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Method {
    Steady,
    Surge,
    PlusTwo,
    Draining,
}

/// What a method gives, and how the workloads would roll under it from their maximum: each alone, and all together.
pub struct Trial {
    pub quota: Amounts,
    pub worst_alone: Verdict,
    pub together: Verdict,
}

pub fn try_method(
    cluster: &Cluster,
    namespace: &Namespace,
    suggestion: &Suggestion,
    method: Method,
    settings: &Settings,
) -> Trial {
    let loads = || {
        cluster
            .workloads_in(namespace)
            .zip(&suggestion.loads)
            .filter(|(workload, _)| workload.replicas.max > 0)
    };
    let mut room = Amounts::default();
    let mut quota = namespace.claims.clone();
    for (workload, load) in loads() {
        let spare = match method {
            Method::Steady | Method::Draining => 0,
            Method::Surge => workload.replicas.peak - load.max,
            Method::PlusTwo => 2,
        };
        room.add_all(&load.each, spare);
        quota.add_all(&load.each, load.max);
    }
    if method == Method::Draining {
        room = suggestion
            .exact
            .iter()
            .map(|(key, amount)| (key.clone(), amount - quota.of(key)))
            .collect();
    }
    quota.add_all(&room, 1);
    quota.retain(|key, _| suggestion.exact.has(key));

    let holds = |need: &Amounts, times: u64| {
        quota
            .iter()
            .all(|(key, _)| need.of(key) * times <= room.of(key))
    };
    let alone = |(workload, load): (&WorkloadState, &Load)| match Plan::new(
        &workload.spec,
        load.max,
        settings,
    )
    .unavailable
    {
        _ if holds(&load.each, load.draining - load.max) => Verdict::Fits,
        0 if !holds(&load.each, 1) => Verdict::Stuck,
        _ => Verdict::Slow,
    };
    let worst_alone = loads().map(alone).max().unwrap_or(Verdict::Fits);
    let all_fit = suggestion
        .exact
        .iter()
        .all(|(key, amount)| amount <= quota.of(key));
    Trial {
        together: worst_alone.max(if all_fit {
            Verdict::Fits
        } else {
            Verdict::Slow
        }),
        quota,
        worst_alone,
    }
}

//! How many replicas a namespace's quotas have room for, and what smaller quotas than the
//! suggested one would do.

use serde::{Deserialize, Serialize};

use super::policy::Suggestion;
use crate::engine::kube::admission::{rollouts, share_of};
use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::kube::refusal::RefusalReason;
use crate::engine::kube::rollout::{Plan, Verdict};
use crate::engine::kube::{Cluster, Namespace, WorkloadState};
use crate::engine::quantity::{Amounts, Key};
use crate::engine::settings::Settings;

/// How many replicas fit beyond those admitted, and the quota and key that run out first. None if
/// no quota limits them, or if they are refused for another reason than room.
pub fn room(cluster: &Cluster, workload: &WorkloadState) -> Option<(u64, usize, Key)> {
    let mut errors = workload.refusal.iter().flat_map(|refusal| &refusal.errors);
    if !errors.all(|error| matches!(error.reason, RefusalReason::Exceeded { .. })) {
        return None;
    }
    let quotas = &cluster.namespaces[workload.namespace].quotas;
    let mut by_key = Vec::new();
    for &index in &workload.quotas {
        let quota = &quotas[index];
        for (key, each) in share_of(workload, quota, &cluster.classes).iter() {
            by_key.push((quota.left(key).div_floor(each), index, key.clone()));
        }
    }
    by_key.into_iter().min_by_key(|(replicas, ..)| *replicas)
}

/// The most replicas, up to `fitting`, whose rollout is no worse than `verdict`.
pub fn most_that_roll(
    cluster: &Cluster,
    workload: &WorkloadState,
    fitting: u64,
    verdict: Verdict,
    settings: &Settings,
) -> u64 {
    let quotas = &cluster.namespaces[workload.namespace].quotas;
    let rolls = |replicas| {
        let plan = Plan::new(&workload.spec, replicas, settings);
        rollouts::outcome(workload, &plan, quotas, &cluster.classes).verdict <= verdict
    };
    let (mut low, mut high) = (0, fitting.min(MAX_REPLICAS));
    // A full quota is stuck at 3 replicas and only slow at 4, so the top is tried first.
    if rolls(high) {
        return high;
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        if rolls(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// A way that people size a quota, as the pods that it allows a workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    Steady,
    Surge,
    PlusTwo,
    Draining,
}

/// The quota that a method gives, and how the workloads would roll under it from max replicas.
pub struct MethodOutcome {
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
) -> MethodOutcome {
    let mut loads: Vec<_> = cluster
        .workloads_in(namespace)
        .zip(&suggestion.loads)
        .collect();
    loads.retain(|(_, load)| load.max > 0);

    let mut quota = namespace.claims.clone();
    let mut room = Amounts::default();
    for (workload, load) in &loads {
        let spare_pods = match method {
            Method::Steady | Method::Draining => 0,
            Method::Surge => workload.replicas.peak - load.max,
            Method::PlusTwo => 2,
        };
        quota.add_all(&load.each, load.max);
        room.add_all(&load.each, spare_pods);
    }
    if method == Method::Draining {
        for (key, amount) in suggestion.exact.iter() {
            room.set(key.clone(), amount - quota.of(key));
        }
    }
    quota.add_all(&room, 1);
    quota.retain(|key, _| suggestion.exact.has(key));

    let mut worst_alone = Verdict::Fits;
    for (workload, load) in &loads {
        let has_room_for = |pods: u64| {
            quota
                .iter()
                .all(|(key, _)| load.each.of(key) * pods <= room.of(key))
        };
        if has_room_for(load.draining - load.max) {
            continue;
        }
        let must_surge = Plan::new(&workload.spec, load.max, settings).unavailable == 0;
        let verdict = if must_surge && !has_room_for(1) {
            Verdict::Stuck
        } else {
            Verdict::Slow
        };
        worst_alone = worst_alone.max(verdict);
    }
    let all_fit = suggestion
        .exact
        .iter()
        .all(|(key, amount)| amount <= quota.of(key));
    let together = if all_fit {
        worst_alone
    } else {
        worst_alone.max(Verdict::Slow)
    };
    MethodOutcome {
        quota,
        worst_alone,
        together,
    }
}

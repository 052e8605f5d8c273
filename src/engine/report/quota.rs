//! One ResourceQuota in the report.

use serde::{Deserialize, Serialize};

use crate::engine::advise::sizes;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::quantity::{Amounts, Quantity};
use crate::engine::rules::Place;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct QuotaReport {
    pub name: String,
    pub place: Option<Place>,
    /// It came with `status.used`.
    pub live: bool,
    /// Some workload falls under it.
    pub applies: bool,
    pub scopes: Vec<String>,
    /// Its `status.used` after the input is applied.
    pub used: Amounts,
    pub keys: Vec<QuotaLine>,
}

/// One key of a quota. Each demand includes `elsewhere`, and counts what is asked for,
/// admitted or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuotaLine {
    pub key: String,
    pub hard: Quantity,
    /// Held by what is not in the input.
    pub elsewhere: Quantity,
    pub steady: Quantity,
    pub max: Quantity,
    /// From `max`, terminating pods included.
    pub rollout: Quantity,
    /// `hard` less `steady`: negative when it is short.
    pub spare: Quantity,
}

impl QuotaReport {
    pub(super) fn new(facts: &Facts, namespace: &Namespace, index: usize) -> QuotaReport {
        let (cluster, quota) = (&facts.cluster, &namespace.quotas[index]);
        let steady = sizes::asked(cluster, namespace, quota, |workload| {
            workload.replicas.steady
        });
        let max = sizes::asked(cluster, namespace, quota, |workload| workload.replicas.max);
        let rollout = &facts.suggestions[namespace.index].heights[index];
        let mut keys = Vec::new();
        for (key, hard) in quota.hard.iter() {
            keys.push(QuotaLine {
                key: key.to_string(),
                hard,
                elsewhere: quota.elsewhere.of(key),
                steady: steady.of(key),
                max: max.of(key),
                rollout: rollout.of(key),
                spare: hard - steady.of(key),
            });
        }
        QuotaReport {
            name: quota.name().to_owned(),
            place: Place::of(facts, quota.object.meta.span),
            live: quota.is_live(),
            applies: cluster
                .counted_in(namespace)
                .any(|workload| workload.quotas.contains(&index)),
            scopes: quota
                .spec
                .scopes
                .iter()
                .map(|scope| scope.name.clone())
                .collect(),
            used: quota.used.clone(),
            keys,
        }
    }
}

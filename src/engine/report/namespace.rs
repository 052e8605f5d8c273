//! One namespace in the report: its totals, its quotas, and the policy suggested for it.

use serde::{Deserialize, Serialize};

use super::policy_yaml::policy_yaml;
use super::verdict::{Statement, verdict};
use crate::engine::advise::sizes;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::kube::count::Level;
use crate::engine::kube::rollout::Verdict;
use crate::engine::model::Side;
use crate::engine::quantity::{Amounts, Decimal, Key, Quantity};
use crate::engine::rules::Place;

/// The keys that every table of totals has, in their order.
pub const MAIN_KEYS: [&str; 5] = [
    "pods",
    "requests.cpu",
    "limits.cpu",
    "requests.memory",
    "limits.memory",
];

/// What is asked for, admitted or not, by quota key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub steady: Amounts,
    pub max: Amounts,
    pub peak: Amounts,
    pub draining: Amounts,
    /// Of `cpu` and `memory`, those that some pod has no limit on, so that the sum of limits caps nothing.
    pub unbounded: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NamespaceReport {
    pub name: String,
    pub steady: Amounts,
    pub max: Amounts,
    pub peak: Amounts,
    pub draining: Amounts,
    pub unbounded: Vec<String>,
    pub quotas: Vec<QuotaReport>,
    /// The verdict on every workload rolling together, if any falls under a quota.
    pub upgrade: Option<Verdict>,
    /// Whether it gets in and rolls, in a sentence, if it has a quota or a LimitRange.
    pub verdict: Option<Statement>,
    /// The exact minimum.
    pub suggested_quota: Amounts,
    /// The YAML to apply. It is empty if the namespace asks for nothing.
    pub suggested_policy: String,
    pub suggested: Suggested,
}

/// What is in the suggested policy, and what it rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Suggested {
    /// The quota's `hard`.
    pub hard: Amounts,
    /// The LimitRange's `defaultRequest` and `default`.
    pub default_requests: Amounts,
    pub default_limits: Amounts,
    /// The part of `suggestedQuota` that is only those defaults.
    pub from_defaults: Amounts,
    /// `workload/container` for those with no limit: they keep the key out of the quota, or would get the default.
    pub without_memory_limit: Vec<String>,
    pub without_cpu_limit: Vec<String>,
}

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

/// One key of a quota. Each demand includes `elsewhere`, and counts what is asked for, admitted or not.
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

impl Totals {
    pub(super) fn over(namespaces: &[NamespaceReport]) -> Totals {
        let sum = |level| {
            let mut total = Amounts::default();
            namespaces
                .iter()
                .for_each(|namespace| total.add_all(namespace.at(level), 1));
            total
        };
        let unbounded = unbounded(&|resource| {
            namespaces
                .iter()
                .any(|namespace| namespace.unbounded.iter().any(|own| own == resource))
        });
        Totals {
            steady: sum(Level::Steady),
            max: sum(Level::Max),
            peak: sum(Level::Peak),
            draining: sum(Level::Draining),
            unbounded,
        }
    }

    pub fn at(&self, level: Level) -> &Amounts {
        [&self.steady, &self.max, &self.peak, &self.draining][level as usize]
    }
}

impl NamespaceReport {
    pub(super) fn new(facts: &Facts, index: usize, complete: bool) -> NamespaceReport {
        let (cluster, suggestion) = (&facts.cluster, &facts.suggestions[index]);
        let namespace = &cluster.namespaces[index];
        let running = || {
            cluster
                .workloads_in(namespace)
                .filter(|workload| workload.replicas.max > 0)
        };
        let without_limit = |resource: &str| {
            let names = running().flat_map(|workload| {
                let lacking = workload.pod.lacking(Side::Limits, resource);
                lacking.map(|at| [workload.name(), &workload.pod.containers[at].name].join("/"))
            });
            names.collect()
        };
        let quotas: Vec<_> = (0..namespace.quotas.len())
            .map(|at| QuotaReport::new(facts, namespace, at, &suggestion.heights[at]))
            .collect();
        NamespaceReport {
            name: namespace.name.clone(),
            steady: cluster.total(namespace, Level::Steady),
            max: cluster.total(namespace, Level::Max),
            peak: cluster.total(namespace, Level::Peak),
            draining: cluster.total(namespace, Level::Draining),
            unbounded: unbounded(&|resource| {
                running().any(|workload| !workload.pod.is_bounded(resource))
            }),
            upgrade: namespace.upgrade,
            verdict: verdict(facts, namespace, &quotas, complete),
            quotas,
            suggested_quota: suggestion.exact.clone(),
            suggested_policy: policy_yaml(namespace, suggestion),
            suggested: Suggested {
                hard: suggestion.filed.clone(),
                default_requests: suggestion.defaults.requests.clone(),
                default_limits: suggestion.defaults.limits.clone(),
                from_defaults: suggestion.from_defaults.clone(),
                without_memory_limit: without_limit("memory"),
                without_cpu_limit: without_limit("cpu"),
            },
        }
    }

    pub fn at(&self, level: Level) -> &Amounts {
        [&self.steady, &self.max, &self.peak, &self.draining][level as usize]
    }

    /// The percentage of a key of the suggested quota that is only LimitRange defaults, if any is.
    pub fn share_of_defaults(&self, key: &str) -> Option<Decimal> {
        Some(Decimal::percent(
            self.suggested.from_defaults.get(key)?,
            self.suggested_quota.of(key),
            0,
        ))
    }
}

impl QuotaReport {
    fn new(facts: &Facts, namespace: &Namespace, index: usize, height: &Amounts) -> QuotaReport {
        let (cluster, quota_state) = (&facts.cluster, &namespace.quotas[index]);
        let steady = sizes::asked(cluster, namespace, quota_state, |workload| {
            workload.replicas.steady
        });
        let max = sizes::asked(cluster, namespace, quota_state, |workload| {
            workload.replicas.max
        });
        let line = |(key, hard): (&Key, Quantity)| QuotaLine {
            key: key.to_string(),
            hard,
            elsewhere: quota_state.elsewhere.of(key),
            steady: steady.of(key),
            max: max.of(key),
            rollout: height.of(key),
            spare: hard - steady.of(key),
        };
        QuotaReport {
            name: quota_state.name().to_owned(),
            place: Place::of(facts, quota_state.object.meta.span),
            live: quota_state.is_live(),
            applies: cluster
                .workloads_in(namespace)
                .any(|workload| !workload.left_out && workload.quotas.contains(&index)),
            scopes: quota_state
                .spec
                .scopes
                .iter()
                .map(|scope| scope.name.clone())
                .collect(),
            used: quota_state.used.clone(),
            keys: quota_state.hard.iter().map(line).collect(),
        }
    }
}

fn unbounded(is_unbounded: &dyn Fn(&str) -> bool) -> Vec<String> {
    ["cpu", "memory"]
        .into_iter()
        .filter(|resource| is_unbounded(resource))
        .map(str::to_owned)
        .collect()
}

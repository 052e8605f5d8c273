//! One namespace in the report: its totals, its quotas, and the policy suggested for it.

use serde::{Deserialize, Serialize};

use super::policy_yaml::policy_yaml;
use super::quota::QuotaReport;
use super::verdict::{Statement, verdict};
use crate::engine::advise::policy::Suggestion;
use crate::engine::facts::Facts;
use crate::engine::kube::Namespace;
use crate::engine::kube::count::Level;
use crate::engine::kube::rollout::Verdict;
use crate::engine::model::Side;
use crate::engine::quantity::{Amounts, Decimal, Key};
use crate::text::Phrase;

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
    /// Of `cpu` and `memory`, those that some pod has no limit on.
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
    /// `workload/container` for those with no limit. They keep the key out of the quota, or
    /// would get the default.
    pub without_memory_limit: Vec<String>,
    pub without_cpu_limit: Vec<String>,
    /// Which keys were kept from the quota that it replaces, raised, or left out.
    pub notes: Vec<Phrase>,
}

impl Totals {
    pub(super) fn over(namespaces: &[NamespaceReport]) -> Totals {
        let sum = |level| {
            let mut total = Amounts::default();
            for namespace in namespaces {
                total.add_all(namespace.at(level), 1);
            }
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
        level.pick([&self.steady, &self.max, &self.peak, &self.draining])
    }
}

impl NamespaceReport {
    pub(super) fn new(facts: &Facts, index: usize, missing: Option<&Phrase>) -> NamespaceReport {
        let (cluster, suggestion) = (&facts.cluster, &facts.suggestions[index]);
        let namespace = &cluster.namespaces[index];
        let running = || {
            cluster
                .workloads_in(namespace)
                .filter(|workload| workload.replicas.max > 0)
        };
        let quotas: Vec<_> = (0..namespace.quotas.len())
            .map(|index| QuotaReport::new(facts, namespace, index))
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
            verdict: verdict(facts, namespace, &quotas, missing),
            quotas,
            suggested_quota: suggestion.exact.clone(),
            suggested_policy: policy_yaml(namespace, suggestion),
            suggested: Suggested::new(facts, namespace, suggestion),
        }
    }

    pub fn at(&self, level: Level) -> &Amounts {
        level.pick([&self.steady, &self.max, &self.peak, &self.draining])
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

impl Suggested {
    fn new(facts: &Facts, namespace: &Namespace, suggestion: &Suggestion) -> Suggested {
        let language = facts.settings.language;
        let list = |keys: &[Key]| language.codes(keys.iter().map(|key| key.as_ref()));
        let mut notes = Vec::new();
        if let Some(index) = suggestion.replaces {
            let quota = namespace.quotas[index].name();
            if !suggestion.kept.is_empty() {
                notes.push(language.suggestion_keeps(quota, &list(&suggestion.kept)));
            }
            if !suggestion.raised.is_empty() {
                notes.push(language.suggestion_raises(quota, &list(&suggestion.raised)));
            }
        }
        if !suggestion.omitted.is_empty() {
            notes.push(language.suggestion_omits(&list(&suggestion.omitted)));
        }
        Suggested {
            hard: suggestion.hard.clone(),
            default_requests: suggestion.defaults.requests.clone(),
            default_limits: suggestion.defaults.limits.clone(),
            from_defaults: suggestion.from_defaults.clone(),
            without_memory_limit: without_limit(facts, namespace, "memory"),
            without_cpu_limit: without_limit(facts, namespace, "cpu"),
            notes,
        }
    }
}

/// `workload/container` for each container that runs with no limit on `resource`.
fn without_limit(facts: &Facts, namespace: &Namespace, resource: &str) -> Vec<String> {
    let mut names = Vec::new();
    for workload in facts.cluster.workloads_in(namespace) {
        if workload.replicas.max == 0 {
            continue;
        }
        for index in workload.pod.lacking(Side::Limits, resource) {
            names.push(format!(
                "{}/{}",
                workload.name(),
                workload.pod.containers[index].name
            ));
        }
    }
    names
}

fn unbounded(is_unbounded: &dyn Fn(&str) -> bool) -> Vec<String> {
    ["cpu", "memory"]
        .into_iter()
        .filter(|resource| is_unbounded(resource))
        .map(str::to_owned)
        .collect()
}

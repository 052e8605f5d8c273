//! The guesses that the numbers rest on.

use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::quota::QuotaState;
use crate::engine::kube::rollout::Plan;
use crate::engine::settings::Install;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assumption {
    pub what: Assumed,
    /// The namespace, the pool or the workload's id, unless it is about the whole input.
    pub subject: Option<String>,
    pub value: String,
    pub message: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Assumed {
    /// How many nodes DaemonSets run on.
    Nodes,
    /// Where objects with no namespace go.
    Namespace,
    StartSeconds,
    StopSeconds,
    /// How the input stands to a live quota's usage.
    Install,
    /// What the suggested LimitRange gives containers that ask for nothing.
    Defaults,
    /// How many pods a workload has, where the input does not settle it.
    Replicas,
    /// What its containers are, or what an operator or a mesh adds to them.
    Containers,
    /// What a node of a described pool has left for pods.
    Allocatable,
    /// The value of a `${NAME:=default}`.
    Variable,
    /// How many runs of a CronJob exist at once.
    Runs,
    /// A PriorityClass or RuntimeClass that is named and not in the input exists.
    Class,
    /// How a workload rolls, where the input does not say.
    Strategy,
    /// Helm tests do not run.
    HelmTests,
}

pub fn list(facts: &Facts) -> Vec<Assumption> {
    let Facts {
        cluster, settings, ..
    } = facts;
    let language = settings.language;
    let mut list = super::input::assumptions(facts);
    let mut assume = |what, subject: Option<&str>, value: String, message| {
        list.push(Assumption {
            what,
            subject: subject.map(str::to_owned),
            value,
            message,
        })
    };
    let running = || {
        cluster
            .workloads
            .iter()
            .filter(|workload| !workload.left_out)
    };

    if running().any(|workload| workload.nodes_are_assumed) {
        assume(
            Assumed::Nodes,
            None,
            settings.assumed_nodes.to_string(),
            language.assumed_nodes(settings.assumed_nodes),
        );
    }
    for pool in cluster
        .fleet
        .pools
        .iter()
        .filter(|pool| pool.description.is_some())
    {
        let [cpu, memory] =
            ["cpu", "memory"].map(|resource| pool.template.size.allocatable.of(resource));
        let message = language.nodes_assumed(&pool.name, cpu, memory);
        assume(
            Assumed::Allocatable,
            Some(&pool.name),
            format!("cpu={cpu},memory={memory}"),
            message,
        );
    }
    if settings.namespace.is_none()
        && running().any(|workload| workload.object.meta.namespace.is_none())
    {
        assume(
            Assumed::Namespace,
            None,
            settings.home_namespace().to_owned(),
            language.assumed_namespace(settings.home_namespace()),
        );
    }
    let plans = || {
        running()
            .map(|workload| workload.plan)
            .filter(|plan| plan.overlapping)
    };
    let range = |seconds: fn(Plan) -> u64| {
        let (least, most) = (plans().map(seconds).min()?, plans().map(seconds).max()?);
        Some(if least == most {
            least.to_string()
        } else {
            format!("{least}–{most}")
        })
    };
    if let Some((start, stop)) =
        range(|plan| plan.start_seconds).zip(range(|plan| plan.stop_seconds))
    {
        assume(
            Assumed::StartSeconds,
            None,
            start.clone(),
            language.assumed_start(&start),
        );
        assume(
            Assumed::StopSeconds,
            None,
            stop.clone(),
            language.assumed_stop(&stop),
        );
    }
    for (namespace, suggestion) in cluster.namespaces.iter().zip(&facts.suggestions) {
        if !namespace.workloads.is_empty() && namespace.quotas.iter().any(QuotaState::is_live) {
            let (value, message) = match settings.install {
                Install::New
                    if cluster
                        .workloads_in(namespace)
                        .all(|workload| workload.object.meta.live) =>
                {
                    ("running", language.assumed_dumped())
                }
                Install::New => ("new", language.assumed_new()),
                Install::Running => ("running", language.assumed_running()),
                Install::Upgrade => ("upgrade", language.assumed_upgrade()),
            };
            assume(
                Assumed::Install,
                Some(&namespace.name),
                value.to_owned(),
                message,
            );
        }
        if !suggestion.from_defaults.is_empty() {
            let sides = [
                ("requests", &suggestion.defaults.requests),
                ("limits", &suggestion.defaults.limits),
            ];
            let values = sides.into_iter().flat_map(|(side, amounts)| {
                amounts
                    .iter()
                    .map(move |(resource, amount)| format!("{side}.{resource}={amount}"))
            });
            assume(
                Assumed::Defaults,
                Some(&namespace.name),
                values.collect::<Vec<_>>().join(","),
                language.assumed_defaults(&namespace.name),
            );
        }
    }
    list
}

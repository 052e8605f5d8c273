//! The cluster as a whole: the verdict, each pool's load, and the quotas against it.

use serde::{Deserialize, Serialize};

use super::{Cost, Gauge, Headroom};
use crate::engine::advise::nodes::quotas::{self, Promise};
use crate::engine::advise::nodes::{PoolLoad, Scenario, coverage, worst_overcommit};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::{NodePool, Size};
use crate::engine::kube::placement::Placement;
use crate::engine::model::Span;
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::rules::Severity;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClusterReport {
    pub verdict: Phrase,
    /// None if all is well.
    pub severity: Option<Severity>,
    /// Some nodes come from the input, and not only from the settings.
    pub in_input: bool,
    /// What-ifs take a while here, and wait until they are asked for.
    pub large: bool,
    /// The workloads with pods that stay Pending, by their places in the report.
    pub pending: Vec<usize>,
    pub pools: Vec<PoolReport>,
    pub headroom: Vec<Headroom>,
    /// Worth knowing, and yet no finding.
    pub notes: Vec<Phrase>,
    pub quotas: Vec<QuotaPromise>,
    pub cost: Option<Cost>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PoolReport {
    pub name: String,
    pub nodes: usize,
    pub instance_type: Option<String>,
    pub zones: Vec<String>,
    pub taints: Vec<String>,
    pub spot: bool,
    /// It was described and not pasted, so its size comes from a table and a formula.
    pub estimated: bool,
    /// Of one node.
    pub size: Size,
    pub pods: u64,
    /// CPU and memory, over all its nodes.
    pub load: Vec<Gauge>,
}

/// What the quotas of all namespaces allow of one key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct QuotaPromise {
    pub key: String,
    pub total: Quantity,
    pub allocatable: Quantity,
    /// The quotas cannot all be used at once, or some namespace has none.
    pub exposed: bool,
    pub message: Phrase,
}

impl ClusterReport {
    /// All of it in brief, for where there are no pictures.
    pub fn sentences(&self, say: Language) -> Vec<Phrase> {
        let tried = self
            .headroom
            .iter()
            .filter(|own| own.pending.is_some() && own.scenario != Scenario::Rest);
        let mut sentences = vec![self.verdict.clone()];
        sentences
            .extend(tried.map(|own| say.nodes_scenario_outcome(&own.title(say), &own.message)));
        sentences.extend(
            self.notes
                .iter()
                .chain(self.quotas.iter().map(|promise| &promise.message))
                .cloned(),
        );
        sentences.extend(self.cost.as_ref().map(|cost| cost.summary(say)));
        sentences
    }
    pub fn new(facts: &Facts) -> Option<ClusterReport> {
        let cluster = &facts.cluster;
        let placement = cluster.placement.as_ref()?;
        let loads = PoolLoad::of_all(cluster, placement);
        let (severity, verdict) = verdict(facts, placement);
        let headroom = facts
            .nodes
            .trials
            .iter()
            .map(|(scenario, trial)| Headroom::new(facts, *scenario, trial.as_ref()));
        Some(ClusterReport {
            verdict,
            severity,
            in_input: cluster
                .fleet
                .pools
                .iter()
                .any(|pool| pool.template.span != Span::NOWHERE),
            large: facts.nodes.is_large,
            pending: facts.nodes.pending.clone(),
            pools: cluster
                .fleet
                .pools
                .iter()
                .zip(&loads)
                .map(|(pool, load)| PoolReport::new(pool, load))
                .collect(),
            headroom: headroom.collect(),
            notes: notes(facts, placement),
            quotas: quotas::promises(cluster)
                .iter()
                .map(|promise| QuotaPromise::new(facts, promise))
                .collect(),
            cost: Cost::new(cluster, &loads),
        })
    }
}

impl PoolReport {
    fn new(pool: &NodePool, PoolLoad { load, allocatable }: &PoolLoad) -> PoolReport {
        PoolReport {
            name: pool.name.clone(),
            nodes: pool.members.len(),
            instance_type: pool.instance_type().map(str::to_owned),
            zones: pool.zones.clone(),
            taints: pool
                .template
                .taints
                .iter()
                .map(ToString::to_string)
                .collect(),
            spot: pool.spot,
            estimated: pool.description.is_some(),
            size: pool.template.size.clone(),
            pods: load.pods,
            load: Gauge::all(allocatable, load),
        }
    }
}

impl QuotaPromise {
    fn new(facts: &Facts, promise: &Promise) -> QuotaPromise {
        let (say, key, total) = (facts.settings.language, promise.key, promise.total());
        let name = |namespace: &usize| facts.cluster.namespaces[*namespace].name.as_str();
        let percent = Decimal::percent(total, promise.allocatable, 0);
        let mut sentences =
            vec![say.nodes_quotas_total((key, total), key, percent, (key, promise.allocatable))];
        if let Some((squeezed, left)) = promise.squeeze() {
            let others = promise
                .caps
                .iter()
                .map(|(namespace, _)| namespace)
                .filter(|namespace| **namespace != squeezed);
            sentences.push(say.nodes_quotas_squeeze(
                &say.names(others.map(name)),
                name(&squeezed),
                (key, left),
            ));
        }
        if !promise.uncapped.is_empty() {
            sentences
                .push(say.nodes_quotas_uncapped(&say.names(promise.uncapped.iter().map(name))));
        }
        let exposed = total > promise.allocatable || !promise.uncapped.is_empty();
        QuotaPromise {
            key: key.to_owned(),
            total,
            allocatable: promise.allocatable,
            exposed,
            message: say.sentences(sentences),
        }
    }
}

fn verdict(facts: &Facts, placement: &Placement) -> (Option<Severity>, Phrase) {
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    let nodes = cluster.fleet.nodes.len() as u64;
    let outcomes = &placement.layout.outcomes;
    let pods = outcomes
        .iter()
        .flat_map(|outcome| [outcome.scheduled, outcome.pending])
        .fold(0, u64::saturating_add);
    let pending = facts
        .nodes
        .pending
        .iter()
        .map(|index| outcomes[*index].pending)
        .fold(0, u64::saturating_add);
    if pending > 0 {
        return (
            Some(Severity::Error),
            say.nodes_verdict_pending(pending, pods, nodes),
        );
    }
    if let Some(index) = placement
        .layout
        .outcomes
        .iter()
        .position(|outcome| outcome.rejection.is_some())
    {
        return (
            Some(Severity::Error),
            say.nodes_verdict_rejected(cluster.workloads[index].name()),
        );
    }
    if pods == 0 {
        return (Some(Severity::Info), say.nodes_verdict_empty(nodes));
    }
    let fits = say.nodes_verdict_fits(pods, nodes);
    let loss = facts.nodes.harmful_loss();
    let caveat = match (
        worst_overcommit(cluster, placement, &mut (0..cluster.fleet.nodes.len())),
        loss,
    ) {
        (Some(worst), _) => {
            say.nodes_verdict_overcommit(&cluster.fleet.nodes[worst.node].name, worst.percent())
        }
        (None, Some((lost, _))) => say.nodes_verdict_loss(lost),
        (None, None) => return (None, fits),
    };
    (Some(Severity::Warning), say.sentences([fits, caveat]))
}

fn notes(facts: &Facts, placement: &Placement) -> Vec<Phrase> {
    let (say, cluster) = (facts.settings.language, &facts.cluster);
    let named = |is_meant: &dyn Fn(usize) -> bool| {
        let names: Vec<&str> = (0..cluster.workloads.len())
            .filter(|index| is_meant(*index))
            .map(|index| cluster.workloads[index].name())
            .collect();
        (!names.is_empty()).then(|| say.names(names))
    };
    let on_spot = named(&|index| {
        coverage::runs_only_on_spot(
            &cluster.fleet,
            &cluster.workloads[index],
            &placement.eligible[index],
        )
    });
    let agents = named(&|index| {
        coverage::tolerates_only_known_taints(&cluster.fleet, &cluster.workloads[index])
    });
    let waiting = named(&|index| facts.nodes.waiting.binary_search(&index).is_ok());
    let weightless = named(&|index| {
        let workload = &cluster.workloads[index];
        workload.admitted > 0
            && !workload.left_out
            && !workload.pod.effective.requests.of("memory").is_positive()
    });
    let elsewhere = placement
        .layout
        .outcomes
        .iter()
        .map(|outcome| outcome.elsewhere())
        .fold(0, u64::saturating_add);
    let notes = [
        on_spot.map(|names| say.nodes_note_spot(&names)),
        agents.map(|names| say.nodes_note_agents(&names)),
        waiting.map(|names| say.nodes_note_waiting(&names)),
        (elsewhere > 0).then(|| say.nodes_note_elsewhere(elsewhere)),
        weightless.map(|names| say.nodes_note_weightless(&names)),
    ];
    notes.into_iter().flatten().collect()
}

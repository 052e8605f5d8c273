//! The cluster as a whole: the verdict, each pool's load, and the quotas against it.

use serde::{Deserialize, Serialize};

use super::cost::Cost;
use super::disruptions::drain_summary;
use super::headroom::Headroom;
use super::karpenter::KarpenterReport;
use super::picture::Gauge;
use crate::engine::advise::nodes::quotas::{QuotaSum, quota_sums};
use crate::engine::advise::nodes::{PoolLoad, selection, worst_overcommit};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::{NodePool, Size};
use crate::engine::kube::placement::Placement;
use crate::engine::model::{Agent, Span};
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::rules::{Severity, may_be_launched_after_all};
use crate::text::Phrase;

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
    pub karpenter: Vec<KarpenterReport>,
    pub headroom: Vec<Headroom>,
    /// Whether the nodes can be drained. None unless a disruption budget covers some pod.
    pub drains: Option<Phrase>,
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
    /// Karpenter would launch its nodes, which are no part of the input.
    pub launched: bool,
    /// Of one node.
    pub size: Size,
    /// What a new node would run besides the workloads. Pasted Nodes have these among them.
    pub agents: Vec<Agent>,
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
    pub fn new(facts: &Facts) -> Option<ClusterReport> {
        let cluster = &facts.cluster;
        let placement = cluster.placement.as_ref()?;
        let mut pools = Vec::new();
        let mut loads = Vec::new();
        for pool in &cluster.cluster_nodes.pools {
            let load = PoolLoad::of(pool, &cluster.cluster_nodes, &placement.loads);
            pools.push(PoolReport::new(pool, &load));
            loads.push(load);
        }
        let mut headroom = Vec::new();
        for (scenario, trial) in &facts.nodes.trials {
            headroom.push(Headroom::new(facts, *scenario, trial.as_ref()));
        }
        let is_in_input = |pool: &NodePool| pool.template.span != Span::NOWHERE;
        let (severity, verdict) = verdict(facts, placement);
        let has_karpenter = !cluster.cluster_nodes.provisioners.is_empty();
        // Nodes that come as they are needed are no ceiling to hold quotas against.
        let quotas = if has_karpenter {
            Vec::new()
        } else {
            quota_sums(cluster)
        };
        Some(ClusterReport {
            verdict,
            severity,
            in_input: has_karpenter || cluster.cluster_nodes.pools.iter().any(is_in_input),
            large: facts.nodes.is_large,
            pending: facts.nodes.pending.clone(),
            pools,
            karpenter: KarpenterReport::all(facts),
            headroom,
            drains: drain_summary(facts),
            notes: notes(facts, placement),
            quotas: quotas
                .iter()
                .map(|sum| QuotaPromise::new(facts, sum))
                .collect(),
            cost: Cost::new(facts, &loads),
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
            launched: pool.launched_by.is_some(),
            size: pool.template.size.clone(),
            agents: pool.template.agents.to_vec(),
            pods: load.pods,
            load: Gauge::all(allocatable, load),
        }
    }
}

impl QuotaPromise {
    fn new(facts: &Facts, sum: &QuotaSum) -> QuotaPromise {
        let language = facts.settings.language;
        let (key, total, allocatable) = (sum.key, sum.total(), sum.allocatable);
        let name = |namespace: usize| facts.cluster.namespaces[namespace].name.as_str();
        let percent = Decimal::percent(total, allocatable, 0);
        let mut sentences =
            vec![language.nodes_quotas_total((key, total), key, percent, (key, allocatable))];
        if let Some((largest, left)) = sum.left_for_largest() {
            let capped = sum.caps.iter().map(|(namespace, _)| *namespace);
            let others = language.names(capped.filter(|&other| other != largest).map(name));
            sentences.push(language.nodes_quotas_squeeze(&others, name(largest), (key, left)));
        }
        if !sum.uncapped.is_empty() {
            let names = language.names(sum.uncapped.iter().copied().map(name));
            sentences.push(language.nodes_quotas_uncapped(&names));
        }
        QuotaPromise {
            key: key.to_owned(),
            total,
            allocatable,
            exposed: total > allocatable || !sum.uncapped.is_empty(),
            message: language.sentences(sentences),
        }
    }
}

fn verdict(facts: &Facts, placement: &Placement) -> (Option<Severity>, Phrase) {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let (cluster_nodes, statuses) = (&cluster.cluster_nodes, &placement.snapshot.groups);
    let nodes = cluster_nodes.nodes.len() as u64;
    let pods = sum(statuses
        .iter()
        .flat_map(|status| [status.scheduled, status.pending]));
    let pending = sum(facts
        .nodes
        .pending
        .iter()
        .map(|&index| statuses[index].pending));
    if pending > 0 {
        let verdict = match nodes {
            0 => language.nodes_verdict_no_node(pending),
            _ => language.nodes_verdict_pending(pending, pods, nodes),
        };
        let mut workloads = facts.nodes.pending.iter();
        if workloads.all(|&index| may_be_launched_after_all(cluster, index)) {
            let doubt = language.karpenter_verdict_doubt();
            return (
                Some(Severity::Warning),
                language.sentences([verdict, doubt]),
            );
        }
        return (Some(Severity::Error), verdict);
    }
    if let Some(rejected) = statuses
        .iter()
        .position(|status| status.rejection.is_some())
    {
        let name = cluster.workloads[rejected].label();
        return (Some(Severity::Error), language.nodes_verdict_rejected(name));
    }
    if pods == 0 && cluster_nodes.pools.is_empty() {
        return (Some(Severity::Info), language.karpenter_verdict_empty());
    }
    if pods == 0 {
        return (Some(Severity::Info), language.nodes_verdict_empty(nodes));
    }
    let mut fits = language.nodes_verdict_fits(pods, nodes);
    let launched = cluster_nodes
        .pools
        .iter()
        .filter(|pool| pool.launched_by.is_some());
    let launched = sum(launched.map(|pool| pool.members.len() as u64));
    if launched > 0 {
        fits = language.sentences([fits, language.karpenter_verdict_launched(launched)]);
    }
    let overcommit = worst_overcommit(
        cluster_nodes,
        &placement.loads,
        0..cluster_nodes.nodes.len(),
    );
    let caveat = if let Some(worst) = overcommit {
        let node = &cluster_nodes.nodes[worst.node].name;
        Some(language.nodes_verdict_overcommit(node, worst.percent()))
    } else if let Some((lost, _)) = facts.nodes.harmful_loss() {
        Some(language.nodes_verdict_loss(lost))
    } else {
        let held = facts.disruptions.undrainable_node();
        held.map(|node| language.nodes_verdict_drain(&cluster_nodes.nodes[node].name))
    };
    let mut sentences = vec![fits];
    sentences.extend(caveat);
    sentences.extend(unknown_placement(facts));
    let severity = (sentences.len() > 1).then_some(Severity::Warning);
    (severity, language.sentences(sentences))
}

/// Names the workloads that an operator's own rules may yet keep Pending.
pub(super) fn unknown_placement(facts: &Facts) -> Option<Phrase> {
    let language = facts.settings.language;
    let workloads = facts.counted();
    let unknown = workloads.filter(|workload| workload.object.meta.has_unknown_placement);
    let names: Vec<_> = unknown.map(|workload| workload.label()).collect();
    (!names.is_empty()).then(|| language.nodes_verdict_unknown(&language.names(names)))
}

fn notes(facts: &Facts, placement: &Placement) -> Vec<Phrase> {
    let (language, cluster) = (facts.settings.language, &facts.cluster);
    let [
        mut only_on_spot,
        mut only_known_taints,
        mut waiting,
        mut without_request,
    ] = [const { Vec::new() }; 4];
    for (index, workload) in cluster.workloads.iter().enumerate() {
        if selection::runs_only_on_spot(
            &cluster.cluster_nodes,
            workload,
            &placement.eligible[index],
        ) {
            only_on_spot.push(workload.label());
        }
        if selection::tolerates_only_known_taints(&cluster.cluster_nodes, workload) {
            only_known_taints.push(workload.label());
        }
        if facts.nodes.waiting.binary_search(&index).is_ok() {
            waiting.push(workload.label());
        }
        let requests_memory = workload.pod.effective.requests.of("memory").is_positive();
        if workload.admitted > 0 && !workload.left_out && !requests_memory {
            without_request.push(workload.label());
        }
    }
    let mut notes = Vec::new();
    if !only_on_spot.is_empty() {
        notes.push(language.nodes_note_spot(&language.names(only_on_spot)));
    }
    if !only_known_taints.is_empty() {
        notes.push(language.nodes_note_agents(&language.names(only_known_taints)));
    }
    if !waiting.is_empty() {
        notes.push(language.nodes_note_waiting(&language.names(waiting)));
    }
    let elsewhere = sum(placement
        .snapshot
        .groups
        .iter()
        .map(|status| status.elsewhere()));
    if elsewhere > 0 {
        notes.push(language.nodes_note_elsewhere(elsewhere));
    }
    if !without_request.is_empty() {
        notes.push(language.nodes_note_weightless(&language.names(without_request)));
    }
    notes
}

fn sum(pods: impl Iterator<Item = u64>) -> u64 {
    pods.fold(0, u64::saturating_add)
}

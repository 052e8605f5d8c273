//! A node under pressure: when it trips, and who goes.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::runtime::eviction::{Candidate, Signal, Tier};
use crate::engine::kube::runtime::pressure::{NodePressure, RankedPods, rank, running_pods};
use crate::engine::quantity::Quantity;
use crate::engine::query::Query;
use crate::engine::report::verdict::Tone;
use crate::text::{Language, Phrase, Style};

/// As many pods as a real node holds.
const MAX_ROWS: usize = 250;

/// By node: the ids of its workloads, first evicted first. Empty without both nodes and usage.
pub fn eviction_orders(facts: &Facts) -> Vec<Vec<String>> {
    let cluster = &facts.cluster;
    if !facts.observed.has_usage() || cluster.placement.is_none() {
        return Vec::new();
    }
    let mut orders = Vec::new();
    for running in running_pods(cluster, &facts.observed) {
        let mut seen = HashSet::default();
        let mut order = Vec::new();
        for RankedPods {
            pods, candidate, ..
        } in rank(cluster, &running, Signal::Memory, None)
        {
            if candidate.tier() != Tier::Critical && seen.insert(pods.workload) {
                order.push(cluster.workloads[pods.workload].id.clone());
            }
        }
        orders.push(order);
    }
    orders
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pressure {
    /// Without a choice, the one with the highest memory limits.
    pub node: Option<usize>,
    pub signal: Signal,
    /// The thresholds, as typed.
    pub hard: String,
    pub soft: String,
    /// How far pods that were not measured are from their request to their limit.
    pub assumed_percent: u64,
    /// Whether to assume that even when other pods were measured.
    pub fill_gaps: bool,
}

impl Pressure {
    pub fn on(signal: Signal) -> Pressure {
        let hard = signal.default_threshold().into();
        Pressure {
            node: None,
            signal,
            hard,
            soft: String::new(),
            assumed_percent: 50,
            fill_gaps: false,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PressureReport {
    pub node: usize,
    pub tone: Tone,
    pub verdict: Phrase,
    /// What the pods use, where eviction begins, and all that there is.
    pub gauge: Option<[Quantity; 3]>,
    /// For each place in the order: who, its priority, request and use, and why it stands there.
    pub rows: Vec<Vec<Phrase>>,
    pub notes: Vec<Phrase>,
    pub is_assumed: bool,
    /// Some pods were measured, and others were not.
    pub has_gaps: bool,
}

impl Query for Pressure {
    const NAME: &'static str = "pressure";
    type Answer = PressureReport;

    fn answer(self, facts: &Facts) -> PressureReport {
        let (cluster, observed) = (&facts.cluster, &facts.observed);
        let (language, signal) = (facts.settings.language, self.signal);
        let by_node = running_pods(cluster, observed);
        let node = match self.node {
            Some(node) if node < by_node.len() => node,
            _ => node_with_highest_limits(facts),
        };
        let is_measured = signal == Signal::Memory && observed.has_usage();
        let assumed_percent = (!is_measured || self.fill_gaps).then_some(self.assumed_percent);
        let running = by_node.get(node).map_or(&[][..], Vec::as_slice);
        let ranked = rank(cluster, running, signal, assumed_percent);
        let is_assumed = ranked.iter().any(|pods| pods.is_assumed);
        let lacks_usage = ranked.iter().any(|pods| pods.candidate.usage.is_none());

        let info = cluster.cluster_nodes.nodes.get(node);
        let thresholds = [self.hard.as_str(), self.soft.as_str()];
        let pressure =
            info.and_then(|info| NodePressure::of(info, observed, &ranked, signal, thresholds));
        let (tone, verdict) = match (info, &pressure) {
            _ if signal == Signal::Pids => (Tone::Neutral, language.eviction_pids()),
            (None, _) => (Tone::Neutral, language.eviction_no_nodes()),
            (Some(info), None) => (
                Tone::Neutral,
                language.eviction_no_capacity(&info.name, signal.resource()),
            ),
            (Some(info), Some(pressure)) => verdict(language, &info.name, pressure, lacks_usage),
        };

        let mut shortfall = pressure
            .as_ref()
            .map_or(Quantity::ZERO, NodePressure::shortfall);
        let mut rows = Vec::new();
        for pods in ranked.iter().take(MAX_ROWS) {
            let evicted = pods.candidate.evict(&mut shortfall);
            rows.push(row(facts, signal, pods, evicted));
        }
        PressureReport {
            node,
            tone,
            verdict,
            gauge: pressure.map(
                |NodePressure {
                     used,
                     first_threshold,
                     room,
                     ..
                 }| { [used, first_threshold, room.max(used)] },
            ),
            rows,
            notes: notes(language, signal, &ranked),
            is_assumed,
            has_gaps: is_measured && (is_assumed || lacks_usage),
        }
    }
}

fn node_with_highest_limits(facts: &Facts) -> usize {
    let Some(placement) = &facts.cluster.placement else {
        return 0;
    };
    let last_to_first = placement.loads.iter().enumerate().rev();
    let highest = last_to_first.max_by_key(|(_, load)| load.totals.limits.of("memory"));
    highest.map_or(0, |(node, _)| node)
}

fn verdict(
    language: Language,
    node: &str,
    pressure: &NodePressure,
    lacks_usage: bool,
) -> (Tone, Phrase) {
    let NodePressure {
        used,
        hard_threshold,
        first_threshold,
        ..
    } = *pressure;
    let (tone, verdict) = if used > hard_threshold {
        (
            Tone::Bad,
            language.eviction_hard(node, used, hard_threshold),
        )
    } else if used > first_threshold {
        (
            Tone::Warning,
            language.eviction_soft(node, used, first_threshold),
        )
    } else {
        let tone = if lacks_usage {
            Tone::Neutral
        } else {
            Tone::Good
        };
        (tone, language.eviction_calm(node, used, first_threshold))
    };
    if lacks_usage {
        (
            tone,
            language.sentences([verdict, language.eviction_partial()]),
        )
    } else {
        (tone, verdict)
    }
}

fn notes(language: Language, signal: Signal, ranked: &[RankedPods]) -> Vec<Phrase> {
    let mut notes = Vec::new();
    if ranked.len() > MAX_ROWS {
        notes.push(language.runtime_more((ranked.len() - MAX_ROWS) as u64));
    }
    let takes_median =
        |entry: &RankedPods| entry.pods.name.is_none() && entry.pods.memory.is_some();
    if signal == Signal::Memory && ranked.iter().any(takes_median) {
        notes.push(language.eviction_median());
    }
    if signal != Signal::Pids {
        notes.push(language.eviction_keys());
    }
    notes.push(language.eviction_consequence(signal.condition(), signal.taint()));
    notes
}

fn row(facts: &Facts, signal: Signal, ranked: &RankedPods, evicted: u64) -> Vec<Phrase> {
    let language = facts.settings.language;
    let RankedPods {
        pods, candidate, ..
    } = ranked;
    let workload = &facts.cluster.workloads[pods.workload];
    let name = pods.name.unwrap_or(workload.label());
    let size = |amount| Phrase::styled(Style::Plain, &language.amount("memory", amount));
    let request = match candidate.request {
        _ if signal == Signal::Pids => Phrase::default(),
        request if request.is_positive() => size(request),
        _ => language.compare_not_set(),
    };
    let mut why = reason(language, signal, candidate);
    if evicted > 0 {
        why = language.sentences([language.eviction_evicted(evicted), why]);
    }
    vec![
        language.eviction_who(name, pods.count, workload.pod.qos.name()),
        Phrase::styled(Style::Plain, &candidate.priority.to_string()),
        request,
        candidate.usage.map(size).unwrap_or_default(),
        why,
    ]
}

/// Why the pods stand where they do in the order.
fn reason(language: Language, signal: Signal, candidate: &Candidate) -> Phrase {
    let excess = candidate.usage.unwrap_or_default() - candidate.request;
    match candidate.tier() {
        Tier::Critical => language.eviction_critical(),
        _ if signal == Signal::Pids => language.eviction_by_processes(),
        Tier::Unmeasured => language.eviction_unmeasured(),
        Tier::OverRequest => language.eviction_over(excess),
        Tier::WithinRequest if excess.is_zero() => language.eviction_at_request(),
        Tier::WithinRequest => language.eviction_under(Quantity::ZERO - excess),
    }
}

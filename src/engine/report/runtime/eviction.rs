//! A node under pressure: when it trips, and who goes.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::runtime::eviction::{Signal, Standing};
use crate::engine::kube::runtime::pressure::{Ranked, Strain, lodgings, rank};
use crate::engine::quantity::Quantity;
use crate::engine::query::Query;
use crate::engine::report::Tone;
use crate::text::{Language, Phrase, Style};

/// As many pods as a real node holds.
const MAX_ROWS: usize = 250;

/// By node: the ids of its workloads, first evicted first. Empty unless the input has both nodes and usage.
pub fn eviction_orders(facts: &Facts) -> Vec<Vec<String>> {
    let cluster = &facts.cluster;
    if !facts.observed.has_usage() || cluster.placement.is_none() {
        return Vec::new();
    }
    let order = |lodgings: Vec<_>| {
        let mut seen = HashSet::default();
        let ranked = rank(cluster, &facts.observed, &lodgings, Signal::Memory, None).into_iter();
        let evictable = ranked
            .filter(|own| own.tenant.standing() != Standing::Critical)
            .map(|own| own.lodging.workload);
        evictable
            .filter(|workload| seen.insert(*workload))
            .map(|at| cluster.workloads[at].id.clone())
            .collect()
    };
    lodgings(cluster).into_iter().map(order).collect()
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
        let Facts {
            cluster,
            observed,
            settings,
            ..
        } = facts;
        let (language, signal, lodgings) = (settings.language, self.signal, lodgings(cluster));
        let loads = cluster
            .placement
            .iter()
            .flat_map(|placement| placement.loads.iter().enumerate().rev());
        let fullest = loads
            .max_by_key(|(_, load)| load.totals.limits.of("memory"))
            .map(|(node, _)| node);
        let node = self
            .node
            .filter(|node| *node < lodgings.len())
            .or(fullest)
            .unwrap_or(0);
        let is_measured = signal == Signal::Memory && observed.has_usage();
        let assumed = (!is_measured || self.fill_gaps).then_some(self.assumed_percent);
        let ranked = rank(
            cluster,
            observed,
            lodgings.get(node).map_or(&[], Vec::as_slice),
            signal,
            assumed,
        );

        let machine = cluster.fleet.nodes.get(node);
        let strain = machine.and_then(|machine| {
            Strain::of(machine, observed, &ranked, signal, [&self.hard, &self.soft])
        });
        let (tone, verdict) = match (machine, &strain) {
            _ if signal == Signal::Pids => (Tone::Neutral, language.eviction_pids()),
            (None, _) => (Tone::Neutral, language.eviction_no_nodes()),
            (Some(node), None) => (
                Tone::Neutral,
                language.eviction_no_capacity(&node.name, signal.resource()),
            ),
            (Some(node), Some(own)) => verdict(language, &node.name, own),
        };
        let is_partial = strain.is_some() && ranked.iter().any(|own| own.tenant.usage.is_none());
        let tone = if is_partial && tone == Tone::Good {
            Tone::Neutral
        } else {
            tone
        };
        let verdict = language.sentences(
            [verdict]
                .into_iter()
                .chain(is_partial.then(|| language.eviction_partial())),
        );
        let mut shortfall = strain.as_ref().map_or(Quantity::ZERO, Strain::shortfall);
        let row = |own: &Ranked| row(facts, signal, own, own.tenant.evict(&mut shortfall));
        let rest = ranked.len().checked_sub(MAX_ROWS).filter(|rest| *rest > 0);
        let notes = [
            rest.map(|rest| language.runtime_more(rest as u64)),
            (signal != Signal::Pids).then(|| language.eviction_keys()),
            Some(language.eviction_consequence(signal.condition(), &signal.taint())),
        ];
        PressureReport {
            node,
            tone,
            verdict,
            gauge: strain.map(|own| [own.used, own.first_trip, own.room.max(own.used)]),
            rows: ranked.iter().take(MAX_ROWS).map(row).collect(),
            notes: notes.into_iter().flatten().collect(),
            is_assumed: ranked.iter().any(|own| own.is_assumed),
            has_gaps: is_measured
                && ranked
                    .iter()
                    .any(|own| own.is_assumed || own.tenant.usage.is_none()),
        }
    }
}

fn verdict(language: Language, node: &str, strain: &Strain) -> (Tone, Phrase) {
    match strain.used {
        used if used > strain.hard_trip => (
            Tone::Bad,
            language.eviction_hard(node, used, strain.hard_trip),
        ),
        used if used > strain.first_trip => (
            Tone::Warning,
            language.eviction_soft(node, used, strain.first_trip),
        ),
        used => (
            Tone::Good,
            language.eviction_calm(node, used, strain.first_trip),
        ),
    }
}

fn row(
    facts: &Facts,
    signal: Signal,
    Ranked {
        lodging, tenant, ..
    }: &Ranked,
    evicted: u64,
) -> Vec<Phrase> {
    let (language, workload) = (
        facts.settings.language,
        &facts.cluster.workloads[lodging.workload],
    );
    let who = language.eviction_who(
        lodging.pod.unwrap_or(workload.name()),
        lodging.pods,
        workload.pod.qos.name(),
    );
    let plain = |text: &str| Phrase::styled(Style::Plain, text);
    let size = |amount| plain(&language.amount("memory", amount));
    let excess = tenant.usage.unwrap_or_default() - tenant.request;
    let why = match tenant.standing() {
        Standing::Critical => language.eviction_critical(),
        _ if signal == Signal::Pids => language.eviction_by_processes(),
        Standing::Unmeasured => language.eviction_unmeasured(),
        Standing::OverRequest => language.eviction_over(excess),
        Standing::WithinRequest if excess.is_zero() => language.eviction_at_request(),
        Standing::WithinRequest => language.eviction_under(Quantity::ZERO - excess),
    };
    let why = language.sentences(
        (evicted > 0)
            .then(|| language.eviction_evicted(evicted))
            .into_iter()
            .chain([why]),
    );
    let request = match tenant.request {
        _ if signal == Signal::Pids => Phrase::default(),
        request if request.is_positive() => size(request),
        _ => language.compare_not_set(),
    };
    vec![
        who,
        plain(&tenant.priority.to_string()),
        request,
        tenant.usage.map(size).unwrap_or_default(),
        why,
    ]
}

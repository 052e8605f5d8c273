//! A node under pressure: when it trips, and who goes.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::engine::analysis::{Analysis, Question};
use crate::engine::facts::Facts;
use crate::engine::kube::nodes::Machine;
use crate::engine::kube::runtime::eviction::{Signal, Standing, room, threshold};
use crate::engine::kube::runtime::pressure::{Ranked, lodgings, rank};
use crate::engine::quantity::Quantity;
use crate::engine::report::{Statement, Tone};
use crate::text::{Language, Phrase, Style};

/// By node: the ids of its workloads, first evicted first. Empty unless the input has both nodes and usage.
pub fn eviction_orders(facts: &Facts) -> Vec<Vec<String>> {
    let cluster = &facts.cluster;
    if !facts.observed.has_usage() || cluster.placement.is_none() {
        return Vec::new();
    }
    let order = |lodgings: Vec<_>| {
        let mut seen = HashSet::default();
        let ranked = rank(cluster, &facts.observed, &lodgings, Signal::Memory, None).into_iter();
        let evictable =
            ranked.filter(|own| own.tenant.standing() != Standing::Critical).map(|own| own.lodging.workload);
        evictable.filter(|workload| seen.insert(*workload)).map(|at| cluster.workloads[at].id.clone()).collect()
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
        Pressure { node: None, signal, hard, soft: String::new(), assumed_percent: 50, fill_gaps: false }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct PressureReport {
    pub node: usize,
    pub statements: Vec<Statement>,
    /// What the pods use, where the hard threshold trips, and all that there is.
    pub gauge: Vec<Quantity>,
    /// For each place in the order: who, its priority, request and use, why it stands there, and its fate.
    pub rows: Vec<Vec<Phrase>>,
    pub is_assumed: bool,
    /// Some pods were measured, and others were not.
    pub has_gaps: bool,
}

impl Question for Pressure {
    const NAME: &'static str = "pressure";
    type Answer = PressureReport;

    fn answer(self, analysis: &Analysis) -> PressureReport {
        let Facts { cluster, observed, settings, .. } = &analysis.facts;
        let lodgings = lodgings(cluster);
        let loads = cluster.placement.iter().flat_map(|placement| placement.loads.iter().enumerate().rev());
        let fullest = loads.max_by_key(|(_, load)| load.totals.limits.of("memory")).map(|(node, _)| node);
        let node = self.node.filter(|node| *node < lodgings.len()).or(fullest).unwrap_or(0);
        let is_measured = self.signal == Signal::Memory && observed.has_usage();
        let assumed = (!is_measured || self.fill_gaps).then_some(self.assumed_percent);
        let ranked = rank(cluster, observed, lodgings.get(node).map_or(&[], Vec::as_slice), self.signal, assumed);

        let mut report = PressureReport {
            node,
            is_assumed: ranked.iter().any(|own| own.is_assumed),
            has_gaps: is_measured && ranked.iter().any(|own| own.is_assumed || own.tenant.usage.is_none()),
            ..PressureReport::default()
        };
        let machine = cluster.fleet.nodes.get(node).map(|machine| &**machine);
        let mut shortfall = self.judge(&analysis.facts, machine, &ranked, &mut report);
        for own in &ranked {
            let name = own.lodging.pod.unwrap_or(cluster.workloads[own.lodging.workload].name());
            let class = cluster.workloads[own.lodging.workload].pod.qos.name();
            let who = settings.language.eviction_who(name, own.lodging.pods, class);
            report.rows.push(self.row(settings.language, who, own, own.tenant.evict(&mut shortfall)));
        }
        report
    }
}

impl Pressure {
    /// Says how the node stands, and returns how much must be freed.
    fn judge(
        &self,
        facts: &Facts,
        machine: Option<&Machine>,
        ranked: &[Ranked],
        report: &mut PressureReport,
    ) -> Quantity {
        let (language, signal) = (facts.settings.language, self.signal);
        let mut say = |tone, message| report.statements.push(Statement { tone, message });
        let consequence = language.eviction_consequence(signal.condition(), &signal.taint());
        let capacity = machine.and_then(|own| own.size.capacity.get(signal.resource())).filter(|own| own.is_positive());
        let (Some(machine), Some(capacity)) = (machine, capacity) else {
            let message = match machine {
                _ if signal == Signal::Pids => language.eviction_pids(),
                Some(machine) => language.eviction_no_capacity(&machine.name, signal.resource()),
                None => language.eviction_no_nodes(),
            };
            say(Tone::Neutral, message);
            say(Tone::Neutral, consequence);
            return Quantity::ZERO;
        };

        let used: Quantity = ranked.iter().map(|own| own.tenant.usage.unwrap_or_default() * own.tenant.pods).sum();
        let whole_node =
            facts.observed.node_memory(&machine.name).filter(|_| signal == Signal::Memory && !report.is_assumed);
        let elsewhere = whole_node.map_or(Quantity::ZERO, |all| (all - used).max(Quantity::ZERO));
        let room = room(signal, capacity, machine.size.allocatable.of(signal.resource()), elsewhere);
        let [hard, soft] = [&self.hard, &self.soft].map(|text| threshold(text, capacity));
        let trip = |threshold: Quantity| (room - threshold).max(Quantity::ZERO);
        let hard_trip = trip(hard.unwrap_or_default());
        let first_trip = soft.map_or(hard_trip, |soft| trip(soft).min(hard_trip));

        if used > hard_trip {
            say(Tone::Bad, language.eviction_hard(&machine.name, used, hard_trip));
        } else if used > first_trip {
            say(Tone::Warning, language.eviction_soft(&machine.name, used, first_trip));
        } else {
            say(Tone::Good, language.eviction_calm(&machine.name, used, first_trip));
        }
        say(Tone::Neutral, consequence);
        report.gauge = vec![used, first_trip, room.max(used)];
        used - first_trip
    }

    fn row(&self, language: Language, who: Phrase, ranked: &Ranked, evicted: u64) -> Vec<Phrase> {
        let tenant = &ranked.tenant;
        let plain = |text: &str| Phrase::styled(Style::Plain, text);
        let size = |amount| plain(&language.amount("memory", amount));
        let excess = tenant.usage.unwrap_or_default() - tenant.request;
        let why = match tenant.standing() {
            Standing::Critical => language.eviction_critical(),
            _ if self.signal == Signal::Pids => language.eviction_by_processes(),
            Standing::Unmeasured => language.eviction_unmeasured(),
            Standing::OverRequest => language.eviction_over(excess),
            Standing::WithinRequest if excess.is_zero() => language.eviction_at_request(),
            Standing::WithinRequest => language.eviction_under(Quantity::ZERO - excess),
        };
        let request = if tenant.request.is_positive() { size(tenant.request) } else { language.compare_not_set() };
        let fate = if evicted > 0 { language.eviction_evicted(evicted) } else { Phrase::default() };
        let usage = tenant.usage.map(size).unwrap_or_default();
        vec![who, plain(&tenant.priority.to_string()), request, usage, why, fate]
    }
}

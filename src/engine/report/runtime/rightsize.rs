//! Suggested requests and limits, what each rests on, and the edit that writes them.

use foldhash::HashMap;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::engine::advise::change::Change;
use crate::engine::advise::rightsize::{Advice, Aim, Evidence, SIZED, advise, freed, qos_after};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::charge::key_of;
use crate::engine::kube::pod::Resources;
use crate::engine::kube::runtime::autoscale::{Target, resource_metrics};
use crate::engine::kube::runtime::observed::Samples;
use crate::engine::quantity::{Amounts, Decimal, Dimension, Quantity};
use crate::engine::query::Query;
use crate::engine::rules::fix::{Fix, change_all_resources, change_resources};
use crate::text::{Language, Phrase, Style};

/// Asks for the suggestions under another margin, or for Guaranteed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RightSize(pub Aim);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RightSizing {
    pub summary: Phrase,
    /// How much less all replicas would request; negative if more.
    pub freed: Amounts,
    pub containers: Vec<Suggestion>,
    pub caveats: Vec<Phrase>,
    /// The fixes of several containers as one, unless their workloads raise the same quota.
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// `workload/container`, after the namespace where that alone is ambiguous.
    pub name: String,
    pub workload: Option<String>,
    /// By [`Suggestion::KEYS`]: the p95 of CPU, and the median and the peak of memory.
    pub measured: Amounts,
    pub now: Amounts,
    pub suggested: Amounts,
    pub evidence: Phrase,
    pub fix: Option<Fix>,
}

/// A workload of the input, with the advice for its containers.
type WorkloadAdvice<'a> = (&'a WorkloadState, Vec<&'a Advice<'a>>);

impl Query for RightSize {
    const NAME: &'static str = "right-size";
    type Answer = Option<RightSizing>;

    fn answer(self, facts: &Facts) -> Option<RightSizing> {
        RightSizing::new(facts, self.0)
    }
}

impl RightSizing {
    /// None without measurements.
    pub(super) fn new(facts: &Facts, aim: Aim) -> Option<RightSizing> {
        let language = facts.settings.language;
        let all = advise(&facts.cluster, &facts.observed, aim);
        if all.is_empty() {
            return None;
        }
        let workloads = by_workload(&all);
        let mut caveats = Vec::new();
        for (workload, namespaces) in &facts.observed.ambiguous {
            let namespaces = language.names(namespaces.iter().map(String::as_str));
            let name = facts.cluster.workloads[*workload].label();
            caveats.push(language.rightsize_which_namespace(name, &namespaces));
        }
        for (workload, advice) in &workloads {
            let (before, after) = (workload.pod.qos, qos_after(&workload.pod, advice));
            if before != after {
                caveats.push(language.rightsize_qos(workload.label(), before.name(), after.name()));
            }
        }
        let mut containers = Vec::new();
        for (advice, name) in all.iter().zip(names(&all)) {
            caveats.extend(container_caveats(language, advice, &name));
            containers.push(Suggestion::new(facts, advice, name));
        }
        caveats.extend(general_caveats(language, &all));

        let freed = ["cpu", "memory"].map(|resource| (resource, freed(&all, resource)));
        let freed: Amounts = freed.into_iter().collect();
        let summary = if workloads.is_empty() {
            language.rightsize_no_manifest()
        } else {
            summary(language, &freed)
        };
        let fixable = containers
            .iter()
            .filter(|container| container.fix.is_some());
        let fix = if fixable.count() > 1 {
            fix_all(facts, &workloads)
        } else {
            None
        };
        Some(RightSizing {
            summary,
            freed,
            containers,
            caveats,
            fix,
        })
    }
}

fn by_workload<'a>(all: &'a [Advice]) -> Vec<WorkloadAdvice<'a>> {
    let mut workloads: IndexMap<Option<usize>, WorkloadAdvice> = IndexMap::new();
    for advice in all {
        if let Some((workload, _)) = advice.container {
            let entry = workloads.entry(advice.history.workload);
            entry.or_insert((workload, Vec::new())).1.push(advice);
        }
    }
    workloads.into_values().collect()
}

/// Of several containers with one name, the only one that is in the input keeps the short name.
fn names(all: &[Advice]) -> Vec<String> {
    let mut namesakes: HashMap<(&str, &str), (usize, usize)> = HashMap::default();
    for Advice { history, .. } in all {
        let (total, in_input) = namesakes
            .entry((&history.owner, &history.container))
            .or_default();
        *total += 1;
        *in_input += usize::from(history.workload.is_some());
    }
    let mut names = Vec::new();
    for Advice { history, .. } in all {
        let (total, in_input) = namesakes[&(&*history.owner, &*history.container)];
        let rivals = if history.workload.is_some() {
            in_input
        } else {
            total
        };
        let namespace = if rivals > 1 { &*history.namespace } else { "" };
        let mut parts = vec![namespace, &history.owner, &history.container];
        parts.retain(|part| !part.is_empty());
        names.push(parts.join("/"));
    }
    names
}

fn summary(language: Language, freed: &Amounts) -> Phrase {
    let (cpu, memory) = (freed.of("cpu"), freed.of("memory"));
    let (more_cpu, more_memory) = (Quantity::ZERO - cpu, Quantity::ZERO - memory);
    match (cpu.is_negative(), memory.is_negative()) {
        _ if cpu.is_zero() && memory.is_zero() => language.rightsize_same(),
        (false, false) => language.rightsize_frees(cpu, memory),
        (false, true) => language.rightsize_frees_cpu(cpu, more_memory),
        (true, false) => language.rightsize_frees_memory(memory, more_cpu),
        (true, true) => language.rightsize_needs(more_cpu, more_memory),
    }
}

fn container_caveats(language: Language, advice: &Advice, name: &str) -> Vec<Phrase> {
    let mut caveats = Vec::new();
    for &(resource, most) in &advice.capped {
        caveats.push(language.rightsize_above_limit_range(name, resource, (resource, most)));
    }
    for resource in &advice.bounded {
        caveats.push(language.rightsize_within_limit_range(name, resource));
    }
    for resource in ["cpu", "memory"] {
        if let Some((least, most)) = advice.uneven_use(resource) {
            let (least, most) = ((resource, least), (resource, most));
            caveats.push(language.rightsize_uneven(name, resource, least, most));
        }
    }
    caveats
}

fn general_caveats(language: Language, all: &[Advice]) -> Vec<Phrase> {
    let rests_on = |evidence| all.iter().any(|advice| advice.evidence == evidence);
    let mut caveats = Vec::new();
    if rests_on(Evidence::OneSnapshot) {
        caveats.push(language.rightsize_one_snapshot());
    }
    if rests_on(Evidence::Snapshots) || rests_on(Evidence::Hours) {
        caveats.push(language.rightsize_short());
    }
    if all.iter().any(|advice| advice.history.container.is_empty()) {
        caveats.push(language.rightsize_whole_pods());
    }
    if all.iter().any(moves_autoscaler) {
        caveats.push(language.rightsize_autoscaler());
    }
    if all.iter().any(leaves_no_cpu_burst) {
        caveats.push(language.rightsize_tight_cpu());
    }
    caveats
}

fn moves_autoscaler(advice: &Advice) -> bool {
    let Some((workload, _)) = advice.container else {
        return false;
    };
    resource_metrics(workload).iter().any(|metric| {
        let request = |resources: &Resources| resources.requests.get(metric.resource);
        matches!(metric.target, Ok(Target::Utilization { .. }))
            && request(&advice.now) != request(&advice.suggested)
    })
}

fn leaves_no_cpu_burst(advice: &Advice) -> bool {
    let Resources { requests, limits } = &advice.suggested;
    limits.has("cpu") && limits.get("cpu") == requests.get("cpu")
}

/// A workload's containers are changed in one go, so that its quota is raised for them all.
fn fix_all(facts: &Facts, workloads: &[WorkloadAdvice]) -> Option<Fix> {
    let title = facts.settings.language.rightsize_apply_all();
    let mut all = Vec::new();
    for (workload, advice) in workloads {
        all.push((
            *workload,
            advice.iter().flat_map(|advice| changes(advice)).collect(),
        ));
    }
    change_all_resources(facts, &all, title)
}

/// Nothing for a container that a webhook or an operator adds, which stands in no text.
fn changes(advice: &Advice) -> Vec<Change> {
    let mut changes = Vec::new();
    if let Some((workload, index)) = advice.container
        && workload
            .written_container(index)
            .is_some_and(|container| !container.injected)
    {
        for (side, resource, amount) in advice.changes() {
            let text = amount.for_manifest(Dimension::of(resource));
            changes.push(Change::new(Some(index), side, resource, text));
        }
    }
    changes
}

impl Suggestion {
    pub const KEYS: [&str; 4] = [
        "requests.cpu",
        "requests.memory",
        "limits.cpu",
        "limits.memory",
    ];

    /// One amount, from what it is to what it should be.
    pub fn step(&self, language: Language, key: &str) -> Phrase {
        let shown = |amounts: &Amounts| match amounts.get(key) {
            Some(amount) => Phrase::styled(Style::Plain, &language.exact_amount(key, amount)),
            None if self.workload.is_none() => Phrase::default(),
            None if key.starts_with("limits.") => language.compare_unbounded(),
            None => language.compare_not_set(),
        };
        let (now, suggested) = (shown(&self.now), shown(&self.suggested));
        if now == suggested || self.workload.is_none() {
            suggested
        } else {
            language.rightsize_step(&now, &suggested)
        }
    }

    fn new(facts: &Facts, advice: &Advice, name: String) -> Suggestion {
        let language = facts.settings.language;
        let mut measured = Amounts::default();
        for (key, amount) in [
            ("requests.cpu", advice.cpu_p95),
            ("requests.memory", advice.memory_median),
            ("limits.memory", advice.memory_peak),
        ] {
            if let Some(amount) = amount {
                measured.set(key, amount);
            }
        }
        let workload = advice.container.map(|(workload, _)| workload);
        let fix = workload.and_then(|workload| {
            change_resources(
                facts,
                workload,
                &changes(advice),
                language.rightsize_apply(&name),
            )
        });
        Suggestion {
            name,
            workload: workload.map(|workload| workload.id.clone()),
            measured,
            now: by_quota_key(&advice.now),
            suggested: by_quota_key(&advice.suggested),
            evidence: evidence(language, advice),
            fix,
        }
    }
}

fn by_quota_key(resources: &Resources) -> Amounts {
    let keyed =
        |(side, resource)| Some((key_of(side, resource)?, resources.side(side).get(resource)?));
    SIZED.into_iter().filter_map(keyed).collect()
}

fn evidence(language: Language, advice: &Advice) -> Phrase {
    let history = advice.history;
    let samples = history.pods.values().map(Samples::count).sum();
    let pods = history.pods.len() as u64;
    let length = |unit| Decimal::of(history.seconds.into(), unit, 1);
    let basis = match advice.evidence {
        Evidence::OneSnapshot | Evidence::Snapshots => {
            language.rightsize_snapshots(history.snapshots(), pods)
        }
        Evidence::Hours => language.rightsize_hours(samples, pods, length(3600)),
        Evidence::Days => language.rightsize_days(samples, pods, length(24 * 3600)),
        Evidence::Recommender => language.rightsize_recommender(),
    };
    if advice.was_killed {
        language.sentences([basis, language.rightsize_was_killed()])
    } else {
        basis
    }
}

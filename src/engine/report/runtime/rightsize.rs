//! Suggested requests and limits, what each rests on, and the edit that writes them.

use serde::{Deserialize, Serialize};

use crate::engine::advise::change::Change;
use crate::engine::advise::rightsize::{Advice, Aim, Evidence, SIZED, advise, freed};
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::charge::key_of;
use crate::engine::kube::pod::Resources;
use crate::engine::kube::runtime::autoscale::{Target, gauges};
use crate::engine::quantity::{Amounts, Decimal, Dimension, Quantity};
use crate::engine::query::Query;
use crate::engine::rules::fix::{Fix, change_resources};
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
    /// The fixes of several containers as one, unless they raise the same quota.
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// `workload/container`.
    pub name: String,
    pub workload: Option<String>,
    /// By [`Suggestion::KEYS`]: the p95 of CPU, and the median and the peak of memory.
    pub measured: Amounts,
    pub now: Amounts,
    pub suggested: Amounts,
    pub evidence: Phrase,
    pub fix: Option<Fix>,
}

impl Query for RightSize {
    const NAME: &'static str = "right-size";
    type Answer = Option<RightSizing>;

    fn answer(self, facts: &Facts) -> Option<RightSizing> {
        RightSizing::new(facts, self.0)
    }
}

impl RightSizing {
    pub fn headings(language: Language) -> [Phrase; 6] {
        let headings = [
            Language::runtime_container,
            Language::rightsize_evidence,
            Language::rightsize_cpu_request,
            Language::rightsize_memory_request,
            Language::rightsize_cpu_limit,
            Language::rightsize_memory_limit,
        ];
        headings.map(|heading| heading(language))
    }

    /// A row for each container, under [`RightSizing::headings`].
    pub fn rows(&self, language: Language) -> Vec<Vec<Phrase>> {
        let row = |own: &Suggestion| {
            let names = [Phrase::styled(Style::Name, &own.name), own.evidence.clone()];
            names
                .into_iter()
                .chain(Suggestion::KEYS.map(|key| own.step(language, key)))
                .collect()
        };
        self.containers.iter().map(row).collect()
    }

    /// None without measurements.
    pub(super) fn new(facts: &Facts, aim: Aim) -> Option<RightSizing> {
        let language = facts.settings.language;
        let advice = advise(&facts.cluster, &facts.observed, aim);
        let weakest = advice.iter().map(|own| own.evidence).min()?;
        let freed: Amounts = ["cpu", "memory"]
            .into_iter()
            .map(|resource| (resource, freed(&advice, resource)))
            .collect();
        let any = |test: fn(&Advice) -> bool| advice.iter().any(test);
        let caveats = [
            (
                weakest == Evidence::OneSnapshot,
                Language::rightsize_one_snapshot as fn(Language) -> Phrase,
            ),
            (
                any(|own| matches!(own.evidence, Evidence::Snapshots | Evidence::Hours)),
                Language::rightsize_short,
            ),
            (
                any(|own| own.history.container.is_empty()),
                Language::rightsize_whole_pods,
            ),
            (any(moves_autoscaler), Language::rightsize_autoscaler),
            (
                any(|own| {
                    own.suggested.limits.has("cpu")
                        && own.suggested.limits.get("cpu") == own.suggested.requests.get("cpu")
                }),
                Language::rightsize_tight_cpu,
            ),
        ];
        let caveats = caveats.into_iter().filter(|(applies, _)| *applies);
        let containers: Vec<_> = advice
            .iter()
            .map(|advice| Suggestion::new(facts, advice))
            .collect();
        Some(RightSizing {
            fix: all_fixes(language, &containers),
            summary: if any(|own| own.container.is_some()) {
                summary(language, &freed)
            } else {
                language.rightsize_no_manifest()
            },
            containers,
            caveats: caveats.map(|(_, say)| say(language)).collect(),
            freed,
        })
    }
}

fn summary(language: Language, freed: &Amounts) -> Phrase {
    let (cpu, memory) = (freed.of("cpu"), freed.of("memory"));
    let [more_cpu, more_memory] = [cpu, memory].map(|amount| Quantity::ZERO - amount);
    match (cpu.is_negative(), memory.is_negative()) {
        _ if cpu.is_zero() && memory.is_zero() => language.rightsize_same(),
        (false, false) => language.rightsize_frees(cpu, memory),
        (false, true) => language.rightsize_frees_cpu(cpu, more_memory),
        (true, false) => language.rightsize_frees_memory(memory, more_cpu),
        (true, true) => language.rightsize_needs(more_cpu, more_memory),
    }
}

fn all_fixes(language: Language, containers: &[Suggestion]) -> Option<Fix> {
    let fixes = containers.iter().filter_map(|own| own.fix.as_ref());
    fixes.clone().nth(1)?;
    let mut edits: Vec<_> = fixes.flat_map(|fix| &fix.edits).collect();
    edits.sort_by_key(|edit| (edit.file.as_str(), edit.start));
    let overlap = edits
        .windows(2)
        .any(|pair| pair[0].file == pair[1].file && pair[0].end > pair[1].start);
    (!overlap).then(|| Fix {
        title: language.rightsize_apply_all(),
        edits: edits.into_iter().cloned().collect(),
    })
}

fn moves_autoscaler(advice: &Advice) -> bool {
    let is_moved =
        |resource| advice.now.requests.get(resource) != advice.suggested.requests.get(resource);
    let gauges = advice
        .container
        .iter()
        .flat_map(|(workload, _)| gauges(workload));
    gauges.into_iter().any(|gauge| {
        matches!(gauge.target, Ok(Target::Utilization { .. })) && is_moved(gauge.resource)
    })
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
        let [now, suggested] = [&self.now, &self.suggested].map(|amounts| match amounts.get(key) {
            Some(amount) => Phrase::styled(Style::Plain, &language.amount(key, amount)),
            None if self.workload.is_none() => Phrase::default(),
            None if key.starts_with("limits.") => language.compare_unbounded(),
            None => language.compare_not_set(),
        });
        if now == suggested || self.workload.is_none() {
            suggested
        } else {
            language.rightsize_step(&now, &suggested)
        }
    }

    fn new(facts: &Facts, advice: &Advice) -> Suggestion {
        let history = advice.history;
        let names: Vec<&str> = [&*history.owner, &history.container]
            .into_iter()
            .filter(|own| !own.is_empty())
            .collect();
        let name = names.join("/");
        let measured = [
            ("requests.cpu", advice.cpu_p95),
            ("requests.memory", advice.memory_median),
            ("limits.memory", advice.memory_peak),
        ];
        Suggestion {
            workload: advice.container.map(|(workload, _)| workload.id.clone()),
            measured: measured
                .into_iter()
                .filter_map(|(key, amount)| Some((key, amount?)))
                .collect(),
            now: by_key(&advice.now),
            suggested: by_key(&advice.suggested),
            evidence: evidence(facts.settings.language, advice),
            fix: advice
                .container
                .and_then(|(workload, at)| fix(facts, workload, at, advice, &name)),
            name,
        }
    }
}

fn by_key(resources: &Resources) -> Amounts {
    let keyed =
        |(side, resource)| Some((key_of(side, resource)?, resources.side(side).get(resource)?));
    SIZED.into_iter().filter_map(keyed).collect()
}

fn evidence(language: Language, advice: &Advice) -> Phrase {
    let history = advice.history;
    let samples = history.millicores.len().max(history.bytes.len()) as u64;
    let length = |unit| Decimal::of(history.seconds.into(), unit, 1);
    let basis = match advice.evidence {
        Evidence::OneSnapshot | Evidence::Snapshots => {
            language.rightsize_snapshots(history.depth, history.pods)
        }
        Evidence::Hours => language.rightsize_hours(samples, history.pods, length(3600)),
        Evidence::Days => language.rightsize_days(samples, history.pods, length(24 * 3600)),
        Evidence::Recommender => language.rightsize_recommender(),
    };
    language.sentences(
        [basis]
            .into_iter()
            .chain(advice.was_killed.then(|| language.rightsize_was_killed())),
    )
}

fn fix(
    facts: &Facts,
    workload: &WorkloadState,
    container: usize,
    advice: &Advice,
    name: &str,
) -> Option<Fix> {
    let change = |(side, resource, amount): (_, _, Quantity)| {
        Change::new(
            Some(container),
            side,
            resource,
            amount.for_manifest(Dimension::of(resource)),
        )
    };
    let changes: Vec<Change> = advice.changes().into_iter().map(change).collect();
    change_resources(
        facts,
        workload,
        &changes,
        facts.settings.language.rightsize_apply(name),
    )
}

//! What a pasted status, event, kernel log or `cpu.stat` means, and what to do about it.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::runtime::cgroup::enforced_limit;
use crate::engine::kube::runtime::owners::base_name;
use crate::engine::kube::runtime::throttle::{is_noticeable, milliseconds};
use crate::engine::model::{Incident, Shortage, Symptom};
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::report::verdict::Tone;
use crate::engine::rules::Place;
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub tone: Tone,
    /// Pods of one workload with the same fate are named by the first.
    pub message: Phrase,
    pub place: Option<Place>,
}

/// The counters of one `cpu.stat`.
#[derive(Clone, Copy)]
struct Periods {
    total: u64,
    throttled: u64,
}

pub fn all(facts: &Facts) -> Vec<Diagnosis> {
    let language = facts.settings.language;
    let incidents = &facts.observed.incidents;
    let mut seen = HashSet::default();
    let mut distinct = Vec::new();
    for (incident, workload) in incidents {
        if seen.insert((container_of(incident, *workload), &incident.symptom)) {
            distinct.push((incident, *workload));
        }
    }

    let mut earlier_periods = None;
    let mut diagnoses = Vec::new();
    for (incident, workload) in distinct {
        let container = container_of(incident, workload);
        let mut better = more_telling(&incident.symptom).iter();
        if better.any(|symptom| seen.contains(&(container, symptom))) {
            continue;
        }
        let (tone, mut message) = match incident.symptom {
            Symptom::OomKilled => (Tone::Bad, oom_killed(facts, incident, workload)),
            Symptom::CgroupOom => (Tone::Bad, language.diagnosis_own_limit()),
            Symptom::NodeOom => (Tone::Bad, language.diagnosis_node_oom()),
            Symptom::Killed => (Tone::Warning, language.diagnosis_killed()),
            Symptom::Evicted(shortage) => (Tone::Bad, evicted(language, shortage)),
            Symptom::Throttling {
                periods,
                throttled,
                stalled_micros,
            } => {
                let periods = Periods {
                    total: periods,
                    throttled,
                };
                throttling(
                    language,
                    periods,
                    stalled_micros,
                    earlier_periods.replace(periods),
                )
            }
        };
        let mut names = vec![&*incident.subject.pod, &incident.subject.container];
        names.retain(|name| !name.is_empty());
        if !names.is_empty() {
            message = language.diagnosis_about(&names.join("/"), &message);
        }
        let place = Place::of(facts, incident.span);
        diagnoses.push(Diagnosis {
            tone,
            message,
            place,
        });
    }
    diagnoses
}

/// What the replicas of one container have in common.
fn container_of(incident: &Incident, workload: Option<usize>) -> (Option<usize>, &str, &str) {
    (
        workload,
        base_name(&incident.subject.pod),
        &incident.subject.container,
    )
}

/// The symptoms that say all that this one does, and more.
fn more_telling(symptom: &Symptom) -> &'static [Symptom] {
    use Shortage::{Disk, Memory, OwnStorage, Pids, Refused};
    use Symptom::{CgroupOom, Evicted, NodeOom, OomKilled};
    match symptom {
        Symptom::Killed => &[OomKilled, CgroupOom, NodeOom],
        OomKilled => &[CgroupOom, NodeOom],
        Evicted(Shortage::Unstated) => &[
            Evicted(Memory),
            Evicted(Disk),
            Evicted(Pids),
            Evicted(OwnStorage),
            Evicted(Refused),
        ],
        _ => &[],
    }
}

fn oom_killed(facts: &Facts, incident: &Incident, workload: Option<usize>) -> Phrase {
    let language = facts.settings.language;
    let container = workload.and_then(|index| {
        let pod = &facts.cluster.workloads[index].pod;
        let mut names = pod.containers.iter().map(|container| &container.name);
        match pod.containers.len() {
            1 => Some((pod, 0)),
            _ => Some((
                pod,
                names.position(|name| *name == incident.subject.container)?,
            )),
        }
    });
    match container.map(|(pod, index)| enforced_limit(pod, index, "memory")) {
        Some(Some(limit)) => language.sentences([
            language.diagnosis_oom_at(limit),
            language.diagnosis_oom_or_node(),
        ]),
        Some(None) => language.diagnosis_oom_without_limit(),
        None => language.sentences([language.diagnosis_oom(), language.diagnosis_oom_or_node()]),
    }
}

fn evicted(language: Language, shortage: Shortage) -> Phrase {
    match shortage {
        Shortage::Unstated => language.diagnosis_evicted(),
        Shortage::Memory => language.diagnosis_evicted_memory(),
        Shortage::Disk => language.diagnosis_evicted_disk(),
        Shortage::Pids => language.diagnosis_evicted_pids(),
        Shortage::OwnStorage => language.diagnosis_evicted_own_storage(),
        Shortage::Refused => language.diagnosis_refused(),
    }
}

fn throttling(
    language: Language,
    periods: Periods,
    stalled_micros: u64,
    earlier: Option<Periods>,
) -> (Tone, Phrase) {
    let Periods { total, throttled } = periods;
    if total == 0 {
        return (Tone::Good, language.diagnosis_no_cpu_limit());
    }
    if throttled == 0 {
        return (Tone::Good, language.diagnosis_not_throttled(total));
    }
    let mut sentences = vec![language.diagnosis_throttled(periods.percent(), throttled, total)];
    if stalled_micros > 0 {
        sentences.push(language.diagnosis_stall(milliseconds(stalled_micros / throttled)));
    }
    if let Some(recent) = earlier.and_then(|earlier| periods.since(earlier)) {
        sentences.push(language.diagnosis_throttled_since(recent.percent()));
    }
    let (tone, advice) = if is_noticeable(total, throttled) {
        (Tone::Warning, language.diagnosis_raise_cpu_limit())
    } else {
        (Tone::Neutral, language.diagnosis_little_throttling())
    };
    sentences.push(advice);
    (tone, language.sentences(sentences))
}

impl Periods {
    fn percent(self) -> Decimal {
        let [part, whole] = [self.throttled, self.total].map(|n| Quantity::from_units(n.into()));
        Decimal::percent(part, whole, 1)
    }

    /// None unless these are a later reading of the same counters.
    fn since(self, earlier: Periods) -> Option<Periods> {
        let total = self.total.checked_sub(earlier.total)?;
        let throttled = self.throttled.checked_sub(earlier.throttled)?;
        (total > 0 && throttled <= total).then_some(Periods { total, throttled })
    }
}

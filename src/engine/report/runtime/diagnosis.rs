//! What a pasted status, event, kernel log or `cpu.stat` means, and what to do about it.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::runtime::enforced_limit;
use crate::engine::kube::runtime::owners::stem;
use crate::engine::kube::runtime::throttle::milliseconds;
use crate::engine::model::{Incident, Shortage, Symptom};
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::report::Tone;
use crate::engine::rules::Place;
use crate::text::{Language, Phrase};

/// From this share of periods on, throttling shows in latency.
const FELT_THROTTLING_PERCENT: u64 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub tone: Tone,
    /// Pods of one workload with the same fate are named by the first.
    pub message: Phrase,
    pub place: Option<Place>,
}

pub fn all(facts: &Facts) -> Vec<Diagnosis> {
    let (language, incidents) = (facts.settings.language, &facts.observed.incidents);
    let mut firsts = HashMap::default();
    for (at, (incident, _)) in incidents.iter().enumerate() {
        firsts
            .entry((
                stem(&incident.subject.pod),
                &incident.subject.container,
                &incident.symptom,
            ))
            .or_insert(at);
    }
    let mut earlier_counters = None;
    let mut diagnoses = Vec::new();
    for (at, (incident, workload)) in incidents.iter().enumerate() {
        let Incident {
            subject,
            symptom,
            span,
        } = incident;
        let first = |symptom: &Symptom| {
            firsts
                .get(&(stem(&subject.pod), &subject.container, symptom))
                .copied()
        };
        if first(symptom) != Some(at)
            || more_telling(symptom)
                .iter()
                .any(|other| first(other).is_some())
        {
            continue;
        }
        let (tone, message) = match *symptom {
            Symptom::OomKilled => (Tone::Bad, oom_killed(facts, incident, *workload)),
            Symptom::CgroupOom => (Tone::Bad, language.diagnosis_own_limit()),
            Symptom::NodeOom => (Tone::Bad, language.diagnosis_node_oom()),
            Symptom::Killed => (Tone::Warning, language.diagnosis_killed()),
            Symptom::Evicted(shortage) => (Tone::Bad, evicted(language, shortage)),
            Symptom::Throttling {
                periods,
                throttled,
                stalled_micros,
            } => {
                let earlier = earlier_counters.replace([periods, throttled]);
                throttling(language, [periods, throttled], stalled_micros, earlier)
            }
        };
        let names: Vec<&str> = [&*subject.pod, &subject.container]
            .into_iter()
            .filter(|own| !own.is_empty())
            .collect();
        let message = if names.is_empty() {
            message
        } else {
            language.diagnosis_about(&names.join("/"), &message)
        };
        diagnoses.push(Diagnosis {
            tone,
            message,
            place: Place::of(facts, *span),
        });
    }
    diagnoses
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
    let limit = workload
        .map(|at| &facts.cluster.workloads[at].pod)
        .and_then(|pod| {
            let named = pod
                .containers
                .iter()
                .position(|own| own.name == incident.subject.container);
            Some(enforced_limit(
                pod,
                named.or((pod.containers.len() == 1).then_some(0))?,
                "memory",
            ))
        });
    match limit {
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
    counters: [u64; 2],
    stalled_micros: u64,
    earlier: Option<[u64; 2]>,
) -> (Tone, Phrase) {
    let [periods, throttled] = counters;
    if throttled == 0 {
        let message = if periods == 0 {
            language.diagnosis_no_cpu_limit()
        } else {
            language.diagnosis_not_throttled(periods)
        };
        return (Tone::Good, message);
    }
    let share = |[all, part]: [u64; 2]| {
        Decimal::percent(
            Quantity::from_units(part.into()),
            Quantity::from_units(all.into()),
            1,
        )
    };
    let total = language.diagnosis_throttled(share(counters), throttled, periods);
    let cost = (stalled_micros > 0)
        .then(|| language.diagnosis_stall(milliseconds(stalled_micros / throttled)));
    let since = earlier
        .and_then(|[all, part]| Some([periods.checked_sub(all)?, throttled.checked_sub(part)?]));
    let since = since
        .filter(|[all, part]| *all > 0 && part <= all)
        .map(|counters| language.diagnosis_throttled_since(share(counters)));
    let is_felt = throttled.saturating_mul(100) >= periods.saturating_mul(FELT_THROTTLING_PERCENT);
    let (tone, advice) = if is_felt {
        (Tone::Warning, language.diagnosis_raise_cpu_limit())
    } else {
        (Tone::Neutral, language.diagnosis_little_throttling())
    };
    (
        tone,
        language.sentences(
            [Some(total), cost, since, Some(advice)]
                .into_iter()
                .flatten(),
        ),
    )
}

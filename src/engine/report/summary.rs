//! The sentences that sum up an input and a pod.

use super::coverage::{CoverageEntry, CoverageState, CoverageUnit};
use super::namespace::{NamespaceReport, Totals};
use super::value::Value;
use crate::engine::facts::Facts;
use crate::engine::kube::pod::{Pod, QosMismatch, qos_mismatches};
use crate::engine::kube::{WorkloadState, count};
use crate::engine::model::{Count, Coverage, NotCounted, Qos};
use crate::engine::quantity::Quantity;
use crate::engine::rules::pasted::errors;
use crate::engine::rules::why_not_guaranteed;
use crate::text::{Language, Phrase};

/// "3 pods request 0.3 CPU and 384Mi of memory. Limits: none on CPU, 768Mi of memory."
/// `missing` is what [`not_counted`] says, which is left to a verdict if there is one to say it.
pub fn summary(
    facts: &Facts,
    totals: &Totals,
    namespaces: &[NamespaceReport],
    missing: Option<&Phrase>,
) -> Phrase {
    let language = facts.settings.language;
    let pods = totals.steady.of("pods").div_floor(Quantity::from_units(1));
    let Some(missing) = missing else {
        return match pods {
            0 => without_pods(facts),
            _ => language.sentences([requests(language, totals, pods), limits(language, totals)]),
        };
    };
    let so_far = match pods {
        0 => language.summary_unread(),
        _ => language.summary_so_far(&requests(language, totals, pods)),
    };
    if namespaces
        .iter()
        .any(|namespace| namespace.verdict.is_some())
    {
        return so_far;
    }
    language.sentences([so_far, missing.clone()])
}

/// "2 releases are not counted." None if the input is complete.
pub fn not_counted(facts: &Facts, coverage: &[CoverageEntry]) -> Option<Phrase> {
    let language = facts.settings.language;
    let mut counts: Vec<(CoverageUnit, u64)> = Vec::new();
    for entry in coverage {
        if entry.state != CoverageState::NotCounted {
            continue;
        }
        match counts.iter_mut().find(|(unit, _)| *unit == entry.unit) {
            Some((_, count)) => *count += entry.count,
            None => counts.push((entry.unit, entry.count)),
        }
    }
    if counts.is_empty() {
        return None;
    }
    let counted = |&(unit, count): &(CoverageUnit, u64)| match unit {
        CoverageUnit::Document => language.summary_documents(count),
        CoverageUnit::File => language.summary_files(count),
        CoverageUnit::Release => language.summary_releases(count),
        CoverageUnit::Target => language.summary_targets(count),
    };
    let parts = language.list(counts.iter().map(counted).collect());
    let all = counts.iter().map(|(_, count)| count).sum();
    let mut documents = facts.reading.inventory.documents.iter();
    if documents.any(|own| {
        matches!(
            own.coverage,
            Coverage::NotCounted(NotCounted::InPart { .. })
        )
    }) || facts.unknown_injections().next().is_some()
    {
        return Some(language.summary_in_part(&parts, all));
    }
    Some(language.summary_not_counted(&parts, all))
}

fn without_pods(facts: &Facts) -> Phrase {
    let language = facts.settings.language;
    let pasted_errors = errors::each_once(facts, None).len() as u64;
    if !facts.cluster.workloads.is_empty() {
        language.summary_no_pods()
    } else if pasted_errors > 0 {
        language.summary_pasted_errors(pasted_errors)
    } else if !facts.observed.incidents.is_empty() {
        language.diagnosis_alone()
    } else if facts.cluster.has_observations {
        language.rightsize_alone()
    } else {
        language.summary_no_workloads()
    }
}

fn requests(language: Language, totals: &Totals, pods: u64) -> Phrase {
    let cpu = totals.steady.of("requests.cpu");
    let memory = totals.steady.of("requests.memory");
    match (cpu.is_zero(), memory.is_zero()) {
        (false, false) => language.summary_requests(pods, cpu, memory),
        (false, true) => language.summary_requests_cpu(pods, cpu),
        (true, false) => language.summary_requests_memory(pods, memory),
        (true, true) => language.summary_requests_nothing(pods),
    }
}

fn limits(language: Language, totals: &Totals) -> Phrase {
    let value = |key| Value::of(key, totals.steady.get(key), &totals.unbounded);
    match (value("limits.cpu"), value("limits.memory")) {
        (Value::Amount(cpu), Value::Amount(memory)) => language.summary_limits(cpu, memory),
        (Value::Amount(cpu), _) => language.summary_limits_cpu(cpu),
        (_, Value::Amount(memory)) => language.summary_limits_memory(memory),
        _ => language.summary_limits_none(),
    }
}

pub fn qos_reason(language: Language, pod: &Pod) -> Phrase {
    match (pod.qos, qos_mismatches(pod).next()) {
        (Qos::BestEffort, _) if pod.level.is_some() => language.qos_best_effort_pod_level(),
        (Qos::BestEffort, _) => language.qos_best_effort(),
        (Qos::Guaranteed, _) if pod.level.is_some() => language.qos_guaranteed_pod_level(),
        (Qos::Guaranteed, _) => language.qos_guaranteed(),
        (Qos::Burstable, None) => language.qos_from_status(),
        (Qos::Burstable, Some(first)) => request_above_limit(language, pod, first)
            .unwrap_or_else(|| why_not_guaranteed(language, pod, first)),
    }
}

fn request_above_limit(language: Language, pod: &Pod, mismatch: QosMismatch) -> Option<Phrase> {
    let (subject, resources) = match mismatch.container {
        Some(index) => {
            let container = &pod.containers[index];
            (
                language.qos_container(&container.name),
                &container.resources,
            )
        }
        None => (language.qos_the_pod(), pod.level.as_ref()?),
    };
    let resource = mismatch.resource;
    if !mismatch.has_limit || resources.requests.of(resource) <= resources.limits.of(resource) {
        return None;
    }
    Some(match resource {
        "cpu" => language.qos_cpu_above(&subject),
        _ => language.qos_memory_above(&subject),
    })
}

/// Why a workload runs another number of pods than its `replicas` says, if its autoscaler is why.
pub fn replicas_reason(language: Language, workload: &WorkloadState) -> Option<Phrase> {
    let autoscaler = workload.scaling()?;
    if !matches!(workload.spec.count, Count::Replicas(Some(_))) {
        return None;
    }
    let written = count::as_written(&workload.spec);
    let (held, _) = count::scaled(written, autoscaler);
    if held != workload.replicas.steady || held == written {
        None
    } else if held < written {
        Some(language.replicas_lowered(written, held))
    } else {
        Some(language.replicas_raised(written, held))
    }
}

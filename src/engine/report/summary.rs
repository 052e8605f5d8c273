//! The sentences that sum up an input and a pod.

use super::Totals;
use crate::engine::facts::Facts;
use crate::engine::kube::pod::{Pod, shortcomings};
use crate::engine::model::Qos;
use crate::engine::quantity::Quantity;
use crate::engine::rules::pasted::errors;
use crate::engine::rules::shortcoming;
use crate::text::{Language, Phrase};

/// "3 pods ask for 0.3 CPU and 384Mi, and may use 1.5 CPU and 768Mi."
pub fn summary(facts: &Facts, totals: &Totals, complete: bool) -> Phrase {
    let language = facts.settings.language;
    let total = |key| totals.steady.of(key);
    let pods = total("pods").div_floor(Quantity::from_units(1));
    if pods == 0 {
        let errors = errors::each_once(facts, None).len() as u64;
        return match (facts.cluster.workloads.is_empty(), complete) {
            (_, false) => language.summary_unread(),
            (true, true) if errors > 0 => language.summary_pasted_errors(errors),
            (true, true) if !facts.observed.incidents.is_empty() => language.diagnosis_alone(),
            (true, true) if facts.cluster.has_observations => language.rightsize_alone(),
            (true, true) => language.summary_no_workloads(),
            (false, true) => language.summary_no_pods(),
        };
    }
    let (cpu, memory) = (total("requests.cpu"), total("requests.memory"));
    let asked = match (cpu.is_zero(), memory.is_zero()) {
        _ if !complete => return language.summary_at_least(pods, cpu, memory),
        (false, false) => language.summary_asks_both(cpu, memory),
        (false, true) => language.summary_asks_cpu(cpu),
        (true, false) => language.summary_asks_memory(memory),
        (true, true) => language.summary_asks_nothing(),
    };
    let is_unbounded = |resource| totals.unbounded.iter().any(|own| own == resource);
    match (is_unbounded("cpu"), is_unbounded("memory")) {
        (false, false) => {
            language.summary_bounded(pods, &asked, total("limits.cpu"), total("limits.memory"))
        }
        (true, false) => language.summary_cpu_unbounded(pods, &asked, total("limits.memory")),
        (false, true) => language.summary_memory_unbounded(pods, &asked, total("limits.cpu")),
        (true, true) => language.summary_unbounded(pods, &asked),
    }
}

pub fn qos_reason(language: Language, pod: &Pod) -> Phrase {
    match (pod.qos, shortcomings(pod).next()) {
        (Qos::BestEffort, _) if pod.level.is_some() => language.qos_best_effort_pod_level(),
        (Qos::BestEffort, _) => language.qos_best_effort(),
        (Qos::Guaranteed, _) if pod.level.is_some() => language.qos_guaranteed_pod_level(),
        (Qos::Guaranteed, _) => language.qos_guaranteed(),
        (Qos::Burstable, None) => language.qos_from_status(),
        (Qos::Burstable, Some(first)) => shortcoming(language, pod, first),
    }
}

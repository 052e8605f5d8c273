//! A CPU limit that counters, measurements or an autoscaler's target show to be in the way.

use foldhash::HashSet;

use super::containers::workloads;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::runtime::autoscale::resource_metrics;
use crate::engine::kube::runtime::cgroup::enforced_limit;
use crate::engine::kube::runtime::observed::percentile;
use crate::engine::kube::runtime::throttle::{Run, is_noticeable, milliseconds, stalls_one_thread};
use crate::engine::model::{Role, Side, Symptom};
use crate::engine::quantity::Quantity;
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "cpu-throttling",
    severity: Severity::Info,
    check,
    title: Language::throttling_title,
    explanation: Language::throttling_why,
    example: "\
apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  containers:
  - name: app
    image: app:1
    resources:
      requests: {cpu: 100m, memory: 128Mi}
      limits: {cpu: 200m, memory: 128Mi}
---
NAME   CPU(cores)   MEMORY(bytes)
api    196m         90Mi
",
};

/// A measurement is an average over many periods, so bursts reach the limit well before it does.
const NEAR_LIMIT_PERCENT: u64 = 80;

/// A container with a CPU limit.
#[derive(Clone, Copy)]
struct Limited<'a> {
    workload: &'a WorkloadState,
    index: usize,
    limit: Quantity,
}

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    let mut signs = Vec::new();
    from_counters(facts, &mut signs);
    from_usage(facts, &mut signs);
    from_autoscalers(facts, &mut signs);
    let mut reported = HashSet::default();
    for (container, sign) in signs {
        let Limited {
            workload,
            index,
            limit,
        } = container;
        if workload.left_out || !reported.insert((&workload.id, index)) {
            continue;
        }
        let mut sentences = vec![sign];
        if stalls_one_thread(limit) {
            let run = Run::under(limit, 1, 0);
            let (burst, stall) = (milliseconds(run.burst), milliseconds(run.stall()));
            sentences.push(language.throttling_stall(burst, stall));
        }
        let written = workload.written(Some(index), Side::Limits, "cpu");
        let span = written.map_or(workload.span_of(index), |limit| limit.span);
        findings.add(span, Some(workload), language.sentences(sentences));
    }
}

/// A `cpu.stat` names no container, so it points to one only if one alone has a CPU limit.
fn from_counters<'a>(facts: &'a Facts, signs: &mut Vec<(Limited<'a>, Phrase)>) {
    let only_in_input = only(workloads(facts).flat_map(limited_containers));
    for (incident, workload) in &facts.observed.incidents {
        let Symptom::Throttling {
            periods, throttled, ..
        } = incident.symptom
        else {
            continue;
        };
        let container = match workload {
            Some(index) => named(
                &facts.cluster.workloads[*index],
                &incident.subject.container,
            ),
            None if incident.subject.pod.is_empty() => only_in_input,
            None => None,
        };
        if let Some(container) = container
            && is_noticeable(periods, throttled)
        {
            let language = facts.settings.language;
            let sign =
                language.throttling_counted(container.name(), container.limit, throttled, periods);
            signs.push((container, sign));
        }
    }
}

fn from_usage<'a>(facts: &'a Facts, signs: &mut Vec<(Limited<'a>, Phrase)>) {
    for history in &facts.observed.containers {
        if let Some(workload) = history.workload
            && !history.container.is_empty()
            && let Some(container) = named(&facts.cluster.workloads[workload], &history.container)
            && let Some(used) = percentile(history.millicores(), 95).map(Quantity::from_millis)
            && used >= container.limit.scaled(NEAR_LIMIT_PERCENT, 100)
        {
            let language = facts.settings.language;
            signs.push((
                container,
                language.throttling_measured(container.name(), used, container.limit),
            ));
        }
    }
}

/// An autoscaler that adds pods only at a use which the limits do not let them reach.
fn from_autoscalers<'a>(facts: &'a Facts, signs: &mut Vec<(Limited<'a>, Phrase)>) {
    for workload in workloads(facts) {
        for metric in resource_metrics(workload) {
            let ("cpu", Ok(target)) = (metric.resource, &metric.target) else {
                continue;
            };
            let is_watched = |name: &str| metric.container.is_none_or(|watched| watched == name);
            let running = workload
                .pod
                .containers
                .iter()
                .filter(|it| it.role != Role::Init);
            let watched = running
                .filter(|container| is_watched(&container.name))
                .count();
            let mut limited: Vec<Limited> = limited_containers(workload).collect();
            limited.retain(|container| is_watched(container.name()));
            let most: Quantity = limited.iter().map(|container| container.limit).sum();
            let (_, scales_at) = target.tolerance();
            if limited.len() == watched
                && scales_at > most
                && let Some(largest) = limited.into_iter().max_by_key(|container| container.limit)
            {
                let language = facts.settings.language;
                signs.push((
                    largest,
                    language.throttling_before_scaling(workload.label(), scales_at, most),
                ));
            }
        }
    }
}

impl<'a> Limited<'a> {
    fn name(&self) -> &'a str {
        &self.workload.pod.containers[self.index].name
    }
}

fn limited_containers(workload: &WorkloadState) -> impl Iterator<Item = Limited<'_>> {
    let containers = workload.pod.containers.iter().enumerate();
    let running = containers.filter(|(_, container)| container.role != Role::Init);
    running.filter_map(move |(index, _)| {
        let limit = enforced_limit(&workload.pod, index, "cpu")?;
        Some(Limited {
            workload,
            index,
            limit,
        })
    })
}

/// With no name, the workload's only container that has a limit.
fn named<'a>(workload: &'a WorkloadState, name: &str) -> Option<Limited<'a>> {
    only(limited_containers(workload).filter(|it| name.is_empty() || it.name() == name))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    match (items.next(), items.next()) {
        (only, None) => only,
        _ => None,
    }
}

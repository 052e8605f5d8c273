//! An autoscaler whose metric is a percentage of a request that is not there.

use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::runtime::autoscale::{Blindness, Gauge, gauges};
use crate::engine::model::Side;
use crate::engine::quantity::Dimension;
use crate::engine::rules::fix::{Fix, change_resources};
use crate::engine::rules::{Findings, Rule, Severity};
use crate::text::{Language, Phrase};

pub const RULE: Rule = Rule {
    name: "hpa-missing-request",
    severity: Severity::Error,
    check,
    title: Language::hpa_missing_request_title,
    explanation: Language::hpa_missing_request_why,
    example: "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          limits: {memory: 256Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: api}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  maxReplicas: 5
",
};

fn check(facts: &Facts, findings: &mut Findings) {
    let language = facts.settings.language;
    for workload in super::workloads(facts).filter(|workload| !has_unreadable_amount(workload)) {
        let gauges = gauges(workload);
        let blind: Vec<_> = gauges
            .iter()
            .filter_map(|gauge| Some((gauge, gauge.target.as_ref().err()?)))
            .collect();
        let Some((first, cause)) = blind.first() else {
            continue;
        };
        let span = match cause {
            Blindness::Containers(lacking) => lacking
                .first()
                .map_or(first.span, |at| workload.span_of(*at)),
            _ => first.span,
        };
        let causes = blind
            .iter()
            .map(|(gauge, cause)| missing_request_message(language, workload, gauge, cause));
        let effect = if workload
            .scaling()
            .is_some_and(|autoscaler| autoscaler.metrics.len() > blind.len())
        {
            language.hpa_never_scales_down()
        } else {
            language.hpa_never_scales()
        };
        findings
            .add(
                span,
                Some(workload),
                language.sentences(causes.chain([effect])),
            )
            .fixes(add_requests(facts, workload, &blind));
    }
}

/// Why one metric fails, in a sentence.
pub fn missing_request_message(
    language: Language,
    workload: &WorkloadState,
    gauge: &Gauge,
    cause: &Blindness,
) -> Phrase {
    match cause {
        Blindness::Containers(lacking) => {
            let names = language.names(
                lacking
                    .iter()
                    .map(|at| workload.pod.containers[*at].name.as_str()),
            );
            language.hpa_containers_lack_request(
                workload.name(),
                gauge.resource,
                &names,
                lacking.len() as u64,
            )
        }
        Blindness::Pod => language.hpa_pod_lacks_request(workload.name(), gauge.resource),
        Blindness::NoSuchContainer => {
            language.hpa_no_such_container(workload.name(), gauge.container.unwrap_or_default())
        }
    }
}

/// A request that does not parse has its own finding.
fn has_unreadable_amount(workload: &WorkloadState) -> bool {
    let lists = workload
        .spec
        .template
        .containers
        .iter()
        .flat_map(|own| Side::BOTH.map(|side| own.resources.side(side)));
    workload.autoscaler.is_some()
        && lists
            .flat_map(|list| &list.entries)
            .any(|entry| entry.value.is_err())
}

fn add_requests(
    facts: &Facts,
    workload: &WorkloadState,
    blind: &[(&Gauge, &Blindness)],
) -> Option<Fix> {
    let sizing = &facts.settings.sizing;
    let mut changes = Vec::new();
    for container in 0..workload.pod.containers.len() {
        for (gauge, cause) in blind {
            let Blindness::Containers(lacking) = cause else {
                return None;
            };
            let amount = if gauge.resource == "cpu" {
                sizing.default_cpu_request
            } else {
                sizing.default_memory_request
            };
            let text = amount.for_manifest(Dimension::of(gauge.resource));
            let change = Change::new(Some(container), Side::Requests, gauge.resource, text);
            if lacking.binary_search(&container).is_ok()
                && !changes
                    .iter()
                    .rev()
                    .take(blind.len())
                    .any(|own| *own == change)
            {
                changes.push(change);
            }
        }
    }
    let title = facts.settings.language.hpa_fix(&changes.first()?.text);
    change_resources(facts, workload, &changes, title)
}

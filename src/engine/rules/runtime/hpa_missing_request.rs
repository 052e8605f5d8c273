//! An autoscaler whose metric is a percentage of a request that is not there.

use indexmap::IndexSet;

use super::containers::workloads;
use crate::engine::advise::change::Change;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::runtime::autoscale::{MetricError, ResourceMetric, resource_metrics};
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
    for workload in workloads(facts) {
        let Some(autoscaler) = workload.scaling() else {
            continue;
        };
        let metrics = resource_metrics(workload);
        let mut failed = Vec::new();
        for metric in &metrics {
            if let Err(error) = &metric.target {
                failed.push((metric, error));
            }
        }
        if failed.is_empty() || has_unreadable_amount(workload) {
            continue;
        }
        let span = match failed[0] {
            (_, MetricError::MissingRequests(containers)) => workload.span_of(containers[0]),
            (metric, _) => metric.span,
        };
        let mut sentences = Vec::new();
        for (metric, error) in &failed {
            sentences.push(missing_request_message(language, workload, metric, error));
        }
        sentences.push(if autoscaler.metrics.len() > failed.len() {
            language.hpa_never_scales_down()
        } else {
            language.hpa_never_scales()
        });
        let finding = findings.add(span, Some(workload), language.sentences(sentences));
        finding.fixes(add_requests(facts, workload, &failed));
    }
}

/// Why one metric fails, in a sentence.
pub fn missing_request_message(
    language: Language,
    workload: &WorkloadState,
    metric: &ResourceMetric,
    error: &MetricError,
) -> Phrase {
    let name = workload.label();
    match error {
        MetricError::MissingRequests(indices) => {
            let containers = &workload.pod.containers;
            let names = language.names(indices.iter().map(|&at| containers[at].name.as_str()));
            let count = indices.len() as u64;
            language.hpa_containers_lack_request(name, metric.resource, &names, count)
        }
        MetricError::MissingPodRequest => language.hpa_pod_lacks_request(name, metric.resource),
        MetricError::NoSuchContainer => {
            language.hpa_no_such_container(name, metric.container.unwrap_or_default())
        }
    }
}

/// A request that does not parse has its own finding.
fn has_unreadable_amount(workload: &WorkloadState) -> bool {
    let containers = workload.spec.template.containers.iter();
    let lists =
        containers.flat_map(|container| Side::BOTH.map(|side| container.resources.side(side)));
    lists
        .flat_map(|list| &list.entries)
        .any(|entry| entry.value.is_err())
}

fn add_requests(
    facts: &Facts,
    workload: &WorkloadState,
    failed: &[(&ResourceMetric, &MetricError)],
) -> Option<Fix> {
    let mut missing = IndexSet::new();
    for (metric, error) in failed {
        let MetricError::MissingRequests(containers) = error else {
            return None;
        };
        missing.extend(
            containers
                .iter()
                .map(|&container| (container, metric.resource)),
        );
    }
    let sizing = &facts.settings.sizing;
    let mut changes = Vec::new();
    for (container, resource) in missing {
        let amount = match resource {
            "cpu" => sizing.default_cpu_request,
            _ => sizing.default_memory_request,
        };
        let text = amount.for_manifest(Dimension::of(resource));
        changes.push(Change::new(Some(container), Side::Requests, resource, text));
    }
    let title = facts.settings.language.hpa_fix(&changes.first()?.text);
    change_resources(facts, workload, &changes, title)
}

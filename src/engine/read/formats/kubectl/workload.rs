//! `kubectl describe` of a pod, or of a controller with a pod template.

use std::rc::Rc;

use super::outline::Field;
use super::output::Output;
use super::pod_template;
use crate::engine::model::{
    Body, Claim, Count, Guess, Labels, Meta, PodStatus, Portion, Qos, Role, Spanned, Update,
    Workload,
};

/// What a Job has when it sets none, and when an older kubectl does not print it.
const DEFAULT_BACKOFF_LIMIT: i64 = 6;

/// The reasons of the events with which the Job controller gives up.
#[rustfmt::skip]
const JOB_FAILURES: [&str; 5] = [
    "BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy", "FailedIndexes",
    "MaxFailedIndexesExceeded",
];

pub fn read(output: &mut Output, described: Field) {
    let pod_template = described.find("Pod Template");
    let spec = if pod_template.exists() {
        pod_template
    } else {
        described
    };
    let template = pod_template::read(output, spec);
    if template.containers.is_empty() {
        return;
    }
    let mut workload = Workload {
        template,
        ..Workload::default()
    };
    if workload
        .template
        .containers
        .iter()
        .any(|container| container.role == Role::Init)
    {
        workload.guess = Some(Guess::InitOrSidecar);
    }
    let meta = if let Some((group, kind)) = read_controller(output, described, &mut workload) {
        output.meta(group, kind, described)
    } else if described.has("Status") {
        read_pod(described, &mut workload);
        output.meta("", "Pod", described)
    } else {
        read_deployment(output, described, &mut workload);
        workload.guess = Some(Guess::Fragment);
        let mut meta = Meta {
            live: false,
            ..output.meta("", "Fragment", described)
        };
        if meta.name_is_generated {
            meta.name = "pod".to_owned();
        }
        meta
    };
    output.add(meta, Body::Workload(Rc::new(workload)));
}

/// Returns its group and kind. They are not printed, so each is told by a field that those after
/// it lack.
fn read_controller(
    output: &Output,
    described: Field,
    workload: &mut Workload,
) -> Option<(&'static str, &'static str)> {
    if described.has("StrategyType") {
        read_deployment(output, described, workload);
        workload.intermediate = Some("count/replicasets.apps");
        Some(("apps", "Deployment"))
    } else if described.has("Update Strategy") {
        workload.count = replicas(output, described);
        workload.update = Update::InPlace;
        workload.claims = claim_templates(output, described.get("Volume Claims"));
        Some(("apps", "StatefulSet"))
    } else if described.has("Desired Number of Nodes Scheduled") {
        read_daemon_set(described, workload);
        Some(("apps", "DaemonSet"))
    } else if described.has("Schedule") {
        read_job(output, described, workload);
        workload.intermediate = Some("count/jobs.batch");
        workload.runs_may_overlap = described.get("Concurrency Policy").value() == Some("Allow");
        Some(("batch", "CronJob"))
    } else if described.has("Parallelism") {
        read_job(output, described, workload);
        Some(("batch", "Job"))
    } else if described.has("Pods Status") {
        workload.count = replicas(output, described);
        if is_replication_controller(described) {
            return Some(("", "ReplicationController"));
        }
        Some(("apps", "ReplicaSet"))
    } else {
        None
    }
}

fn read_deployment(output: &Output, described: Field, workload: &mut Workload) {
    let bounds = described.get("RollingUpdateStrategy");
    workload.count = replicas(output, described);
    workload.min_ready_seconds = described.get("MinReadySeconds").number().unwrap_or(0);
    workload.update = match described.get("StrategyType").value() {
        None => Update::Unknown,
        Some("Recreate") => Update::InPlace,
        Some(_) => Update::Rolling {
            surge: portion(output, bounds, "max surge"),
            unavailable: portion(output, bounds, "max unavailable"),
        },
    };
}

fn read_daemon_set(described: Field, workload: &mut Workload) {
    workload.count = Count::PerNode;
    workload.update = Update::InPlace;
    // An older kubectl prints the selector here alone, and not in the pod template.
    if let Some(selector) = described.get("Node-Selector").value() {
        let pairs = selector.split(',').filter_map(|pair| pair.split_once('='));
        let labels = pairs.map(|(key, value)| (key.to_owned(), value.to_owned()));
        workload.template.scheduling.node_selector = Labels(labels.collect());
    }
}

fn read_job(output: &Output, described: Field, workload: &mut Workload) {
    workload.count = Count::Run {
        parallelism: output.number(described.get("Parallelism")),
        completions: output.number(described.get("Completions")),
        succeeded: job_pods(described, "Succeeded"),
    };
    workload.temporary = true;
    workload.idle = described.get("Suspend").is_true()
        || described.has("Completed At")
        || has_failed(described);
}

/// A Job's conditions are not printed, so its counts and its events have to tell.
fn has_failed(job: Field) -> bool {
    let limit = job
        .get("Backoff Limit")
        .number()
        .unwrap_or(DEFAULT_BACKOFF_LIMIT);
    let is_active = job_pods(job, "Active") > 0 || job_pods(job, "Running") > 0;
    let gave_up = JOB_FAILURES.iter().any(|reason| has_event(job, reason));
    !is_active && (job_pods(job, "Failed") > limit || gave_up)
}

fn job_pods(job: Field, state: &str) -> i64 {
    let count = job.get("Pods Statuses").word_before(state);
    count.and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// It is printed just as a ReplicaSet is.
fn is_replication_controller(described: Field) -> bool {
    let owner = described.get("Controlled By").reference();
    owner.is_some_and(|owner| owner.kind == "DeploymentConfig")
        || has_event(described, "replication-controller")
}

fn has_event(described: Field, word: &str) -> bool {
    let events = described.get("Events").beneath;
    events
        .iter()
        .any(|event| event.text.split_ascii_whitespace().any(|own| own == word))
}

fn read_pod(pod: Field, workload: &mut Workload) {
    let class = pod.get("QoS Class").value();
    let classes = [Qos::Guaranteed, Qos::Burstable, Qos::BestEffort];
    workload.status = Some(PodStatus {
        finished: matches!(pod.get("Status").value(), Some("Succeeded" | "Failed")),
        qos: classes.into_iter().find(|qos| Some(qos.name()) == class),
        ..PodStatus::default()
    });
    let annotations = pod.get("Annotations").labels();
    let is_annotated = |key| annotations.get(key).is_some();
    let owner = pod.get("Controlled By").reference();
    workload.temporary = is_annotated("helm.sh/hook") || is_annotated("argocd.argoproj.io/hook");
    workload.is_static = owner.is_some_and(|owner| owner.kind == "Node")
        || is_annotated("kubernetes.io/config.mirror");
}

fn replicas(output: &Output, described: Field) -> Count {
    let field = described.get("Replicas");
    let desired = |word: &str| {
        Some(Spanned {
            value: word.parse().ok()?,
            span: output.span(field.line, word),
        })
    };
    Count::Replicas(field.word_before("desired").and_then(desired))
}

fn portion(output: &Output, bounds: Field, label: &str) -> Option<Spanned<Portion>> {
    let word = bounds.word_before(label)?;
    let value = match word.strip_suffix('%') {
        Some(percent) => Portion::Percent(percent.parse().ok()?),
        None => Portion::Pods(word.parse().ok()?),
    };
    Some(Spanned {
        value,
        span: output.span(bounds.line, word),
    })
}

/// Their fields follow each other at one depth, and each `Name` starts the next.
fn claim_templates(output: &Output, listed: Field) -> Vec<Claim> {
    let starts_claim = |text: &str| text.starts_with("Name:");
    let mut claims = Vec::new();
    for lines in listed.beneath.chunk_by(|_, next| !starts_claim(next.text)) {
        let claim = Field::holding(lines);
        let Some(name) = output.text(claim.get("Name")) else {
            continue;
        };
        let mut template = Claim {
            name: name.value,
            class: claim.get("StorageClass").value().map(str::to_owned),
            is_for_many_nodes: super::storage::is_for_many_nodes(claim),
            span: name.span,
            ..Claim::default()
        };
        template
            .requests
            .entries
            .extend(output.field_amount("storage", claim.get("Capacity")));
        claims.push(template);
    }
    claims
}

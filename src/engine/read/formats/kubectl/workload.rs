//! `kubectl describe` of a pod, of a controller with a pod template, or of an autoscaler.

use std::rc::Rc;

use super::{Field, Output};
use crate::engine::model::{
    Autoscaler, Body, Claim, Container, Count, Effect, Guess, Meta, Metric, PodStatus, PodTemplate,
    Portion, Qos, Reference, Requirements, ResourceList, Role, Spanned, Toleration, Update,
    Workload,
};
use crate::engine::read::fields::heap::described_heap;

/// The kind is not printed, so each is told by a field that those after it lack.
const KINDS: [(&str, &str, &str); 6] = [
    ("StrategyType", "apps", "Deployment"),
    ("Update Strategy", "apps", "StatefulSet"),
    ("Desired Number of Nodes Scheduled", "apps", "DaemonSet"),
    ("Schedule", "batch", "CronJob"),
    ("Parallelism", "batch", "Job"),
    ("Pods Status", "apps", "ReplicaSet"),
];

pub fn read(output: &mut Output, described: Field) {
    if let Some(target) = reference(described.get("Reference")) {
        let (min, max) = (
            number(output, described.get("Min replicas")),
            number(output, described.get("Max replicas")),
        );
        let autoscaler = Autoscaler {
            target,
            min,
            max,
            metrics: vec![Metric::Other],
            ..Autoscaler::default()
        };
        let meta = Meta {
            group: "autoscaling".to_owned(),
            ..output.meta("HorizontalPodAutoscaler", described, "pasted")
        };
        return output.add(meta, Body::Autoscaler(Rc::new(autoscaler)));
    }
    let is_controller = described.find("Pod Template").exists();
    let spec = if is_controller {
        described.find("Pod Template")
    } else {
        described
    };
    let template = template(output, spec);
    if template.containers.is_empty() {
        return;
    }
    let guess = template
        .containers
        .iter()
        .any(|own| own.role == Role::Init)
        .then_some(Guess::InitOrSidecar);
    let mut workload = Workload {
        template,
        guess,
        ..Workload::default()
    };
    let kind = KINDS
        .iter()
        .find(|(field, ..)| is_controller && described.get(field).exists());
    let mut meta = match kind {
        Some((_, group, kind)) => {
            read_controller(output, described, kind, &mut workload);
            Meta {
                group: (*group).to_owned(),
                ..output.meta(kind, described, "pasted")
            }
        }
        None if described.get("Status").exists() => {
            workload.status = Some(status(described));
            output.meta("Pod", described, "pasted")
        }
        None => {
            read_controller(output, described, "Deployment", &mut workload);
            workload.guess = Some(Guess::Fragment);
            Meta {
                live: false,
                ..output.meta("Fragment", described, "pod")
            }
        }
    };
    meta.owner = reference(described.get("Controlled By"));
    output.add(meta, Body::Workload(Rc::new(workload)));
}

fn reference(field: Field) -> Option<Reference> {
    field
        .value()?
        .split_once('/')
        .map(|(kind, name)| Reference {
            kind: kind.to_owned(),
            name: name.to_owned(),
        })
}

fn number(output: &Output, field: Field) -> Option<Spanned<i64>> {
    Some(Spanned {
        value: field.number()?,
        span: output.span(field.line, field.value()?),
    })
}

/// The word before `label`, in a value such as `3 desired | 2 total`.
fn word_before<'a>(field: Field<'a>, label: &str) -> Option<&'a str> {
    field
        .value()?
        .split_once(label)?
        .0
        .split_ascii_whitespace()
        .next_back()
}

fn read_controller(output: &Output, described: Field, kind: &str, workload: &mut Workload) {
    let counted = |name, label| {
        let (field, word) = (
            described.get(name),
            word_before(described.get(name), label)?,
        );
        Some((word, output.span(field.line, word)))
    };
    let portion = |label| {
        let (word, span) = counted("RollingUpdateStrategy", label)?;
        let number = word.trim_end_matches('%').parse().ok()?;
        Some(Spanned {
            value: if word.ends_with('%') {
                Portion::Percent(number)
            } else {
                Portion::Pods(number)
            },
            span,
        })
    };
    let count = |name, label| {
        counted(name, label).and_then(|(word, span)| {
            Some(Spanned {
                value: word.parse().ok()?,
                span,
            })
        })
    };
    workload.count = match kind {
        "DaemonSet" => Count::PerNode,
        "Job" | "CronJob" => Count::Run {
            parallelism: number(output, described.get("Parallelism")),
            completions: number(output, described.get("Completions")),
            succeeded: count("Pods Statuses", "Succeeded").map_or(0, |pods| pods.value),
        },
        _ => Count::Replicas(count("Replicas", "desired")),
    };
    workload.update = match kind {
        "Deployment" if described.get("StrategyType").value() != Some("Recreate") => {
            Update::Rolling {
                surge: portion("max surge"),
                unavailable: portion("max unavailable"),
            }
        }
        "Deployment" | "StatefulSet" | "DaemonSet" => Update::InPlace,
        _ => Update::Never,
    };
    workload.temporary = kind.ends_with("Job");
    workload.idle = matches!(described.get("Suspend").value(), Some("True" | "true"))
        || described.get("Completed At").exists();
    workload.min_ready_seconds = described.get("MinReadySeconds").number().unwrap_or(0);
    for field in described.get("Volume Claims").fields() {
        match (field.name(), field.value(), workload.claims.last_mut()) {
            ("Name", Some(name), _) => workload.claims.push(Claim {
                name: name.to_owned(),
                span: output.span(field.line, name),
                ..Claim::default()
            }),
            ("StorageClass", class, Some(claim)) => claim.class = class.map(str::to_owned),
            ("Capacity", Some(size), Some(claim)) => claim
                .requests
                .entries
                .extend(output.amount("storage", field.line, size)),
            _ => {}
        }
    }
}

fn status(pod: Field) -> PodStatus {
    let class = pod.get("QoS Class").value();
    PodStatus {
        finished: matches!(pod.get("Status").value(), Some("Succeeded" | "Failed")),
        qos: [Qos::Guaranteed, Qos::Burstable, Qos::BestEffort]
            .into_iter()
            .find(|qos| Some(qos.name()) == class),
        ..PodStatus::default()
    }
}

fn template(output: &Output, spec: Field) -> PodTemplate {
    let has_started = spec.get("Status").value() == Some("Running");
    let mut containers = Vec::new();
    for (list, is_init) in [("Init Containers", true), ("Containers", false)] {
        for field in spec
            .find(list)
            .fields()
            .filter(|field| !field.beneath.is_empty())
        {
            // Only a sidecar can have probes, or still run once the pod has started.
            let has_probe = ["Liveness", "Readiness", "Startup"]
                .iter()
                .any(|probe| field.get(probe).exists());
            let is_sidecar =
                has_probe || (has_started && field.get("State").value() == Some("Running"));
            let role = if !is_init {
                Role::Regular
            } else if is_sidecar {
                Role::Sidecar
            } else {
                Role::Init
            };
            containers.push(Container {
                role,
                ..container(output, field)
            });
        }
    }
    let pod_level = spec.get("Resources");
    let mut template = PodTemplate {
        path: "spec",
        labels: spec.get("Labels").labels(),
        mesh: spec.get("Annotations").mesh_annotations(),
        resources: (pod_level.exists() && !containers.is_empty())
            .then(|| Box::new(requirements(output, pod_level))),
        priority: spec.get("Priority").number(),
        containers: if containers.is_empty() {
            cut_containers(output, spec)
        } else {
            containers
        },
        ..PodTemplate::default()
    };
    let class = spec.get("Priority Class Name");
    template.priority_class = class.value().map(|name| Spanned {
        value: name.to_owned(),
        span: output.span(class.line, name),
    });
    let scheduling = &mut template.scheduling;
    scheduling.node_name = spec
        .get("Node")
        .value()
        .and_then(|node| node.split('/').next())
        .map(str::to_owned);
    scheduling.node_selector = spec.get("Node-Selectors").labels();
    let tolerations = spec.get("Tolerations");
    let span = output.span(tolerations.line, tolerations.line.text);
    scheduling.tolerations = tolerations
        .values()
        .map(|text| Spanned {
            value: toleration(text),
            span,
        })
        .collect();
    template
}

/// The containers of a copy that starts below `Containers:`. A new one begins wherever a side comes again.
fn cut_containers(output: &Output, spec: Field) -> Vec<Container> {
    let mut containers: Vec<Container> = Vec::new();
    for (index, line) in spec
        .beneath
        .iter()
        .enumerate()
        .filter(|(_, line)| ["Limits:", "Requests:"].contains(&line.text))
    {
        let list = output.amounts(Field {
            line: *line,
            beneath: &spec.beneath[index + 1..],
        });
        let is_limits = line.text == "Limits:";
        let is_open =
            |last: &&mut Container| !is_limits && last.resources.requests.entries.is_empty();
        match containers.last_mut().filter(is_open) {
            _ if list.entries.is_empty() => {}
            Some(last) => last.resources.requests = list,
            None => {
                let none = ResourceList::default();
                let (requests, limits) = if is_limits {
                    (none, list)
                } else {
                    (list, none)
                };
                containers.push(Container {
                    name: format!("container-{}", containers.len() + 1),
                    resources: Requirements {
                        requests,
                        limits,
                        block: None,
                    },
                    span: output.span(*line, line.text),
                    ..Container::default()
                });
            }
        }
    }
    containers
}

fn container(output: &Output, field: Field) -> Container {
    let delay = field.get("Readiness").value().and_then(|probe| {
        probe
            .split_once("delay=")?
            .1
            .split_once('s')?
            .0
            .parse()
            .ok()
    });
    Container {
        name: field.name().to_owned(),
        resources: requirements(output, field),
        readiness_delay_seconds: delay.unwrap_or(0),
        heap: described_heap(
            &mut field
                .beneath
                .iter()
                .map(|line| (line.text, output.span(*line, line.text))),
        ),
        span: output.span(field.line, field.name()),
        ..Container::default()
    }
}

fn requirements(output: &Output, field: Field) -> Requirements {
    Requirements {
        requests: output.amounts(field.get("Requests")),
        limits: output.amounts(field.get("Limits")),
        block: None,
    }
}

/// `key=value:Effect op=Exists for 300s`, any part of which may be missing.
fn toleration(text: &str) -> Toleration {
    let first = text
        .split(' ')
        .next()
        .filter(|word| *word != "op=Exists")
        .unwrap_or_default();
    let (pair, effect) = first.split_once(':').unwrap_or((first, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    let value = (!text.contains("op=Exists")).then(|| value.to_owned());
    Toleration {
        key: key.to_owned(),
        value,
        effect: Effect::parse(effect),
    }
}

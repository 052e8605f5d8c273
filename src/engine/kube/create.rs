//! A pod's way through the API server, up to the quota: defaulting, mutating admission, validation, validating admission.

use super::pod::{
    Origin, Pod, PodContainer, Resources, aggregate, is_pod_level_resource, mesh, qos_class,
};
use crate::engine::kube::classes::Classes;
use crate::engine::kube::limit_range::Limits;
use crate::engine::kube::refusal::{AdmissionError, AdmissionStage, Refusal, RefusalReason};
use crate::engine::kube::{Namespace, WorkloadState, validate};
use crate::engine::model::{
    Body, Count, PodTemplate, Role, Scheduling, Side, Span, Spanned, Workload,
};

pub struct Created {
    pub pod: Pod,
    pub refusal: Option<Refusal>,
    /// The workload itself is refused, so that no controller ever sends the pod.
    pub is_object_refused: bool,
    /// What validation would go on to say, were the workload readable.
    pub further_errors: Vec<AdmissionError>,
}

impl Created {
    pub fn errors(&self) -> impl Iterator<Item = &AdmissionError> {
        self.refusal
            .iter()
            .flat_map(|refusal| &refusal.errors)
            .chain(&self.further_errors)
    }
}

/// Creates a pod of `workload`. For a what-if, `spec` may differ from the workload's own, and there may be `more_limits`.
pub fn create_pod(
    workload: &WorkloadState,
    spec: &Workload,
    namespace: &Namespace,
    more_limits: &[Limits],
    classes: &Classes,
) -> Created {
    let template = &spec.template;
    let is_bare = matches!(spec.count, Count::Single);
    let mut pod = as_written(template);
    if is_bare && workload.object.meta.live {
        return Created {
            pod: running(pod, spec, classes),
            refusal: None,
            is_object_refused: false,
            further_errors: Vec::new(),
        };
    }

    let mut invalid = validate::workload(&workload.object, spec);
    if !is_bare {
        invalid.extend(validate::pod(&pod, template, template.path));
        // A controller reads its template back from storage.
        for resources in pod
            .containers
            .iter_mut()
            .map(|container| &mut container.resources)
            .chain(&mut pod.level)
        {
            Side::BOTH
                .into_iter()
                .for_each(|side| resources.side_mut(side).reprint());
        }
    }
    let unreadable = validate::decoding(&workload.object, Some(spec));
    let is_object_refused = is_bare || unreadable.is_some() || !invalid.is_empty();

    apply_defaults(&mut pod);
    let live = workload
        .live_pods
        .iter()
        .rev()
        .find_map(|object| match &object.body {
            Body::Workload(live) if !live.is_summary => Some(live),
            _ => None,
        });
    if let Some(live) = live {
        follow_live_pod(&mut pod, &live.template);
    }
    let limit_ranges = || namespace.limit_ranges.iter().chain(more_limits);
    limit_ranges().for_each(|limits| limits.inject_defaults(&mut pod));
    let is_injected = live.is_none() && mesh::inject(&mut pod, template, namespace);
    if is_injected {
        // A webhook's patch is defaulted, and then meets the built-in admission once more.
        apply_defaults(&mut pod);
        limit_ranges().for_each(|limits| limits.inject_defaults(&mut pod));
    }
    let unknown_class =
        set_priority(&mut pod, template, classes).or(set_overhead(&mut pod, template, classes));
    // What a cluster has accepted has its classes, whether or not they were pasted.
    let unknown_class = unknown_class.filter(|_| !workload.object.meta.live);
    pod.effective = pod.with_overhead();
    pod.qos = qos_class(&pod);

    let differs_from_template = is_injected
        || pod.level.is_some()
        || pod
            .containers
            .iter()
            .any(|container| !container.defaulted.is_empty());
    if is_bare || (invalid.is_empty() && differs_from_template) {
        invalid.extend(validate::pod(&pod, template, "spec"));
    }
    let (refusal, further_errors) = match (unreadable, unknown_class) {
        (Some(refusal), _) => (Some(refusal), invalid),
        (None, Some(refusal)) if is_bare || !is_object_refused => (Some(refusal), invalid),
        _ => {
            let out_of_range = || {
                Refusal::of(
                    AdmissionStage::LimitRange,
                    limit_ranges()
                        .flat_map(|limits| limits.judge_pod(&pod, template))
                        .collect(),
                )
            };
            (
                Refusal::of(AdmissionStage::Validation, invalid)
                    .or_else(out_of_range)
                    .or_else(|| stray_overhead(&pod, template)),
                Vec::new(),
            )
        }
    };
    Created {
        is_object_refused: is_object_refused && refusal.is_some(),
        pod,
        refusal,
        further_errors,
    }
}

fn as_written(template: &PodTemplate) -> Pod {
    let containers = template
        .containers
        .iter()
        .enumerate()
        .map(|(at, container)| PodContainer {
            name: container.name.clone(),
            role: container.role,
            written: Some(at),
            resources: Resources::of(&container.resources),
            defaulted: Vec::new(),
        });
    let level = template.resources.as_deref().map(Resources::of);
    Pod {
        containers: containers.collect(),
        level,
        overhead: template.overhead.amounts(),
        ..Pod::default()
    }
}

/// A Pod from a cluster is past admission. During a resize it holds the larger of what it has and what it asks for.
fn running(mut pod: Pod, spec: &Workload, classes: &Classes) -> Pod {
    let status = spec.status.clone().unwrap_or_default();
    apply_defaults(&mut pod);
    set_priority(&mut pod, &spec.template, classes);
    pod.qos = status.qos.unwrap_or_else(|| qos_class(&pod));
    for (container, written) in pod.containers.iter_mut().zip(&spec.template.containers) {
        let Some(actual) = written
            .actual
            .as_deref()
            .filter(|_| written.role != Role::Init)
            .map(Resources::of)
        else {
            continue;
        };
        if status.resize_is_infeasible {
            container.resources = actual;
        } else {
            Side::BOTH.into_iter().for_each(|side| {
                container
                    .resources
                    .side_mut(side)
                    .raise_to(actual.side(side))
            });
        }
    }
    pod.effective = pod.with_overhead();
    pod
}

fn apply_defaults(pod: &mut Pod) {
    for container in &mut pod.containers {
        let limits = std::mem::take(&mut container.resources.limits);
        container.fill(Side::Requests, &limits, &Origin::OwnLimit);
        container.resources.limits = limits;
    }
    let has_level_resources = pod.has_level_resources();
    let Some(level) = pod.level.as_mut().filter(|_| has_level_resources) else {
        return;
    };
    let is_huge_pages = |name: &str| name.starts_with("hugepages-");
    for (name, amount) in aggregate(&pod.containers, Side::Limits).iter() {
        if is_huge_pages(name) && !level.requests.has(name) && !level.limits.has(name) {
            level.limits.set(name.clone(), amount);
        }
    }
    if level.limits.is_empty() {
        return;
    }
    let mut of_containers = aggregate(&pod.containers, Side::Requests);
    of_containers.retain(|name, _| !is_huge_pages(name));
    for (name, amount) in of_containers.iter().chain(level.limits.iter()) {
        if is_pod_level_resource(name) && !level.requests.has(name) {
            level.requests.set(name.clone(), amount);
        }
    }
}

/// A live pod shows what webhooks and LimitRanges that are not in the input add to the template.
fn follow_live_pod(pod: &mut Pod, live: &PodTemplate) {
    let mut next = 0;
    for seen in &live.containers {
        let at = pod
            .containers
            .iter()
            .position(|own| own.name == seen.name)
            .unwrap_or_else(|| {
                let inits = pod
                    .containers
                    .iter()
                    .filter(|own| own.role != Role::Regular)
                    .count();
                let at = if seen.role == Role::Regular {
                    pod.containers.len()
                } else {
                    next.min(inits)
                };
                pod.containers.insert(
                    at,
                    PodContainer {
                        name: seen.name.clone(),
                        role: seen.role,
                        ..PodContainer::default()
                    },
                );
                at
            });
        for side in Side::BOTH {
            pod.containers[at].fill(side, &seen.resources.side(side).amounts(), &Origin::LivePod);
        }
        next = at + 1;
    }
    if pod.overhead.is_empty() {
        pod.overhead = live.overhead.amounts();
    }
}

fn set_priority(pod: &mut Pod, template: &PodTemplate, classes: &Classes) -> Option<Refusal> {
    let named = template
        .priority_class
        .as_ref()
        .filter(|name| !name.value.is_empty());
    pod.priority_class = named
        .map(|name| name.value.as_str())
        .or(classes.default_priority())
        .map(str::to_owned);
    let value = pod
        .priority_class
        .as_deref()
        .and_then(|name| classes.priority(name));
    pod.priority = value.or(template.priority).unwrap_or(0);
    if let Some(name) = named.filter(|_| value.is_none()) {
        return missing_class(
            AdmissionStage::PriorityClass,
            name,
            format!("no PriorityClass with name {} was found", name.value),
        );
    }
    let computed = value.unwrap_or(0);
    let sentence = format!(
        "the integer value of priority ({}) must not be provided in pod spec; priority admission controller computed {computed} from the given PriorityClass name",
        template.priority.filter(|written| *written != computed)?
    );
    Refusal::of(
        AdmissionStage::PriorityClass,
        vec![AdmissionError::invalid(Span::NOWHERE, sentence)],
    )
}

fn set_overhead(pod: &mut Pod, template: &PodTemplate, classes: &Classes) -> Option<Refusal> {
    let name = template.runtime_class.as_ref()?;
    let Some(class) = classes.runtime(&name.value) else {
        return missing_class(
            AdmissionStage::RuntimeClass,
            name,
            format!("pod rejected: RuntimeClass \"{}\" not found", name.value),
        );
    };
    pod.runtime_class = Some(class.clone());
    if let Some(conflict) = selector_conflict(&template.scheduling, &class.scheduling) {
        return Refusal::of(
            AdmissionStage::RuntimeClass,
            vec![AdmissionError::invalid(
                template.scheduling.selection_span,
                conflict,
            )],
        );
    }
    let overhead = class.overhead.amounts();
    if overhead.is_empty() {
        return None;
    }
    let differs = !template.overhead.entries.is_empty() && pod.overhead != overhead;
    pod.overhead = overhead;
    overhead_refusal(
        template,
        "Pod's Overhead doesn't match RuntimeClass's defined Overhead",
    )
    .filter(|_| differs)
}

fn selector_conflict(pod: &Scheduling, class: &Scheduling) -> Option<String> {
    class.node_selector.0.iter().find_map(|(key, wanted)| {
        let own = pod.node_selector.get(key).filter(|own| own != wanted)?;
        Some(format!(
            "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {wanted}; pod.spec.nodeSelector[{key}] = {own}"
        ))
    })
}

fn stray_overhead(pod: &Pod, template: &PodTemplate) -> Option<Refusal> {
    let is_defined = pod
        .runtime_class
        .as_ref()
        .is_some_and(|class| !class.overhead.entries.is_empty());
    overhead_refusal(
        template,
        "Pod Overhead set without corresponding RuntimeClass defined Overhead",
    )
    .filter(|_| !is_defined)
}

/// None if the template writes no overhead.
fn overhead_refusal(template: &PodTemplate, reason: &str) -> Option<Refusal> {
    let span = template.overhead.entries.first()?.span;
    Refusal::of(
        AdmissionStage::RuntimeClass,
        vec![AdmissionError::invalid(
            span,
            format!("pod rejected: {reason}"),
        )],
    )
}

fn missing_class(by: AdmissionStage, name: &Spanned<String>, sentence: String) -> Option<Refusal> {
    Refusal::of(
        by,
        vec![AdmissionError {
            sentence,
            span: name.span,
            reason: RefusalReason::MissingClass {
                name: name.value.clone(),
            },
        }],
    )
}

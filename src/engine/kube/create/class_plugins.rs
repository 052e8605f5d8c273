//! The Priority and RuntimeClass admission plugins.
//!
//! Classes are cluster-wide, and seldom come with the manifests that name them. One that is not in
//! the input is taken to exist, with whatever priority or overhead the pod itself states.

use crate::engine::kube::classes::Classes;
use crate::engine::kube::pod::Pod;
use crate::engine::kube::refusal::{AdmissionError, AdmissionStage, Refusal};
use crate::engine::model::{PodTemplate, Span, Workload};

/// Sets the pod's priority and overhead.
pub fn admit(pod: &mut Pod, spec: &Workload, classes: &Classes) -> Option<Refusal> {
    let priority_refusal = set_priority(pod, &spec.template, classes);
    let runtime_refusal = set_runtime_class(pod, &spec.template, classes);
    if spec.is_pod_guessed() {
        // In a chart's values or an operator's kind, `priority` may mean anything.
        return None;
    }
    priority_refusal.or(runtime_refusal)
}

pub fn set_priority(pod: &mut Pod, template: &PodTemplate, classes: &Classes) -> Option<Refusal> {
    let name = match &template.priority_class {
        Some(name) if !name.value.is_empty() => Some(name.value.as_str()),
        _ => classes.default_priority(),
    };
    let class_priority = name.and_then(|name| classes.priority(name));
    pod.priority_class = name.map(str::to_owned);
    pod.priority = class_priority.or(template.priority).unwrap_or(0);
    if name.is_some() && class_priority.is_none() {
        return None;
    }

    let written = template.priority?;
    let computed = class_priority.unwrap_or(0);
    if written == computed {
        return None;
    }
    let sentence = format!(
        "the integer value of priority ({written}) must not be provided in pod spec; \
         priority admission controller computed {computed} from the given PriorityClass name"
    );
    refuse(AdmissionStage::PriorityClass, Span::NOWHERE, sentence)
}

fn set_runtime_class(pod: &mut Pod, template: &PodTemplate, classes: &Classes) -> Option<Refusal> {
    let name = template.runtime_class.as_ref()?;
    if name.value.is_empty() {
        // No cluster can have a class of that name.
        let sentence = "pod rejected: RuntimeClass \"\" not found".to_owned();
        return refuse(AdmissionStage::RuntimeClass, name.span, sentence);
    }
    let class = classes.runtime(&name.value)?;
    pod.runtime_class = Some(class.clone());

    let scheduling = &template.scheduling;
    for (key, wanted) in &class.scheduling.node_selector.0 {
        if let Some(own) = scheduling.node_selector.get(key)
            && own != wanted
        {
            let sentence = format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {wanted}; \
                 pod.spec.nodeSelector[{key}] = {own}"
            );
            return refuse(
                AdmissionStage::RuntimeClass,
                scheduling.selection_span,
                sentence,
            );
        }
    }

    let overhead = class.overhead.amounts();
    if overhead.is_empty() || pod.overhead == overhead {
        return None;
    }
    pod.overhead = overhead;
    refuse_written_overhead(
        template,
        "Pod's Overhead doesn't match RuntimeClass's defined Overhead",
    )
}

/// A pod may state an overhead only if its RuntimeClass defines one.
pub fn validate_overhead(pod: &Pod, spec: &Workload) -> Option<Refusal> {
    let may_be_defined = match &pod.runtime_class {
        Some(class) => !class.overhead.entries.is_empty(),
        None => spec.template.runtime_class.is_some(),
    };
    if may_be_defined || spec.is_pod_guessed() {
        return None;
    }
    let reason = "Pod Overhead set without corresponding RuntimeClass defined Overhead";
    refuse_written_overhead(&spec.template, reason)
}

/// None if the template states no overhead.
fn refuse_written_overhead(template: &PodTemplate, reason: &str) -> Option<Refusal> {
    let span = template.overhead.entries.first()?.span;
    refuse(
        AdmissionStage::RuntimeClass,
        span,
        format!("pod rejected: {reason}"),
    )
}

fn refuse(stage: AdmissionStage, span: Span, sentence: String) -> Option<Refusal> {
    Refusal::of(stage, vec![AdmissionError::invalid(span, sentence)])
}

//! A pod's way through the API server, up to the quota: defaulting, mutating admission,
//! validation, validating admission.

mod class_plugins;
mod defaults;
mod live;

pub use live::latest_pod;

use super::classes::Classes;
use super::limit_range::Limits;
use super::namespace::Namespace;
use super::pod::{Pod, Request, qos_class};
use super::refusal::{AdmissionError, AdmissionStage, Refusal};
use super::validate;
use super::workload_state::WorkloadState;
use crate::engine::model::{Count, Meta, PodTemplate, Workload};

pub struct Created {
    pub pod: Pod,
    pub refusal: Option<Refusal>,
    /// The workload itself is refused, so that no controller ever sends the pod.
    pub is_object_refused: bool,
    /// What validation would go on to say, if the server got that far.
    pub further_errors: Vec<AdmissionError>,
}

impl Created {
    pub fn errors(&self) -> impl Iterator<Item = &AdmissionError> {
        let refusal_errors = self.refusal.iter().flat_map(|refusal| &refusal.errors);
        refusal_errors.chain(&self.further_errors)
    }
}

/// Creates a pod of `workload`. To try a change, `spec` may differ from the workload's own, and
/// `more_limits` may add LimitRanges to the namespace's.
pub fn create_pod(
    workload: &WorkloadState,
    spec: &Workload,
    namespace: &Namespace,
    more_limits: &[Limits],
    classes: &Classes,
) -> Created {
    let (object, template) = (&workload.object, &spec.template);
    let is_bare_pod = matches!(spec.count, Count::Single);
    let mut pod = defaults::as_written(object, template);
    if is_bare_pod && object.meta.live {
        return Created {
            pod: live::running_pod(pod, spec, classes),
            refusal: None,
            is_object_refused: false,
            further_errors: Vec::new(),
        };
    }

    // The server decodes and validates the workload itself.
    let decoding_refusal = validate::decoding(object, Some(spec));
    let mut invalid = validate::workload(object, spec);
    let version = namespace.webhooks.version;
    let checks_template =
        object.meta.kind != "StatefulSet" || version.validates_stateful_set_templates();
    if !is_bare_pod {
        if checks_template {
            invalid.extend(validate::pod(&pod, template, template.path));
        }
        defaults::read_back_from_storage(&mut pod);
    }
    let is_template_invalid = !is_bare_pod && !invalid.is_empty();

    // Its pod is defaulted, and goes through mutating admission.
    let limit_ranges: Vec<&Limits> = namespace.limit_ranges.iter().chain(more_limits).collect();
    let is_injected = mutate(&mut pod, workload, template, namespace, &limit_ranges);
    let class_refusal = class_plugins::admit(&mut pod, spec, classes);
    pod.effective = pod.with_overhead();
    pod.qos = qos_class(&pod);

    let differs_from_template = is_injected
        || pod.level.is_some()
        || pod
            .containers
            .iter()
            .any(|container| !container.defaulted.is_empty());
    if is_bare_pod || (invalid.is_empty() && (differs_from_template || !checks_template)) {
        invalid.extend(validate::pod(&pod, template, "spec"));
    }

    // The first stage to refuse is the one that the user hears of.
    let fails_to_decode = decoding_refusal.is_some();
    let (refusal, further_errors) = if fails_to_decode {
        (decoding_refusal, invalid)
    } else if class_refusal.is_some() && !is_template_invalid && !object.meta.live {
        (class_refusal, invalid)
    } else {
        let refusal = Refusal::of(AdmissionStage::Validation, invalid)
            .or_else(|| check_limit_ranges(&pod, template, &limit_ranges))
            .or_else(|| class_plugins::validate_overhead(&pod, spec));
        (refusal, Vec::new())
    };
    Created {
        is_object_refused: refusal.is_some()
            && (is_bare_pod || fails_to_decode || is_template_invalid),
        pod,
        refusal,
        further_errors,
    }
}

/// Applies defaults, LimitRanges and webhooks. Returns whether a webhook changed the pod.
fn mutate(
    pod: &mut Pod,
    workload: &WorkloadState,
    template: &PodTemplate,
    namespace: &Namespace,
    limit_ranges: &[&Limits],
) -> bool {
    let inject_defaults = |pod: &mut Pod| {
        for limits in limit_ranges {
            limits.inject_defaults(pod);
        }
    };
    defaults::apply(pod);
    if let Some(live_pod) = live::latest_pod(workload) {
        live::copy_additions(pod, live_pod);
        inject_defaults(pod);
        return false;
    }
    inject_defaults(pod);
    let unlabelled = Meta::default();
    let request = Request {
        template,
        namespace_name: &namespace.name,
        namespace: namespace
            .object
            .as_ref()
            .map_or(&unlabelled, |object| &object.meta),
    };
    let is_injected = namespace.webhooks.inject(pod, &request);
    if is_injected {
        // A webhook's patch is defaulted, and then meets the built-in plugins once more.
        defaults::apply(pod);
        inject_defaults(pod);
    }
    is_injected
}

fn check_limit_ranges(
    pod: &Pod,
    template: &PodTemplate,
    limit_ranges: &[&Limits],
) -> Option<Refusal> {
    let errors = limit_ranges
        .iter()
        .flat_map(|limits| limits.validate_pod(pod, template));
    Refusal::of(AdmissionStage::LimitRange, errors.collect())
}

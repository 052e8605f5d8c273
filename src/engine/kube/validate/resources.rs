//! Requests and limits: the twin of `validateResourceRequirements` and `validatePodResources`.

use super::{Errors, NOT_NEGATIVE};
use crate::engine::kube::pod::{Pod, Resources, aggregate};
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::kube::resource_names::{
    COUNTED_OBJECTS, is_container_resource, is_extended_resource, is_native, is_pod_level_resource,
    is_standard_quota_key, may_overcommit,
};
use crate::engine::model::{PodTemplate, Requirements, Role, Side, Span};
use crate::engine::quantity::{Key, Quantity};

/// `path` is the pod spec's.
pub fn pod(pod: &Pod, template: &PodTemplate, path: &str) -> Vec<AdmissionError> {
    let mut errors = Errors::default();
    let inits = pod
        .containers
        .iter()
        .filter(|container| container.role != Role::Regular)
        .count();
    for (at, container) in pod
        .containers
        .iter()
        .enumerate()
        .filter(|(_, container)| !is_plainly_sound(&container.resources))
    {
        let field = if at < inits {
            format!("initContainers[{at}]")
        } else {
            format!("containers[{}]", at - inits)
        };
        let written = container
            .written
            .and_then(|index| template.containers.get(index));
        let block = Block {
            resources: &container.resources,
            written: written.map(|container| &container.resources),
            container: Some(at),
        };
        block.validate(&format!("{path}.{field}.resources"), &mut errors);
    }
    if let Some(resources) = &pod.level {
        let block = Block {
            resources,
            written: template.resources.as_deref(),
            container: None,
        };
        block.validate(&format!("{path}.resources"), &mut errors);
        block.holds_containers(pod, template, &format!("{path}.resources"), &mut errors);
    }
    errors.0
}

/// Nearly every container is, and then no path need be built.
fn is_plainly_sound(resources: &Resources) -> bool {
    let is_plain = |(name, amount): (&_, Quantity)| {
        (name == "cpu" || name == "memory") && !amount.is_negative()
    };
    let within_limit = |(name, request): (&Key, Quantity)| {
        resources
            .limits
            .get(name)
            .is_none_or(|limit| request <= limit)
    };
    resources
        .requests
        .iter()
        .chain(resources.limits.iter())
        .all(is_plain)
        && resources.requests.iter().all(within_limit)
}

/// One `resources:` block after defaulting, beside its text.
struct Block<'a> {
    resources: &'a Resources,
    written: Option<&'a Requirements>,
    container: Option<usize>,
}

impl Block<'_> {
    /// An amount that was not written is blamed on the other side, which it was copied from or clashes with.
    fn span(&self, side: Side, name: &str) -> Span {
        let entry = self.written.and_then(|written| {
            written
                .side(side)
                .get(name)
                .or(written.limits.get(name))
                .or(written.requests.get(name))
        });
        entry.map_or(Span::NOWHERE, |entry| entry.span)
    }

    fn validate(&self, path: &str, errors: &mut Errors) {
        let Resources { requests, limits } = self.resources;
        for side in Side::BOTH {
            for (name, amount) in self.resources.side(side).iter() {
                let (span, path) = (
                    self.span(side, name),
                    format!("{path}.{}[{name}]", side.key()),
                );
                match self.container {
                    Some(_) => container_resource_name(name, span, &path, errors),
                    None => pod_resource_name(name, span, &path, errors),
                }
                value(name, amount, span, &path, errors);
                if name
                    .strip_prefix("hugepages-")
                    .is_some_and(|size| !is_whole_pages(amount, size))
                {
                    let amount = amount.echoed();
                    errors.invalid(
                        span,
                        &path,
                        &amount,
                        &format!("{amount} is not positive integer multiple of {name}"),
                    );
                }
            }
        }
        for (name, request) in requests.iter() {
            let span = self.span(Side::Requests, name);
            let relation = match limits.get(name) {
                None if !may_overcommit(name) => {
                    errors.add(
                        span,
                        &format!("{path}.limits"),
                        "Required value: Limit must be set for non overcommitable resources",
                    );
                    continue;
                }
                Some(limit) if request != limit && !may_overcommit(name) => "equal to",
                Some(limit) if request > limit => "less than or equal to",
                _ => continue,
            };
            errors.invalid(
                span,
                &format!("{path}.requests"),
                &request.echoed(),
                &format!(
                    "must be {relation} {name} limit of {}",
                    limits.of(name).echoed()
                ),
            );
            if let Some(last) = errors.0.last_mut().filter(|_| request > limits.of(name)) {
                last.reason = RefusalReason::RequestAboveLimit {
                    container: self.container,
                    resource: name.clone(),
                };
            }
        }
        let mut names = requests.iter().chain(limits.iter()).map(|(name, _)| name);
        if !names.clone().any(|name| name == "cpu" || name == "memory")
            && let Some(pages) = names.find(|name| name.starts_with("hugepages-"))
        {
            errors.add(
                self.span(Side::Limits, pages),
                path,
                "Forbidden: HugePages require cpu or memory",
            );
        }
    }

    /// Pod-level amounts must have room for the containers'.
    fn holds_containers(&self, pod: &Pod, template: &PodTemplate, path: &str, errors: &mut Errors) {
        for side in Side::BOTH {
            for (name, needed) in aggregate(&pod.containers, side)
                .iter()
                .filter(|(name, _)| side == Side::Requests || name.starts_with("hugepages-"))
            {
                if let Some(own) = self
                    .resources
                    .side(side)
                    .get(name)
                    .filter(|own| *own < needed)
                {
                    let why = format!(
                        "must be greater than or equal to aggregate container {} of {}",
                        side.key(),
                        needed.echoed()
                    );
                    errors.invalid(
                        self.span(side, name),
                        &format!("{path}.{}[{name}]", side.key()),
                        &own.echoed(),
                        &why,
                    );
                }
            }
        }
        for (at, container) in pod
            .containers
            .iter()
            .filter(|container| container.role == Role::Regular)
            .enumerate()
        {
            for (name, limit) in container.resources.limits.iter() {
                let Some(own) = self.resources.limits.get(name).filter(|own| *own < limit) else {
                    continue;
                };
                let written = container
                    .written
                    .and_then(|index| template.containers.get(index)?.resources.limits.get(name));
                let span = written.map_or(self.span(Side::Limits, name), |entry| entry.span);
                let why = format!(
                    "must be less than or equal to pod limits of {}",
                    own.echoed()
                );
                errors.invalid(
                    span,
                    &format!("{path}.containers[{at}][{name}].limits"),
                    &limit.echoed(),
                    &why,
                );
            }
        }
    }
}

fn is_whole_pages(amount: Quantity, size: &str) -> bool {
    size.parse::<Quantity>().is_ok_and(|size| {
        size.is_positive() && size.is_whole() && amount.units() % size.units() == 0
    })
}

pub(super) fn resource_name(name: &str, span: Span, path: &str, errors: &mut Errors) {
    if !name.contains('/') && !is_standard_quota_key(name) && name != "storage" {
        errors.invalid(
            span,
            path,
            name,
            "must be a standard resource type or fully qualified",
        );
    }
}

pub(super) fn container_resource_name(name: &str, span: Span, path: &str, errors: &mut Errors) {
    resource_name(name, span, path, errors);
    if !name.contains('/') && !is_container_resource(name) {
        errors.invalid(
            span,
            path,
            name,
            "must be a standard resource for containers",
        );
    } else if !is_native(name) && !is_extended_resource(name) {
        errors.invalid(
            span,
            path,
            name,
            "doesn't follow extended resource name standard",
        );
    }
}

fn pod_resource_name(name: &str, span: Span, path: &str, errors: &mut Errors) {
    let before = errors.0.len();
    resource_name(name, span, path, errors);
    if errors.0.len() == before && !is_pod_level_resource(name) {
        errors.add(
            span,
            path,
            &format!("Unsupported value: \"{name}\": supported values: \"cpu\", \"hugepages-\", \"memory\""),
        );
    }
}

pub(super) fn value(name: &str, amount: Quantity, span: Span, path: &str, errors: &mut Errors) {
    if amount.is_negative() {
        errors.invalid(span, path, &amount.echoed(), NOT_NEGATIVE);
    }
    if !amount.is_whole() && (is_extended_resource(name) || COUNTED_OBJECTS.contains(&name)) {
        errors.invalid(span, path, &amount.echoed(), "must be an integer");
    }
}

//! Requests and limits, as `validateResourceRequirements` and `validatePodResources` check them.

use super::errors::Errors;
use super::resource_entries::{container_resource_name, pod_resource_name, resource_value};
use crate::engine::kube::pod::{Pod, PodContainer, Resources, aggregate};
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::kube::resource_names::{is_huge_pages, may_overcommit};
use crate::engine::model::{PodTemplate, Requirements, Side, Span};
use crate::engine::quantity::Quantity;

/// `path` is the pod spec's.
pub fn pod(pod: &Pod, template: &PodTemplate, path: &str) -> Vec<AdmissionError> {
    let mut errors = Errors::default();
    let init_count = pod.init_container_count();
    for (index, container) in pod.containers.iter().enumerate() {
        if is_plainly_valid(&container.resources) {
            continue;
        }
        let field = if index < init_count {
            format!("initContainers[{index}]")
        } else {
            format!("containers[{}]", index - init_count)
        };
        let block = ResourcesBlock {
            resources: &container.resources,
            written: written_resources(container, template),
            container: Some(index),
            path: format!("{path}.{field}.resources"),
        };
        block.validate(&mut errors);
    }
    if let Some(resources) = &pod.level {
        let block = ResourcesBlock {
            resources,
            written: template.resources.as_deref(),
            container: None,
            path: format!("{path}.resources"),
        };
        block.validate(&mut errors);
        block.validate_aggregates(pod, &mut errors);
        block.validate_container_limits(pod, template, &mut errors);
    }
    errors.0
}

/// Nearly every container is, and then no path need be built.
fn is_plainly_valid(Resources { requests, limits }: &Resources) -> bool {
    let mut amounts = requests.iter().chain(limits.iter());
    amounts.all(|(name, amount)| {
        let is_within_limit = limits.get(name).is_none_or(|limit| amount <= limit);
        (name == "cpu" || name == "memory") && !amount.is_negative() && is_within_limit
    })
}

fn written_resources<'a>(
    container: &PodContainer,
    template: &'a PodTemplate,
) -> Option<&'a Requirements> {
    Some(&template.containers.get(container.written?)?.resources)
}

/// One `resources:` block after defaulting, beside its text.
struct ResourcesBlock<'a> {
    resources: &'a Resources,
    written: Option<&'a Requirements>,
    /// None for the pod-level block.
    container: Option<usize>,
    path: String,
}

impl ResourcesBlock<'_> {
    /// An amount that is not written is blamed on the other side, which it came from or clashes
    /// with.
    fn span(&self, side: Side, name: &str) -> Span {
        let Some(written) = self.written else {
            return Span::NOWHERE;
        };
        let lists = [written.side(side), &written.limits, &written.requests];
        let entry = lists.iter().find_map(|list| list.get(name));
        entry.map_or(Span::NOWHERE, |entry| entry.span)
    }

    fn path_of(&self, side: Side, name: &str) -> String {
        format!("{}.{}[{name}]", self.path, side.key())
    }

    fn validate(&self, errors: &mut Errors) {
        let mut has_cpu_or_memory = false;
        let mut huge_pages = None;
        for side in Side::BOTH {
            for (name, amount) in self.resources.side(side).iter() {
                self.validate_entry(side, name, amount, errors);
                has_cpu_or_memory |= name == "cpu" || name == "memory";
                if is_huge_pages(name) {
                    huge_pages.get_or_insert(name);
                }
            }
        }
        self.validate_requests_against_limits(errors);
        if let Some(name) = huge_pages
            && !has_cpu_or_memory
        {
            let detail = "Forbidden: HugePages require cpu or memory";
            errors.add(self.span(Side::Limits, name), &self.path, detail);
        }
    }

    fn validate_entry(&self, side: Side, name: &str, amount: Quantity, errors: &mut Errors) {
        let (span, path) = (self.span(side, name), self.path_of(side, name));
        match self.container {
            Some(_) => container_resource_name(name, span, &path, errors),
            None => pod_resource_name(name, span, &path, errors),
        }
        resource_value(name, amount, span, &path, errors);
        if let Some(page_size) = name.strip_prefix("hugepages-")
            && !is_whole_pages(amount, page_size)
        {
            let amount = amount.echoed();
            let why = format!("{amount} is not positive integer multiple of {name}");
            errors.invalid(span, &path, &amount, &why);
        }
    }

    fn validate_requests_against_limits(&self, errors: &mut Errors) {
        let path = &self.path;
        for (name, request) in self.resources.requests.iter() {
            let span = self.span(Side::Requests, name);
            let Some(limit) = self.resources.limits.get(name) else {
                if !may_overcommit(name) {
                    let detail =
                        "Required value: Limit must be set for non overcommitable resources";
                    errors.add(span, &format!("{path}.limits"), detail);
                }
                continue;
            };
            let relation = if request != limit && !may_overcommit(name) {
                "equal to"
            } else if request > limit {
                "less than or equal to"
            } else {
                continue;
            };
            let why = format!("must be {relation} {name} limit of {}", limit.echoed());
            errors.invalid(span, &format!("{path}.requests"), &request.echoed(), &why);
            if request > limit
                && let Some(error) = errors.0.last_mut()
            {
                error.reason = RefusalReason::RequestAboveLimit {
                    container: self.container,
                    resource: name.clone(),
                };
            }
        }
    }

    /// Pod-level requests, and limits of huge pages, must hold those of all containers.
    fn validate_aggregates(&self, pod: &Pod, errors: &mut Errors) {
        for side in Side::BOTH {
            for (name, needed) in aggregate(&pod.containers, side).iter() {
                let applies = side == Side::Requests || is_huge_pages(name);
                if applies
                    && let Some(own) = self.resources.side(side).get(name)
                    && own < needed
                {
                    let why = format!(
                        "must be greater than or equal to aggregate container {} of {}",
                        side.key(),
                        needed.echoed()
                    );
                    errors.invalid(
                        self.span(side, name),
                        &self.path_of(side, name),
                        &own.echoed(),
                        &why,
                    );
                }
            }
        }
    }

    /// No regular container's limit may be above the pod's.
    fn validate_container_limits(&self, pod: &Pod, template: &PodTemplate, errors: &mut Errors) {
        let regular = pod.containers.iter().skip(pod.init_container_count());
        for (index, container) in regular.enumerate() {
            for (name, limit) in container.resources.limits.iter() {
                let pod_limit = match self.resources.limits.get(name) {
                    Some(pod_limit) if pod_limit < limit => pod_limit,
                    _ => continue,
                };
                let written =
                    written_resources(container, template).and_then(|own| own.limits.get(name));
                let span = written.map_or(self.span(Side::Limits, name), |entry| entry.span);
                let path = format!("{}.containers[{index}][{name}].limits", self.path);
                let why = format!(
                    "must be less than or equal to pod limits of {}",
                    pod_limit.echoed()
                );
                errors.invalid(span, &path, &limit.echoed(), &why);
            }
        }
    }
}

fn is_whole_pages(amount: Quantity, page_size: &str) -> bool {
    let Ok(size) = page_size.parse::<Quantity>() else {
        return false;
    };
    size.is_positive() && size.is_whole() && amount.units() % size.units() == 0
}

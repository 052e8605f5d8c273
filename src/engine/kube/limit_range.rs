//! What a LimitRange does to pods and claims, as in the LimitRanger admission plugin.

use std::cmp::Ordering;
use std::rc::Rc;

use super::pod::{Origin, Pod, Resources};
use super::refusal::{AdmissionError, Bound, LimitViolation, RefusalReason};
use crate::engine::model::{
    Claim, LimitItem, LimitRange, Object, PodTemplate, ResourceList, Side, Span,
};
use crate::engine::quantity::{Amounts, Decimal, Quantity};

/// A LimitRange after its own defaulting.
#[derive(Clone)]
pub struct Limits {
    pub object: Rc<Object>,
    /// What a container gets for each key that it lacks.
    pub defaults: Resources,
    items: Vec<LimitItem>,
}

/// An item's `default` and `defaultRequest` once the server has filled them in.
///
/// For containers, `max` stands in for a missing `default`, and `default`, or else `min`, for a
/// missing `defaultRequest`.
pub fn defaults_of(item: &LimitItem) -> Resources {
    if item.subject.value != "Container" {
        return Resources {
            requests: first_of(&[&item.default_request]),
            limits: first_of(&[&item.default]),
        };
    }
    Resources {
        requests: first_of(&[&item.default_request, &item.default, &item.max, &item.min]),
        limits: first_of(&[&item.default, &item.max]),
    }
}

/// Each resource's amount in the first list that has it, as read back from storage.
fn first_of(lists: &[&ResourceList]) -> Amounts {
    let mut amounts = Amounts::default();
    for list in lists.iter().rev() {
        for (name, amount) in list.amounts().iter() {
            amounts.set(name.clone(), amount.reprinted());
        }
    }
    amounts
}

impl Limits {
    pub fn new(object: Rc<Object>, limit_range: &LimitRange) -> Limits {
        let for_containers = limit_range
            .items
            .iter()
            .find(|item| item.subject.value == "Container");
        Limits {
            object,
            defaults: for_containers.map(defaults_of).unwrap_or_default(),
            items: limit_range.items.clone(),
        }
    }

    /// One that has defaults and no bounds.
    pub fn of_defaults(object: Rc<Object>, defaults: Resources) -> Limits {
        Limits {
            object,
            defaults,
            items: Vec::new(),
        }
    }

    pub fn inject_defaults(&self, pod: &mut Pod) {
        let origin = Origin::LimitRange(self.object.clone());
        for container in &mut pod.containers {
            for side in Side::BOTH {
                container.fill(side, self.defaults.side(side), &origin);
            }
        }
    }

    pub fn validate_pod(&self, pod: &Pod, template: &PodTemplate) -> Vec<AdmissionError> {
        let mut errors = Vec::new();
        for item in self.items_for("Container") {
            for (index, container) in pod.containers.iter().enumerate() {
                let written = container
                    .written
                    .and_then(|index| template.containers.get(index));
                let bounded = Bounded {
                    resources: &container.resources,
                    container: Some(index),
                    requests: written.map(|written| &written.resources.requests),
                    limits: written.map(|written| &written.resources.limits),
                    span: written.map_or(Span::NOWHERE, |written| written.span),
                };
                errors.extend(self.validate(item, &bounded));
            }
        }
        for item in self.items_for("Pod") {
            let bounded = Bounded {
                resources: &pod.without_overhead(),
                container: None,
                requests: None,
                limits: None,
                span: Span::NOWHERE,
            };
            errors.extend(self.validate(item, &bounded));
        }
        errors
    }

    pub fn validate_claim(&self, claim: &Claim) -> Vec<AdmissionError> {
        let bounded = Bounded {
            resources: &Resources {
                requests: claim.requests.amounts(),
                limits: Amounts::default(),
            },
            container: None,
            requests: Some(&claim.requests),
            limits: None,
            span: claim.span,
        };
        self.items_for("PersistentVolumeClaim")
            .flat_map(|item| self.validate(item, &bounded))
            .collect()
    }

    fn items_for(&self, subject: &str) -> impl Iterator<Item = &LimitItem> {
        self.items
            .iter()
            .filter(move |item| item.subject.value == subject)
    }

    fn validate(&self, item: &LimitItem, bounded: &Bounded) -> Vec<AdmissionError> {
        let subject = item.subject.value.as_str();
        let is_claim = subject == "PersistentVolumeClaim";
        let bounds = [
            (Bound::Min, &item.min),
            (Bound::Max, &item.max),
            (Bound::Ratio, &item.max_ratio),
        ];
        let mut errors = Vec::new();
        for (bound, list) in bounds {
            for entry in &list.entries {
                let resource = &entry.name;
                let allowed = entry.value.unwrap_or_default().stored();
                let constraint = Constraint {
                    resource,
                    allowed,
                    actual: bounded.resources,
                };
                let failure = match bound {
                    Bound::Min => constraint.min(),
                    Bound::Max if is_claim => constraint.max_request(),
                    Bound::Max => constraint.max(),
                    Bound::Ratio if is_claim => None,
                    Bound::Ratio => constraint.ratio(),
                };
                let Some((side, ending)) = failure else {
                    continue;
                };
                let start = match bound {
                    Bound::Min => format!("minimum {resource} usage"),
                    Bound::Max => format!("maximum {resource} usage"),
                    Bound::Ratio => format!("{resource} max limit to request ratio"),
                };
                let written_at = bounded.written_at(side, resource);
                errors.push(AdmissionError {
                    sentence: format!("{start} per {subject} is {}{ending}", allowed.echoed()),
                    span: written_at.unwrap_or(bounded.span),
                    reason: RefusalReason::OutOfRange(LimitViolation {
                        limit_range: self.object.clone(),
                        container: bounded.container,
                        resource: resource.clone(),
                        bound,
                        allowed,
                        is_written: written_at.is_some(),
                    }),
                });
            }
        }
        errors
    }
}

/// A container, a whole pod or a claim, with the text that its errors point at.
struct Bounded<'a> {
    resources: &'a Resources,
    container: Option<usize>,
    requests: Option<&'a ResourceList>,
    limits: Option<&'a ResourceList>,
    span: Span,
}

impl Bounded<'_> {
    fn written_at(&self, side: Side, resource: &str) -> Option<Span> {
        let list = match side {
            Side::Requests => self.requests?,
            Side::Limits => self.limits?,
        };
        Some(list.get(resource)?.span)
    }
}

/// One bound on one resource. Its tests run in upstream's order.
struct Constraint<'a> {
    resource: &'a str,
    allowed: Quantity,
    actual: &'a Resources,
}

/// The side at fault, and the end of the server's sentence.
type Failure = (Side, String);

impl Constraint<'_> {
    fn min(&self) -> Option<Failure> {
        self.missing(Side::Requests)
            .or_else(|| self.outside(Side::Requests, Ordering::Less))
            .or_else(|| self.outside(Side::Limits, Ordering::Less))
    }

    fn max(&self) -> Option<Failure> {
        self.missing(Side::Limits)
            .or_else(|| self.outside(Side::Limits, Ordering::Greater))
            .or_else(|| self.outside(Side::Requests, Ordering::Greater))
    }

    fn max_request(&self) -> Option<Failure> {
        self.missing(Side::Requests)
            .or_else(|| self.outside(Side::Requests, Ordering::Greater))
    }

    fn ratio(&self) -> Option<Failure> {
        for side in Side::BOTH {
            if self.actual.positive(side, self.resource).is_none() {
                let noun = noun(side);
                return Some((side, format!(", but no {noun} is specified or {noun} is 0")));
            }
        }
        let request = self.actual.requests.of(self.resource);
        let limit = self.actual.limits.of(self.resource);
        // Upstream's floats, so that a ratio at the very bound falls on the same side.
        let observed_ratio = limit.millis() as f64 / request.millis() as f64;
        if observed_ratio * 1000.0 <= self.allowed.millis() as f64 {
            return None;
        }
        let shown = Decimal::ratio(limit, request, 6).padded();
        Some((Side::Limits, format!(", but provided ratio is {shown}")))
    }

    fn missing(&self, side: Side) -> Option<Failure> {
        if self.actual.side(side).has(self.resource) {
            return None;
        }
        Some((side, format!(".  No {} is specified", noun(side))))
    }

    fn outside(&self, side: Side, direction: Ordering) -> Option<Failure> {
        let amount = self.actual.side(side).get(self.resource)?;
        if amount.cmp(&self.allowed) != direction {
            return None;
        }
        Some((side, format!(", but {} is {}", noun(side), amount.echoed())))
    }
}

fn noun(side: Side) -> &'static str {
    match side {
        Side::Requests => "request",
        Side::Limits => "limit",
    }
}

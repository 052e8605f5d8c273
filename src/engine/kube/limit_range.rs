//! What a LimitRange does to pods and claims: the twin of the LimitRanger admission plugin.

use std::rc::Rc;

use super::pod::{Origin, Pod, Resources};
use super::refusal::{AdmissionError, Bound, LimitViolation, RefusalReason};
use crate::engine::model::{
    Claim, LimitItem, LimitRange, Object, PodTemplate, ResourceList, Side, Span,
};
use crate::engine::quantity::{Amounts, Decimal, Key, Quantity};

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
/// `max` stands in for a missing `default`, and `default`, or else `min`, for a missing `defaultRequest`.
pub fn defaults_of(item: &LimitItem) -> Resources {
    let first_of = |lists: &[&ResourceList]| -> Amounts {
        let lists = if item.subject.value == "Container" {
            lists
        } else {
            &lists[..1]
        };
        lists
            .iter()
            .rev()
            .flat_map(|list| &list.entries)
            .filter_map(|entry| Some((entry.name.clone(), entry.value.ok()?.stored().reprinted())))
            .collect()
    };
    Resources {
        requests: first_of(&[&item.default_request, &item.default, &item.max, &item.min]),
        limits: first_of(&[&item.default, &item.max]),
    }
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
            Side::BOTH
                .into_iter()
                .for_each(|side| container.fill(side, self.defaults.side(side), &origin));
        }
    }

    pub fn judge_pod(&self, pod: &Pod, template: &PodTemplate) -> Vec<AdmissionError> {
        let mut errors = Vec::new();
        for item in self.items_for("Container") {
            for (at, container) in pod.containers.iter().enumerate() {
                let written = container
                    .written
                    .and_then(|index| template.containers.get(index));
                let span_of = |side, resource: &str| match written {
                    Some(written) => written
                        .resources
                        .side(side)
                        .get(resource)
                        .map_or(written.span, |amount| amount.span),
                    None => Span::NOWHERE,
                };
                self.judge(item, &container.resources, Some(at), &span_of, &mut errors);
            }
        }
        for item in self.items_for("Pod") {
            self.judge(
                item,
                &pod.without_overhead(),
                None,
                &|_, _| Span::NOWHERE,
                &mut errors,
            );
        }
        errors
    }

    pub fn judge_claim(&self, claim: &Claim) -> Vec<AdmissionError> {
        let resources = Resources {
            requests: claim.requests.amounts(),
            limits: Amounts::default(),
        };
        let span_of = |_, resource: &str| {
            claim
                .requests
                .get(resource)
                .map_or(claim.span, |amount| amount.span)
        };
        let mut errors = Vec::new();
        self.items_for("PersistentVolumeClaim")
            .for_each(|item| self.judge(item, &resources, None, &span_of, &mut errors));
        errors
    }

    fn items_for(&self, subject: &str) -> impl Iterator<Item = &LimitItem> {
        self.items
            .iter()
            .filter(move |item| item.subject.value == subject)
    }

    fn judge(
        &self,
        item: &LimitItem,
        resources: &Resources,
        container: Option<usize>,
        span_of: &dyn Fn(Side, &str) -> Span,
        errors: &mut Vec<AdmissionError>,
    ) {
        let subject = item.subject.value.as_str();
        for (bound, list) in [
            (Bound::Min, &item.min),
            (Bound::Max, &item.max),
            (Bound::Ratio, &item.max_ratio),
        ] {
            for entry in &list.entries {
                let (resource, allowed) = (&entry.name, entry.value.unwrap_or_default().stored());
                let Some((side, ending)) = breach(
                    bound,
                    allowed,
                    resources,
                    resource,
                    subject == "PersistentVolumeClaim",
                ) else {
                    continue;
                };
                let start = match bound {
                    Bound::Min => format!("minimum {resource} usage"),
                    Bound::Max => format!("maximum {resource} usage"),
                    Bound::Ratio => format!("{resource} max limit to request ratio"),
                };
                let limit_range = self.object.clone();
                errors.push(AdmissionError {
                    sentence: format!("{start} per {subject} is {}{ending}", allowed.echoed()),
                    span: span_of(side, resource),
                    reason: RefusalReason::OutOfRange(LimitViolation {
                        limit_range,
                        container,
                        resource: resource.clone(),
                        bound,
                        allowed,
                    }),
                });
            }
        }
    }
}

/// The first test of a bound that fails: the side to blame, and the end of the server's sentence.
fn breach(
    bound: Bound,
    allowed: Quantity,
    resources: &Resources,
    resource: &Key,
    is_claim: bool,
) -> Option<(Side, String)> {
    let word = |side| {
        if side == Side::Requests {
            "request"
        } else {
            "limit"
        }
    };
    let absent = |side| {
        (!resources.side(side).has(resource))
            .then(|| (side, format!(".  No {} is specified", word(side))))
    };
    let beyond = |side| {
        let amount = resources.side(side).get(resource)?;
        let is_beyond = if bound == Bound::Min {
            amount < allowed
        } else {
            amount > allowed
        };
        is_beyond.then(|| (side, format!(", but {} is {}", word(side), amount.echoed())))
    };
    match bound {
        Bound::Min => absent(Side::Requests)
            .or_else(|| beyond(Side::Requests))
            .or_else(|| beyond(Side::Limits)),
        Bound::Max if is_claim => absent(Side::Requests).or_else(|| beyond(Side::Requests)),
        Bound::Max => absent(Side::Limits)
            .or_else(|| beyond(Side::Limits))
            .or_else(|| beyond(Side::Requests)),
        Bound::Ratio if is_claim => None,
        Bound::Ratio => {
            if let Some(side) = Side::BOTH
                .into_iter()
                .find(|side| resources.positive(*side, resource).is_none())
            {
                return Some((
                    side,
                    format!(", but no {0} is specified or {0} is 0", word(side)),
                ));
            }
            let (request, limit) = (
                resources.requests.of(resource),
                resources.limits.of(resource),
            );
            // Upstream's floats, so that a ratio at the very bound falls on the same side.
            let is_beyond =
                limit.millis() as f64 / request.millis() as f64 * 1000.0 > allowed.millis() as f64;
            is_beyond.then(|| {
                (
                    Side::Limits,
                    format!(
                        ", but provided ratio is {}",
                        Decimal::ratio(limit, request, 6).padded()
                    ),
                )
            })
        }
    }
}

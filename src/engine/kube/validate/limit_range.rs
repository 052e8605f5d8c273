//! A LimitRange, as `ValidateLimitRange` checks it.

use super::errors::Errors;
use super::resource_entries::{container_resource_name, resource_name};
use crate::engine::kube::limit_range::defaults_of;
use crate::engine::kube::pod::Resources;
use crate::engine::kube::resource_names::may_overcommit;
use crate::engine::model::{LimitItem, LimitRange, ResourceList, Span};
use crate::engine::quantity::{Amounts, Decimal, Quantity};

const TYPES: [&str; 3] = ["Container", "Pod", "PersistentVolumeClaim"];

pub fn validate(limit_range: &LimitRange, errors: &mut Errors) {
    for (index, item) in limit_range.items.iter().enumerate() {
        let path = format!("spec.limits[{index}]");
        validate_type(item, &limit_range.items[..index], &path, errors);
        validate_keys(item, &path, errors);
        let defaults = match item.subject.value.as_str() {
            "Pod" => Resources::default(),
            _ => defaults_of(item),
        };
        validate_order(item, &defaults, &path, errors);
        validate_overcommit(item, &defaults, &path, errors);
        validate_ratios(item, &path, errors);
    }
}

fn validate_type(item: &LimitItem, earlier: &[LimitItem], path: &str, errors: &mut Errors) {
    let (name, span) = (item.subject.value.as_str(), item.subject.span);
    let path = format!("{path}.type");
    // Looking no further keeps a huge list linear, and such a list has other errors.
    let is_duplicate = earlier
        .iter()
        .take(TYPES.len())
        .any(|other| other.subject.value == name);
    if name.is_empty() {
        errors.invalid(span, &path, name, "name part must be non-empty");
    } else if !name.contains('/') && !TYPES.contains(&name) {
        errors.invalid(
            span,
            &path,
            name,
            "must be a standard limit type or fully qualified",
        );
    } else if is_duplicate {
        errors.add(span, &path, &format!("Duplicate value: \"{name}\""));
    }
}

fn validate_keys(item: &LimitItem, path: &str, errors: &mut Errors) {
    let item_type = item.subject.value.as_str();
    let lists = [
        ("max", &item.max),
        ("min", &item.min),
        ("default", &item.default),
        ("defaultRequest", &item.default_request),
        ("maxLimitRequestRatio", &item.max_ratio),
    ];
    for (field, list) in lists {
        if item_type == "Pod"
            && field.starts_with("default")
            && let Some(first) = list.entries.first()
        {
            let detail = "Forbidden: may not be specified when `type` is 'Pod'";
            errors.add(first.span, &format!("{path}.{field}"), detail);
        }
        for entry in &list.entries {
            let path = format!("{path}.{field}[{}]", entry.name);
            match item_type {
                "Pod" | "Container" => {
                    container_resource_name(&entry.name, entry.key, &path, errors)
                }
                _ => resource_name(&entry.name, entry.key, &path, errors),
            }
        }
    }
    let bounds_storage = item.min.get("storage").is_some() || item.max.get("storage").is_some();
    if item_type == "PersistentVolumeClaim" && !bounds_storage {
        let detail = "Required value: either minimum or maximum storage value is required, \
                      but neither was provided";
        errors.add(item.subject.span, &format!("{path}.limits"), detail);
    }
}

/// One of an item's lists of amounts, after defaulting.
#[derive(Clone, Copy)]
struct Field<'a> {
    key: &'static str,
    /// What the server calls its values.
    noun: &'static str,
    amounts: &'a Amounts,
    written: &'a ResourceList,
}

/// min ≤ defaultRequest ≤ default ≤ max.
fn validate_order(item: &LimitItem, defaults: &Resources, path: &str, errors: &mut Errors) {
    let field = |key, noun, amounts, written| Field {
        key,
        noun,
        amounts,
        written,
    };
    let (min_amounts, max_amounts) = (item.min.amounts(), item.max.amounts());
    let min = field("min", "min", &min_amounts, &item.min);
    let max = field("max", "max", &max_amounts, &item.max);
    let request = field(
        "defaultRequest",
        "default request",
        &defaults.requests,
        &item.default_request,
    );
    let default = field("default", "default", &defaults.limits, &item.default);
    let default_limit = Field {
        noun: "default limit",
        ..default
    };

    // The lower field, the upper one, the one that the server names, and the one whose value it
    // quotes.
    for (lower, upper, named, quoted) in [
        (min, max, min, min),
        (min, request, request, request),
        (request, max, request, request),
        (request, default_limit, request, request),
        (min, default, default, min),
        (default, max, default, max),
    ] {
        for (name, low) in lower.amounts.iter() {
            let high = match upper.amounts.get(name) {
                Some(high) if low > high => high,
                _ => continue,
            };
            let why = format!(
                "{} value {} is greater than {} value {}",
                lower.noun,
                low.echoed(),
                upper.noun,
                high.echoed()
            );
            // A default that is not written came from another field, which is then to blame.
            let span = span_of(
                item,
                name,
                &[named.written, lower.written, &item.default, upper.written],
            );
            let value = quoted.amounts.of(name).echoed();
            errors.invalid(span, &format!("{path}.{}[{name}]", named.key), &value, &why);
        }
    }
}

fn validate_overcommit(item: &LimitItem, defaults: &Resources, path: &str, errors: &mut Errors) {
    for (name, request) in defaults.requests.iter() {
        if let Some(limit) = defaults.limits.get(name)
            && limit != request
            && !may_overcommit(name)
        {
            let span = span_of(item, name, &[&item.default_request, &item.default]);
            let why = format!(
                "default value {limit} must equal to defaultRequest value {request} in {name}"
            );
            errors.invalid(
                span,
                &format!("{path}.defaultRequest[{name}]"),
                &request.echoed(),
                &why,
            );
        }
    }
}

/// 1 ≤ ratio ≤ max / min.
fn validate_ratios(item: &LimitItem, path: &str, errors: &mut Errors) {
    let (mins, maxes) = (item.min.amounts(), item.max.amounts());
    for (name, ratio) in item.max_ratio.amounts().iter() {
        let span = span_of(item, name, &[&item.max_ratio]);
        let path = format!("{path}.maxLimitRequestRatio[{name}]");
        let value = ratio.echoed();
        if ratio < Quantity::from_units(1) {
            errors.invalid(
                span,
                &path,
                &value,
                &format!("ratio {value} is less than 1"),
            );
        }
        if let (Some(min), Some(max)) = (mins.get(name), maxes.get(name))
            && min.millis().saturating_mul(ratio.millis()) > max.millis().saturating_mul(1000)
        {
            let largest = Decimal::ratio(max, min, 6).padded();
            let why = format!("ratio {value} is greater than max/min = {largest}");
            errors.invalid(span, &path, &value, &why);
        }
    }
}

/// Where `name` stands in the first of `lists` that has it.
fn span_of(item: &LimitItem, name: &str, lists: &[&ResourceList]) -> Span {
    let entry = lists.iter().find_map(|list| list.get(name));
    entry.map_or(item.subject.span, |entry| entry.span)
}

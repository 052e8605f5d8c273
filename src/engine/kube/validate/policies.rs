//! LimitRanges, ResourceQuotas and claims.

use super::Errors;
use super::resources::{container_resource_name, resource_name, value};
use crate::engine::kube::charge;
use crate::engine::kube::limit_range::defaults_of;
use crate::engine::kube::resource_names::{is_standard_quota_key, may_overcommit};
use crate::engine::model::{Claim, LimitItem, LimitRange, Quota, ResourceList, Scope, Span};
use crate::engine::quantity::{Decimal, Quantity};

const SUBJECTS: [&str; 3] = ["Container", "Pod", "PersistentVolumeClaim"];
const OPPOSITE_SCOPES: [[&str; 2]; 2] = [
    ["Terminating", "NotTerminating"],
    ["BestEffort", "NotBestEffort"],
];

pub fn limit_range(limit_range: &LimitRange, errors: &mut Errors) {
    for (at, item) in limit_range.items.iter().enumerate() {
        let (path, subject, span) = (
            format!("spec.limits[{at}]"),
            item.subject.value.as_str(),
            item.subject.span,
        );
        if subject.is_empty() {
            errors.invalid(
                span,
                &format!("{path}.type"),
                subject,
                "name part must be non-empty",
            );
        } else if !subject.contains('/') && !SUBJECTS.contains(&subject) {
            errors.invalid(
                span,
                &format!("{path}.type"),
                subject,
                "must be a standard limit type or fully qualified",
            );
        } else if limit_range.items[..at]
            .iter()
            .take(SUBJECTS.len())
            .any(|earlier| earlier.subject.value == subject)
        {
            errors.add(
                span,
                &format!("{path}.type"),
                &format!("Duplicate value: \"{subject}\""),
            );
        }
        let lists = [
            ("max", &item.max),
            ("min", &item.min),
            ("default", &item.default),
            ("defaultRequest", &item.default_request),
            ("maxLimitRequestRatio", &item.max_ratio),
        ];
        for (field, list) in lists {
            if let Some(first) = list
                .entries
                .first()
                .filter(|_| subject == "Pod" && field.starts_with("default"))
            {
                errors.add(
                    first.span,
                    &format!("{path}.{field}"),
                    "Forbidden: may not be specified when `type` is 'Pod'",
                );
            }
            let check = if matches!(subject, "Pod" | "Container") {
                container_resource_name
            } else {
                resource_name
            };
            list.entries.iter().for_each(|entry| {
                check(
                    &entry.name,
                    entry.key,
                    &format!("{path}.{field}[{}]", entry.name),
                    errors,
                )
            });
        }
        if subject == "PersistentVolumeClaim"
            && item
                .min
                .get("storage")
                .or(item.max.get("storage"))
                .is_none()
        {
            errors.add(
                span,
                &format!("{path}.limits"),
                "Required value: either minimum or maximum storage value is required, but neither was provided",
            );
        }
        order_of_bounds(item, &path, errors);
    }
}

/// min ≤ defaultRequest ≤ default ≤ max, and 1 ≤ ratio ≤ max / min.
fn order_of_bounds(item: &LimitItem, path: &str, errors: &mut Errors) {
    let defaults = if item.subject.value == "Pod" {
        Default::default()
    } else {
        defaults_of(item)
    };
    let (min, max) = (item.min.amounts(), item.max.amounts());
    let (request, default) = (&defaults.requests, &defaults.limits);
    let span = |name: &str, lists: [&ResourceList; 2]| {
        lists
            .iter()
            .find_map(|list| list.get(name))
            .map_or(item.subject.span, |entry| entry.span)
    };
    // The field that is blamed, whether it is the lower one, and each bound with its words.
    let orders = [
        (
            "min",
            true,
            (&min, "min value"),
            (&max, "max value"),
            [&item.min, &item.max],
        ),
        (
            "defaultRequest",
            false,
            (&min, "min value"),
            (request, "default request value"),
            [&item.default_request, &item.min],
        ),
        (
            "defaultRequest",
            true,
            (request, "default request value"),
            (&max, "max value"),
            [&item.default_request, &item.default],
        ),
        (
            "defaultRequest",
            true,
            (request, "default request value"),
            (default, "default limit value"),
            [&item.default_request, &item.default],
        ),
        (
            "default",
            true,
            (&min, "min value"),
            (default, "default value"),
            [&item.default, &item.min],
        ),
        (
            "default",
            false,
            (default, "default value"),
            (&max, "max value"),
            [&item.default, &item.max],
        ),
    ];
    for (field, blames_lower, (lower, lower_words), (upper, upper_words), lists) in orders {
        for (name, low) in lower.iter() {
            let Some(high) = upper.get(name).filter(|high| low > *high) else {
                continue;
            };
            let (low, high) = (low.echoed(), high.echoed());
            let why = format!("{lower_words} {low} is greater than {upper_words} {high}");
            errors.invalid(
                span(name, lists),
                &format!("{path}.{field}[{name}]"),
                if blames_lower { &low } else { &high },
                &why,
            );
        }
    }
    for (name, own) in request.iter().filter(|(name, own)| {
        !may_overcommit(name) && default.get(name).is_some_and(|limit| limit != *own)
    }) {
        let why = format!(
            "default value {} must equal to defaultRequest value {own} in {name}",
            default.of(name)
        );
        errors.invalid(
            span(name, [&item.default_request, &item.default]),
            &format!("{path}.defaultRequest[{name}]"),
            &own.echoed(),
            &why,
        );
    }
    for (name, ratio) in item.max_ratio.amounts().iter() {
        let mut refuse = |why: String| {
            errors.invalid(
                span(name, [&item.max_ratio; 2]),
                &format!("{path}.maxLimitRequestRatio[{name}]"),
                &ratio.echoed(),
                &why,
            )
        };
        if ratio < Quantity::from_units(1) {
            refuse(format!("ratio {} is less than 1", ratio.echoed()));
        }
        if let (Some(min), Some(max)) = (min.get(name), max.get(name))
            && min.millis().saturating_mul(ratio.millis()) > max.millis().saturating_mul(1000)
        {
            refuse(format!(
                "ratio {} is greater than max/min = {}",
                ratio.echoed(),
                Decimal::ratio(max, min, 6).padded()
            ));
        }
    }
}

pub fn quota(quota: &Quota, errors: &mut Errors) {
    for entry in &quota.hard.entries {
        let path = format!("spec.hard[{}]", entry.name);
        resource_name(&entry.name, entry.key, &path, errors);
        if !entry.name.contains('/') && !is_standard_quota_key(&entry.name) {
            errors.invalid(
                entry.key,
                &path,
                &entry.name,
                "must be a standard resource for quota",
            );
        }
        value(
            &entry.name,
            entry.value.unwrap_or_default().stored(),
            entry.span,
            &path,
            errors,
        );
    }
    for (path, has_operator) in [
        ("spec.scopes", false),
        ("spec.scopeSelector.matchExpressions", true),
    ] {
        let scopes: Vec<&Scope> = quota
            .scopes
            .iter()
            .filter(|scope| scope.operator.is_some() == has_operator)
            .collect();
        let mut refuse = |span: Span, why: &str| {
            errors.add(
                span,
                path,
                &format!("Invalid value: {}: {why}", as_json(&scopes)),
            )
        };
        for scope in &scopes {
            match permits(&scope.name) {
                None => refuse(scope.span, "unsupported scope"),
                Some(permits)
                    if quota.hard.entries.iter().any(|entry| {
                        is_standard_quota_key(&entry.name) && !permits(&entry.name)
                    }) =>
                {
                    refuse(scope.span, "unsupported scope applied to resource");
                }
                Some(_) => {}
            }
        }
        for [one, other] in OPPOSITE_SCOPES {
            if let Some(second) = scopes
                .iter()
                .find(|scope| scope.name == other)
                .filter(|_| scopes.iter().any(|scope| scope.name == one))
            {
                refuse(second.span, "conflicting scopes");
            }
        }
        scopes
            .iter()
            .for_each(|scope| scope_operator(scope, path, errors));
    }
}

/// As the server prints the field that holds them. Any real quota has fewer than are shown.
fn as_json(scopes: &[&Scope]) -> String {
    let expression = |scope: &&Scope| {
        let (name, operator, values) = (
            &scope.name,
            scope.operator.as_deref()?,
            strings(&scope.values),
        );
        Some(format!(
            r#"{{"ScopeName":"{name}","Operator":"{operator}","Values":{values}}}"#
        ))
    };
    match scopes
        .iter()
        .take(10)
        .map(expression)
        .collect::<Option<Vec<_>>>()
    {
        Some(expressions) => format!(r#"{{"MatchExpressions":[{}]}}"#, expressions.join(",")),
        None => strings(
            &scopes
                .iter()
                .take(10)
                .map(|scope| scope.name.clone())
                .collect::<Vec<_>>(),
        ),
    }
}

fn strings(values: &[String]) -> String {
    if values.is_empty() {
        "null".to_owned()
    } else {
        format!("[\"{}\"]", values.join("\",\""))
    }
}

/// Which standard keys a scope may be used with; none if there is no such scope.
fn permits(scope: &str) -> Option<fn(&str) -> bool> {
    match scope {
        "BestEffort" => Some(|key| key == "pods"),
        "Terminating"
        | "NotTerminating"
        | "NotBestEffort"
        | "PriorityClass"
        | "CrossNamespacePodAffinity" => Some(|key| {
            key == "pods" || matches!(charge::resource_of(key), Some((_, "cpu" | "memory")))
        }),
        "VolumeAttributesClass" => {
            Some(|key| matches!(key, "persistentvolumeclaims" | "requests.storage"))
        }
        _ => None,
    }
}

fn scope_operator(scope: &Scope, path: &str, errors: &mut Errors) {
    let Some(operator) = scope.operator.as_deref() else {
        return;
    };
    let (operator_path, values_path) = (format!("{path}.operator"), format!("{path}.values"));
    if !scope.name.ends_with("Class") && operator != "Exists" {
        let why = "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, \
            ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity";
        errors.invalid(scope.span, &operator_path, operator, why);
    }
    match (operator, scope.values.is_empty()) {
        ("In" | "NotIn", true) => errors.add(
            scope.span,
            &values_path,
            "Required value: must be at least one value when `operator` is 'In' or 'NotIn' for scope selector",
        ),
        ("Exists" | "DoesNotExist", false) => errors.add(
            scope.span,
            &values_path,
            &format!(
                "Invalid value: {}: must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector",
                strings(&scope.values)
            ),
        ),
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => errors.invalid(scope.span, &operator_path, operator, "not a valid selector operator"),
    }
}

pub fn claim(claim: &Claim, path: &str, errors: &mut Errors) {
    let path = format!("{path}.resources[storage]");
    match claim
        .requests
        .get("storage")
        .map(|entry| (entry.span, entry.value))
    {
        None => errors.add(claim.span, &path, "Required value"),
        Some((span, Ok(size))) if !size.is_positive() => {
            errors.invalid(span, &path, &size.echoed(), "must be greater than zero")
        }
        Some(_) => {}
    }
}

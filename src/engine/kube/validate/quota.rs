//! A ResourceQuota, as `ValidateResourceQuotaSpec` checks it.

use super::errors::Errors;
use super::resource_entries::{resource_name, resource_value};
use crate::engine::kube::charge;
use crate::engine::kube::resource_names::is_standard_quota_key;
use crate::engine::model::{Quota, Scope};

const OPPOSITE_SCOPES: [[&str; 2]; 2] = [
    ["Terminating", "NotTerminating"],
    ["BestEffort", "NotBestEffort"],
];

/// Each error quotes the scopes. No real quota has more than this.
const MAX_QUOTED_SCOPES: usize = 10;

pub fn validate(quota: &Quota, errors: &mut Errors) {
    for entry in &quota.hard.entries {
        let (key, path) = (&entry.name, format!("spec.hard[{}]", entry.name));
        resource_name(key, entry.key, &path, errors);
        if !key.contains('/') && !is_standard_quota_key(key) {
            errors.invalid(
                entry.key,
                &path,
                key,
                "must be a standard resource for quota",
            );
        }
        let amount = entry.value.unwrap_or_default().stored();
        resource_value(key, amount, entry.span, &path, errors);
    }

    let (expressions, names): (Vec<_>, Vec<_>) = quota
        .scopes
        .iter()
        .partition(|scope| scope.operator.is_some());
    validate_scopes(quota, &names, "spec.scopes", &names_as_json(&names), errors);
    let path = "spec.scopeSelector.matchExpressions";
    validate_scopes(
        quota,
        &expressions,
        path,
        &selector_as_json(&expressions),
        errors,
    );
    for expression in expressions {
        validate_operator(expression, path, errors);
    }
}

/// `json` is the whole field, as the server quotes it.
fn validate_scopes(quota: &Quota, scopes: &[&Scope], path: &str, json: &str, errors: &mut Errors) {
    let mut refuse = |scope: &Scope, why: &str| {
        errors.add(scope.span, path, &format!("Invalid value: {json}: {why}"));
    };
    for scope in scopes {
        let Some(allows) = keys_allowed_by(&scope.name) else {
            refuse(scope, "unsupported scope");
            continue;
        };
        let mut keys = quota.hard.entries.iter().map(|entry| &entry.name);
        if keys.any(|key| is_standard_quota_key(key) && !allows(key)) {
            refuse(scope, "unsupported scope applied to resource");
        }
    }
    let find = |name: &str| scopes.iter().find(|scope| scope.name == name);
    for [one, other] in OPPOSITE_SCOPES {
        if let (Some(_), Some(second)) = (find(one), find(other)) {
            refuse(second, "conflicting scopes");
        }
    }
}

/// Which standard keys a scope may be used with; none if there is no such scope.
fn keys_allowed_by(scope: &str) -> Option<fn(&str) -> bool> {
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

fn validate_operator(scope: &Scope, path: &str, errors: &mut Errors) {
    let operator = scope.operator.as_deref().unwrap_or_default();
    let (operator_path, values_path) = (format!("{path}.operator"), format!("{path}.values"));
    if !scope.name.ends_with("Class") && operator != "Exists" {
        let why = "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, \
                   ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, \
                   ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity";
        errors.invalid(scope.span, &operator_path, operator, why);
    }
    match operator {
        "In" | "NotIn" if scope.values.is_empty() => {
            let detail = "Required value: must be at least one value \
                          when `operator` is 'In' or 'NotIn' for scope selector";
            errors.add(scope.span, &values_path, detail);
        }
        "Exists" | "DoesNotExist" if !scope.values.is_empty() => {
            let detail = format!(
                "Invalid value: {}: must be no value \
                 when `operator` is 'Exist' or 'DoesNotExist' for scope selector",
                strings_as_json(&scope.values)
            );
            errors.add(scope.span, &values_path, &detail);
        }
        "In" | "NotIn" | "Exists" | "DoesNotExist" => {}
        _ => errors.invalid(
            scope.span,
            &operator_path,
            operator,
            "not a valid selector operator",
        ),
    }
}

fn names_as_json(scopes: &[&Scope]) -> String {
    let quoted = scopes.iter().take(MAX_QUOTED_SCOPES);
    let names: Vec<String> = quoted.map(|scope| scope.name.clone()).collect();
    strings_as_json(&names)
}

fn selector_as_json(scopes: &[&Scope]) -> String {
    let mut expressions = Vec::new();
    for scope in scopes.iter().take(MAX_QUOTED_SCOPES) {
        let name = &scope.name;
        let operator = scope.operator.as_deref().unwrap_or_default();
        let values = strings_as_json(&scope.values);
        expressions.push(format!(
            r#"{{"ScopeName":"{name}","Operator":"{operator}","Values":{values}}}"#
        ));
    }
    format!(r#"{{"MatchExpressions":[{}]}}"#, expressions.join(","))
}

fn strings_as_json(values: &[String]) -> String {
    if values.is_empty() {
        return "null".to_owned();
    }
    format!("[\"{}\"]", values.join("\",\""))
}

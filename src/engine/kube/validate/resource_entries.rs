//! The name and the value of one entry in a list of resources.

use super::errors::{Errors, NOT_NEGATIVE};
use crate::engine::kube::resource_names::{
    COUNTED_OBJECTS, is_container_resource, is_extended_resource, is_native, is_pod_level_resource,
    is_standard_quota_key,
};
use crate::engine::model::Span;
use crate::engine::quantity::Quantity;

pub fn resource_name(name: &str, span: Span, path: &str, errors: &mut Errors) {
    if !name.contains('/') && !is_standard_quota_key(name) && name != "storage" {
        errors.invalid(
            span,
            path,
            name,
            "must be a standard resource type or fully qualified",
        );
    }
}

pub fn container_resource_name(name: &str, span: Span, path: &str, errors: &mut Errors) {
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

pub fn pod_resource_name(name: &str, span: Span, path: &str, errors: &mut Errors) {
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

pub fn resource_value(name: &str, amount: Quantity, span: Span, path: &str, errors: &mut Errors) {
    if amount.is_negative() {
        errors.invalid(span, path, &amount.echoed(), NOT_NEGATIVE);
    }
    if !amount.is_whole() && (is_extended_resource(name) || COUNTED_OBJECTS.contains(&name)) {
        errors.invalid(span, path, &amount.echoed(), "must be an integer");
    }
}

//! Decoding and validation of a whole object.

use super::errors::{Errors, from_field_error};
use super::{counts, limit_range, quota};
use crate::engine::kube::refusal::{AdmissionError, AdmissionStage, Refusal, RefusalReason};
use crate::engine::model::{Body, Cause, Claim, Object, Workload};

/// Any object but a workload, whose validation is part of creating its pod.
pub fn object(object: &Object) -> Option<Refusal> {
    if let Some(refusal) = decoding(object, None) {
        return Some(refusal);
    }
    let mut errors = Errors::found_in_reading(object);
    match &object.body {
        Body::LimitRange(range) => limit_range::validate(range, &mut errors),
        Body::Quota(spec) => quota::validate(spec, &mut errors),
        // A claim that exists is valid, even if its dump does not show its size.
        Body::Claim(spec) if !object.meta.live => claim(spec, "spec", &mut errors),
        Body::Autoscaler(autoscaler) => counts::autoscaler(autoscaler, &mut errors),
        _ => {}
    }
    Refusal::of(AdmissionStage::Validation, errors.0)
}

/// A workload's fields outside its pod's resources.
pub fn workload(object: &Object, spec: &Workload) -> Vec<AdmissionError> {
    let mut errors = Errors::found_in_reading(object);
    counts::workload(spec, &mut errors);
    if object.meta.kind == "StatefulSet" {
        for (index, template) in spec.claims.iter().enumerate() {
            claim(
                template,
                &format!("spec.volumeClaimTemplates[{index}].spec"),
                &mut errors,
            );
        }
    }
    errors.0
}

fn claim(claim: &Claim, path: &str, errors: &mut Errors) {
    let path = format!("{path}.resources[storage]");
    let Some(storage) = claim.requests.get("storage") else {
        errors.add(claim.span, &path, "Required value");
        return;
    };
    if let Ok(size) = storage.value
        && !size.is_positive()
    {
        errors.invalid(
            storage.span,
            &path,
            &size.echoed(),
            "must be greater than zero",
        );
    }
}

/// What keeps the server from decoding an object: the first value that it cannot read, or else
/// every unknown field. `spec` stands in for a workload's own.
pub fn decoding(object: &Object, spec: Option<&Workload>) -> Option<Refusal> {
    let error = first_unreadable_value(object, spec).or_else(|| unknown_fields(object))?;
    Refusal::of(AdmissionStage::Validation, vec![error])
}

fn first_unreadable_value(object: &Object, spec: Option<&Workload>) -> Option<AdmissionError> {
    let mut errors = Vec::new();
    for error in &object.field_errors {
        if matches!(error.cause, Cause::WrongType { .. }) {
            errors.push(from_field_error(error));
        }
    }
    let lists = match spec {
        Some(spec) => spec.resource_lists(),
        None => object.body.resource_lists(),
    };
    for entry in lists.iter().flat_map(|list| &list.entries) {
        if let Err(error) = entry.value {
            errors.push(AdmissionError {
                sentence: error.to_string(),
                span: entry.span,
                reason: RefusalReason::Reading,
            });
            break;
        }
    }
    errors.into_iter().min_by_key(|error| error.span.start)
}

fn unknown_fields(object: &Object) -> Option<AdmissionError> {
    let errors = object.field_errors.iter();
    let unknown: Vec<_> = errors
        .filter(|error| matches!(error.cause, Cause::UnknownField(_)))
        .collect();
    let span = unknown.first()?.span;
    // kubectl sends keys in alphabetical order.
    let mut sentences: Vec<&str> = unknown
        .iter()
        .map(|error| error.sentence.as_str())
        .collect();
    sentences.sort_unstable();
    let sentence = format!("strict decoding error: {}", sentences.join(", "));
    Some(AdmissionError {
        sentence,
        span,
        reason: RefusalReason::Reading,
    })
}

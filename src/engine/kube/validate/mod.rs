//! The API server's validation of the fields that podfit reads, in its own sentences.

mod counts;
mod policies;
mod resources;

pub use resources::pod;

use super::refusal::{AdmissionError, AdmissionStage, Refusal, RefusalReason};
use crate::engine::model::{Body, Cause, FieldError, Object, Span, Workload};

/// Any object but a workload, whose validation is part of creating its pod.
pub fn object(object: &Object) -> Option<Refusal> {
    decoding(object, None).or_else(|| {
        let mut errors = Errors::of_field_errors(object);
        match &object.body {
            Body::LimitRange(limit_range) => policies::limit_range(limit_range, &mut errors),
            Body::Quota(quota) => policies::quota(quota, &mut errors),
            // The description of a live claim may lack its size.
            Body::Claim(_) if object.meta.live => {}
            Body::Claim(claim) => policies::claim(claim, "spec", &mut errors),
            Body::Autoscaler(autoscaler) => counts::autoscaler(autoscaler, &mut errors),
            _ => {}
        }
        Refusal::of(AdmissionStage::Validation, errors.0)
    })
}

/// A workload's fields outside its pod's resources.
pub fn workload(object: &Object, spec: &Workload) -> Vec<AdmissionError> {
    let mut errors = Errors::of_field_errors(object);
    counts::workload(spec, &mut errors);
    for (at, claim) in spec
        .claims
        .iter()
        .enumerate()
        .filter(|_| object.meta.kind == "StatefulSet")
    {
        policies::claim(
            claim,
            &format!("spec.volumeClaimTemplates[{at}].spec"),
            &mut errors,
        );
    }
    errors.0
}

/// What keeps the server from decoding an object: the first value that it cannot read, or else every unknown field.
///
/// `spec` stands in for a workload's own.
pub fn decoding(object: &Object, spec: Option<&Workload>) -> Option<Refusal> {
    let error = |span, sentence| AdmissionError {
        sentence,
        span,
        reason: RefusalReason::Reading,
    };
    let lists = spec.map_or_else(|| object.body.resource_lists(), Workload::resource_lists);
    let unparsable = lists
        .iter()
        .flat_map(|list| &list.entries)
        .find_map(|entry| Some(error(entry.span, entry.value.err()?.to_string())));
    let field_errors = |is_wanted: fn(&Cause) -> bool| {
        object
            .field_errors
            .iter()
            .filter(move |field_error| is_wanted(&field_error.cause))
    };
    let mistyped = field_errors(|cause| matches!(cause, Cause::WrongType { .. }))
        .map(|field_error| error(field_error.span, field_error.sentence.clone()));
    let first = mistyped
        .chain(unparsable)
        .min_by_key(|error| error.span.start)
        .or_else(|| {
            let unknown: Vec<&FieldError> =
                field_errors(|cause| matches!(cause, Cause::UnknownField(_))).collect();
            // kubectl sends keys in alphabetical order.
            let mut sentences: Vec<String> = unknown
                .iter()
                .map(|field_error| field_error.sentence.clone())
                .collect();
            sentences.sort();
            Some(error(
                unknown.first()?.span,
                format!("strict decoding error: {}", sentences.join(", ")),
            ))
        });
    Refusal::of(AdmissionStage::Validation, first.into_iter().collect())
}

/// The twin of `field.ErrorList`.
#[derive(Default)]
struct Errors(Vec<AdmissionError>);

impl Errors {
    fn of_field_errors(object: &Object) -> Errors {
        let invalid = object
            .field_errors
            .iter()
            .filter(|field_error| matches!(field_error.cause, Cause::Invalid));
        Errors(
            invalid
                .map(|field_error| AdmissionError {
                    sentence: field_error.sentence.clone(),
                    span: field_error.span,
                    reason: RefusalReason::Reading,
                })
                .collect(),
        )
    }

    fn add(&mut self, span: Span, path: &str, what: &str) {
        self.0
            .push(AdmissionError::invalid(span, format!("{path}: {what}")));
    }

    /// For a value that is a string in JSON, as a quantity is.
    fn invalid(&mut self, span: Span, path: &str, value: &str, why: &str) {
        self.add(span, path, &format!("Invalid value: \"{value}\": {why}"));
    }

    fn invalid_number(&mut self, span: Span, path: &str, value: i64, why: &str) {
        self.add(span, path, &format!("Invalid value: {value}: {why}"));
    }
}

const NOT_NEGATIVE: &str = "must be greater than or equal to 0";

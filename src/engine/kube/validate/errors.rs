//! A list of validation errors, like upstream's `field.ErrorList`.

use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::model::{Cause, FieldError, Object, Span};

pub const NOT_NEGATIVE: &str = "must be greater than or equal to 0";

#[derive(Default)]
pub struct Errors(pub Vec<AdmissionError>);

impl Errors {
    /// Starts with the invalid values that reading found.
    pub fn found_in_reading(object: &Object) -> Errors {
        let mut errors = Errors::default();
        for error in &object.field_errors {
            if matches!(error.cause, Cause::Invalid) {
                errors.0.push(from_field_error(error));
            }
        }
        errors
    }

    pub fn add(&mut self, span: Span, path: &str, detail: &str) {
        self.0
            .push(AdmissionError::invalid(span, format!("{path}: {detail}")));
    }

    /// For a value that is a string in JSON, as a quantity is.
    pub fn invalid(&mut self, span: Span, path: &str, value: &str, why: &str) {
        self.add(span, path, &format!("Invalid value: \"{value}\": {why}"));
    }

    pub fn invalid_number(&mut self, span: Span, path: &str, value: i64, why: &str) {
        self.add(span, path, &format!("Invalid value: {value}: {why}"));
    }
}

pub fn from_field_error(error: &FieldError) -> AdmissionError {
    AdmissionError {
        sentence: error.sentence.clone(),
        span: error.span,
        reason: RefusalReason::Reading,
    }
}

//! Which stage of the API server refuses an object, in which words, and why.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::engine::model::{Object, Span};
use crate::engine::quantity::{Key, Quantity};

/// More than any real object gets. It bounds the report when policies and workloads are both many.
const MAX_ERRORS: usize = 50;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub by: AdmissionStage,
    pub errors: Vec<AdmissionError>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AdmissionStage {
    Validation,
    LimitRange,
    Quota,
    PriorityClass,
    RuntimeClass,
}

#[derive(Clone, Debug)]
pub struct AdmissionError {
    /// The server's own.
    pub sentence: String,
    /// The text that is to blame; nowhere if that is the whole object.
    pub span: Span,
    pub reason: RefusalReason,
}

#[derive(Clone, Debug)]
pub enum RefusalReason {
    /// An amount that does not parse, or a field error that reading found.
    Reading,
    Invalid,
    /// `container` indexes the pod's containers; none stands for pod-level resources.
    RequestAboveLimit {
        container: Option<usize>,
        resource: Key,
    },
    OutOfRange(LimitViolation),
    /// `quota` indexes the namespace's quotas. Each key comes with the containers that lack it.
    MustSpecify {
        quota: usize,
        missing: Vec<(Key, Vec<String>)>,
    },
    /// `refused` is the kind of object that found no room: a Pod, a claim, a ReplicaSet.
    Exceeded {
        quota: usize,
        keys: Vec<Key>,
        refused: String,
    },
}

/// A bound of a LimitRange that is not kept.
#[derive(Clone, Debug)]
pub struct LimitViolation {
    pub limit_range: Rc<Object>,
    /// The container's index in the pod, unless the bound is on a whole pod or on a claim.
    pub container: Option<usize>,
    pub resource: Key,
    pub bound: Bound,
    pub allowed: Quantity,
    /// The amount at fault is in the input, and is not a default or missing.
    pub is_written: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Min,
    Max,
    Ratio,
}

impl AdmissionError {
    pub fn invalid(span: Span, sentence: String) -> AdmissionError {
        AdmissionError {
            sentence,
            span,
            reason: RefusalReason::Invalid,
        }
    }
}

impl Refusal {
    /// None if there is no error.
    pub fn of(by: AdmissionStage, mut errors: Vec<AdmissionError>) -> Option<Refusal> {
        if errors.is_empty() {
            return None;
        }
        errors.truncate(MAX_ERRORS);
        Some(Refusal { by, errors })
    }

    /// Sorted and each once, since the server's own order is a matter of chance.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences: Vec<String> = self
            .errors
            .iter()
            .map(|error| error.sentence.clone())
            .collect();
        sentences.sort_unstable();
        sentences.dedup();
        sentences
    }
}

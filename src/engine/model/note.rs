//! What a paste holds besides objects: the form that it came in, and a cluster's own complaints.

use serde::{Deserialize, Serialize};

use super::{Side, Span};
use crate::engine::quantity::Quantity;

/// The kind of a workload that a Compose service stands for.
pub const COMPOSE_KIND: &str = "Compose";

#[derive(Clone, Debug, Hash)]
pub struct InputNote {
    pub span: Span,
    pub kind: NoteKind,
}

#[derive(Clone, Debug, Hash)]
pub enum NoteKind {
    TakenFor(InputFormat),
    PastedError(PastedError),
}

/// Something other than a plain manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[serde(rename_all = "camelCase")]
pub enum InputFormat {
    Fragment,
    HelmValues,
    Compose,
    /// What `kubectl describe` or `kubectl get` prints.
    Kubectl,
    /// A `Chart.yaml` or a `kustomization.yaml`, which podfit does not apply.
    Recipe,
    /// A table of `kubectl get`, which has no amounts.
    Listing,
    HelmOutput,
    /// Prose, fences or prompts, which were passed over.
    Wrapped,
    /// No-break and invisible spaces, which kubectl would trip on.
    OddSpaces,
}

/// What a workload's figures rest on, where the input does not settle them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guess {
    /// A piece of a manifest, with no replica count.
    Fragment,
    /// Amounts with no `requests:` or `limits:` above them.
    BareAmounts,
    HelmValues,
    UnknownKind,
    /// `kubectl describe` does not show which init containers are sidecars.
    InitOrSidecar,
    /// Knative sets it no maximum.
    NoMaximum,
    /// Its operator starts pods as work arrives, with no maximum.
    OnDemand,
    /// Its operator adds containers, whose sizes the operator's own settings can change.
    OperatorDefaults,
}

/// An error sentence from a cluster.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct PastedError {
    /// The object that was refused, if the sentence names it.
    pub subject: Option<String>,
    pub kind: PastedErrorKind,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum PastedErrorKind {
    QuotaExceeded {
        quota: String,
        keys: Vec<Overrun>,
    },
    /// Each key, with the containers that lack it if the server named them.
    MustSpecify {
        quota: String,
        keys: Vec<(String, Vec<String>)>,
    },
    /// The cluster admits such a pod only where a quota has these scopes.
    NoQuotaForScopes(Vec<RequiredScope>),
    OutOfRange(OutOfRange),
    RequestAboveLimit {
        resource: String,
        request: Quantity,
        limit: Option<Quantity>,
    },
    /// Each of the scheduler's reasons, with how many nodes gave it.
    Unschedulable {
        nodes: u64,
        reasons: Vec<(u64, String)>,
    },
}

/// One expression of a quota's `scopeSelector`.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct RequiredScope {
    pub name: String,
    pub operator: String,
    pub values: Vec<String>,
}

/// One key of an exceeded quota.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Overrun {
    pub key: String,
    pub requested: Quantity,
    pub used: Quantity,
    pub hard: Quantity,
}

/// One broken rule of a LimitRange.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct OutOfRange {
    pub bound: RangeBound,
    pub resource: String,
    /// `Container`, `Pod` or `PersistentVolumeClaim`.
    pub per: String,
    pub allowed: Quantity,
    /// The side that is at fault; for a ratio, the one that is missing.
    pub side: Side,
    /// None if it is not set.
    pub found: Option<Quantity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeBound {
    Min,
    Max,
    Ratio,
}

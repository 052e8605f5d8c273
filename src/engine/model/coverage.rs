//! What became of each document. Every one ends in exactly one of four states.

use std::rc::Rc;

use super::{Span, Unsized};
use crate::engine::source::Unreadable;

#[derive(Clone, Debug)]
pub struct Document {
    /// Where a message about it points.
    pub span: Span,
    pub coverage: Coverage,
    /// It has a `kind`, so the text around it is meant as manifests too.
    pub is_object: bool,
    /// More than 1 where a long run of documents, such as a log's lines, is kept as one.
    pub count: u64,
}

/// Every reader returns one, so that no document can go unaccounted for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Coverage {
    Counted,
    Guessed(Guessed),
    NoPods(NoPods),
    /// It does or may run pods, and how many or how large is not known.
    NotCounted(NotCounted),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Guessed {
    Fragment,
    /// A whole object but for its `apiVersion` and `kind`, which may have been cut off.
    WithoutType,
    HelmValues,
    UnknownKind {
        kind: String,
    },
    /// `${NAME:=default}` was read as its default. Each is a name and its value.
    VariableDefaults(Vec<(String, String)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoPods {
    /// An object such as a ConfigMap.
    Kind,
    /// The `List` around objects, which are accounted for one by one.
    List,
    /// It has nothing to do with Kubernetes, as a `package.json` has not.
    Unrelated,
    /// Prose, fences and prompts around the manifests.
    Prose,
    /// Measurements, events and error messages.
    Observations,
    Empty,
    /// The workloads that it makes are in the input, and count in its place.
    MadeWorkloads,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NotCounted {
    /// An error says what could not be read: the whole document, or a value in it.
    Error,
    /// It shows signs of pods, in a shape that podfit does not know.
    UnknownKind {
        kind: String,
        name: String,
    },
    /// Its kind is known, but not all that its operator makes of it.
    InPart {
        kind: String,
        name: String,
    },
    /// The user's definition of its kind does not fit it.
    Mismatch {
        kind: String,
        name: String,
        /// The definition's key, and the path of what that found. None if no set found anything.
        found: Option<(&'static str, String)>,
    },
    /// A webhook adds to the pods of the workload with this name.
    Injection(String, Unsized),
    Release(Rc<Release>),
    /// A size that only the chart knows, such as `resourcesPreset: large`.
    ChartSize {
        key: String,
        value: String,
    },
    /// Values that leave the size of this part to the chart's defaults.
    ChartDefaults(String),
    /// The file that a Compose `include` or `extends` names.
    MissingComposeFile(String),
    /// A claim, by name, whose description lacks its size.
    ClaimSize(String),
    /// The description of a custom kind that shows signs of pods.
    DescribedKind {
        kind: String,
        name: String,
    },
    /// A `List` that lacks its end.
    CutOff,
    /// What kubectl or Helm printed in place of objects.
    CommandFailed(String),
    Unreadable(Unreadable),
    /// A `Chart.yaml`, a kustomization or a helmfile without the files that it names.
    ProjectFile,
    /// A table of `kubectl get`, which has no sizes.
    Listing,
    /// Part of a workload among a folder's files, such as a patch.
    PartialObject,
}

/// An object that has a controller install a chart or a folder of manifests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Release {
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
    /// The labels whose value names it on the objects that it makes.
    pub tracking_labels: &'static [&'static str],
    pub chart: Option<String>,
    /// The chart's repository, as an address or by name.
    pub repository: Option<String>,
    pub version: Option<String>,
    pub path: Option<String>,
}

impl Coverage {
    pub fn is_not_counted(&self) -> bool {
        matches!(self, Coverage::NotCounted(_))
    }

    /// It gives podfit nothing to work on.
    pub fn is_blank(&self) -> bool {
        matches!(
            self,
            Coverage::NoPods(NoPods::Unrelated | NoPods::Prose | NoPods::Empty)
        )
    }
}

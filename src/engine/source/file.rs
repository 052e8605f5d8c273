//! One file of the input, and the origins of a rendered one.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The name of the source that holds a team's policies and node pools, apart from what is pasted.
pub const HOUSE_RULES: &str = "house-rules.yaml";

/// A text to analyse: manifests in YAML or JSON, or anything else that podfit reads. It is cheap to
/// clone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Its path, with `/` between folders.
    pub(crate) name: Arc<str>,
    pub(crate) text: Arc<String>,
    #[serde(default)]
    pub(crate) provenance: Provenance,
    /// The format that it is known to be in. Without one, its text decides.
    #[serde(default)]
    pub(crate) read_as: Option<ReadAs>,
}

/// How a source came to be in the input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    /// It was pasted or named, so it is meant as input.
    #[default]
    Given,
    /// It is what another command printed.
    Piped,
    /// It came along with a folder, and may have nothing to do with Kubernetes.
    InFolder,
    /// It is there, but its text could not be had.
    Unreadable(Unreadable),
    /// The settings file names it as house rules.
    HouseRules,
    /// podfit made it from other sources, such as a chart's.
    #[serde(skip)]
    Rendered(Arc<Origins>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unreadable {
    /// Loading it would pass the limit on the input's size.
    TooLarge,
    DanglingLink,
    /// The system's or the browser's own sentence.
    Failed(String),
}

/// A format that the user, or a file's place in a project, can settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ReadAs {
    Manifest,
    Fragment,
    HelmValues,
    Compose,
}

impl Source {
    /// Findings in `text` give `name` as their file.
    pub fn new(name: impl AsRef<str>, text: impl Into<String>) -> Source {
        Source {
            name: name.as_ref().into(),
            text: Arc::new(text.into()),
            provenance: Provenance::Given,
            read_as: None,
        }
    }

    pub(crate) fn in_folder(name: impl AsRef<str>, text: impl Into<String>) -> Source {
        Source {
            provenance: Provenance::InFolder,
            ..Source::new(name, text)
        }
    }

    pub(crate) fn unreadable(name: impl AsRef<str>, why: Unreadable) -> Source {
        Source {
            provenance: Provenance::Unreadable(why),
            ..Source::new(name, "")
        }
    }

    pub(crate) fn is_house_rules(&self) -> bool {
        &*self.name == HOUSE_RULES || self.provenance == Provenance::HouseRules
    }
}

/// Where a rendered value was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub file: Arc<Source>,
    pub bytes: Range<usize>,
    /// `bytes` are the value itself as YAML, so a fix may edit it there. A template's action is not.
    pub is_editable: bool,
    /// For a chart's default: where the user's values would override it.
    pub values_path: Option<Arc<ValuesPath>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ValuesPath {
    pub keys: Vec<String>,
    /// The last mapping of the user's values, if there is one that may be edited.
    pub layer: Option<Origin>,
}

impl Origin {
    /// The mapping and the keys under which a fix sets this value, in place of editing it here.
    pub fn overridden_in(&self) -> Option<(&Origin, &[String])> {
        let path = self.values_path.as_ref()?;
        Some((path.layer.as_ref()?, &path.keys))
    }
}

/// Ranges of a rendered text with their origins, ordered by start. They nest, outermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origins(pub Vec<(Range<usize>, Origin)>);

impl Origins {
    /// The innermost range that holds `bytes`, or failing that, the last that starts before them.
    pub fn find(&self, bytes: &Range<usize>) -> Option<&(Range<usize>, Origin)> {
        let started = self
            .0
            .partition_point(|(range, _)| range.start <= bytes.start);
        let candidates = &self.0[..started];
        let holder = candidates.iter().rfind(|(range, _)| bytes.end <= range.end);
        holder.or(candidates.last())
    }
}

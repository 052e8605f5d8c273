//! One assumption, and what it can be about.

use serde::{Deserialize, Serialize};

use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assumption {
    pub what: Assumed,
    /// The namespace, the pool or the workload's id, unless it is about the whole input.
    pub subject: Option<String>,
    pub value: String,
    pub message: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Assumed {
    /// How many nodes DaemonSets run on.
    Nodes,
    /// Where objects with no namespace go.
    Namespace,
    StartSeconds,
    StopSeconds,
    /// How the input stands to a live quota's usage.
    Install,
    /// What the suggested LimitRange gives containers that ask for nothing.
    Defaults,
    /// How many pods a workload has, where the input does not settle it.
    Replicas,
    /// What its containers are, or what an operator or a mesh adds to them.
    Containers,
    /// What a node of a described pool has left for pods.
    Allocatable,
    /// The value of a `${NAME:=default}`.
    Variable,
    /// How many runs of a CronJob exist at once.
    Runs,
    /// A PriorityClass or RuntimeClass that is named and not in the input exists.
    Class,
    /// How a workload rolls, where the input does not say.
    Strategy,
    /// Helm tests do not run.
    HelmTests,
    /// What a node that podfit makes up runs besides the input.
    Agents,
    /// Whether a disk can follow its pod to another zone.
    Disks,
    /// The Kubernetes version, where Nodes set another than the default.
    Version,
}

pub(super) fn assume(
    what: Assumed,
    subject: Option<&str>,
    value: impl ToString,
    message: Phrase,
) -> Assumption {
    Assumption {
        what,
        subject: subject.map(str::to_owned),
        value: value.to_string(),
        message,
    }
}

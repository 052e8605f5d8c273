//! A pod, or the template of one.

use super::{
    Block, Claim, EmptyDir, Heap, Incident, Labels, Requirements, ResourceList, Scheduling, Span,
    Spanned,
};

#[derive(Clone, Debug, Default, Hash)]
pub struct PodTemplate {
    /// The field path of its spec, for the server's sentences: `spec` in a Pod,
    /// `spec.template.spec` in a Deployment.
    pub path: &'static str,
    pub labels: Labels,
    /// Those of its annotations that a mesh or another webhook reads.
    pub mesh: Labels,
    /// Init containers and sidecars in their order, then the regular ones.
    pub containers: Vec<Container>,
    /// Pod-level `spec.resources`, unless it is absent or null.
    pub resources: Option<Box<Requirements>>,
    /// `spec.overhead` as written. Admission sets it from the RuntimeClass.
    pub overhead: ResourceList,
    pub runtime_class: Option<Spanned<String>>,
    pub priority_class: Option<Spanned<String>>,
    /// `spec.priority`, which admission has set in a live pod.
    pub priority: Option<i64>,
    /// `preemptionPolicy: Never`, which admission copies from the class.
    pub never_preempts: bool,
    /// It has `activeDeadlineSeconds`, which a quota's `Terminating` scope looks for.
    pub has_deadline: bool,
    pub termination_grace_seconds: Option<i64>,
    /// The claim of each generic ephemeral volume.
    pub ephemeral_claims: Vec<Claim>,
    /// The PersistentVolumeClaims that its volumes name.
    pub claim_names: Vec<String>,
    pub empty_dirs: Vec<EmptyDir>,
    pub scheduling: Scheduling,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Container {
    pub name: String,
    pub role: Role,
    pub resources: Requirements,
    /// What a live pod's status says that it has now, which differs from the spec during a resize.
    pub actual: Option<Box<Requirements>>,
    pub readiness_delay_seconds: i64,
    pub heap: Option<Box<Heap>>,
    /// An operator or a webhook adds it, so it stands in no text.
    pub injected: bool,
    /// Where a finding about it points: its name, or else its first line.
    pub span: Span,
    /// Its own mapping, if a fix may add `resources:` to it.
    pub block: Option<Block>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    #[default]
    Regular,
    Init,
    /// An init container with `restartPolicy: Always`.
    Sidecar,
}

/// The `status` of a live Pod.
#[derive(Clone, Debug, Default, Hash)]
pub struct PodStatus {
    /// Its phase is Succeeded or Failed.
    pub finished: bool,
    pub qos: Option<Qos>,
    /// It has the condition `PodResizePending` with the reason `Infeasible`.
    pub resize_is_infeasible: bool,
    /// Its eviction, and the kills of its containers.
    pub incidents: Vec<Incident>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Qos {
    Guaranteed,
    Burstable,
    #[default]
    BestEffort,
}

impl Qos {
    pub fn name(self) -> &'static str {
        match self {
            Qos::Guaranteed => "Guaranteed",
            Qos::Burstable => "Burstable",
            Qos::BestEffort => "BestEffort",
        }
    }
}

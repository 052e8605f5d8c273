//! The Kubernetes versions that podfit follows, and all that differs between them.

use std::fmt;

use super::{Body, Inventory};

/// The minor number of a version 1.x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KubeVersion(u16);

/// A field or a value that versions treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    PodResources,
    ResourceClaims,
    WorkloadRef,
    SchedulingGroup,
    HostnameOverride,
    RestartPolicyRules,
    /// A container that restarts on a resize, in a pod that never restarts.
    ResizeRestart,
    AutoscalerTolerance,
    ScaleToZero,
    TargetWithoutGroup,
    StatefulSetMaxUnavailable,
    AttributesClassScope,
}

/// What an API server with default feature gates does with a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Works,
    /// The object is stored without it, and nothing says so.
    Dropped,
    /// The object is stored with it, and then does nothing.
    Ineffective,
    /// Strict decoding refuses the field.
    Unknown,
    /// Validation refuses the value.
    Refused,
}

impl KubeVersion {
    pub const OLDEST: KubeVersion = KubeVersion(31);
    pub const DEFAULT: KubeVersion = KubeVersion(34);
    pub const NEWEST: KubeVersion = KubeVersion(37);

    pub fn all() -> impl Iterator<Item = KubeVersion> + Clone {
        (KubeVersion::OLDEST.0..=KubeVersion::NEWEST.0).map(KubeVersion)
    }

    /// Reads `1.33` or `v1.32.9-eks-1a2b3c4`, whether or not podfit follows it.
    pub fn parse(text: &str) -> Option<KubeVersion> {
        let rest = text.trim().trim_start_matches('v').strip_prefix("1.")?;
        let minor = rest.split(['.', '-', '+']).next()?;
        minor.parse().ok().map(KubeVersion)
    }

    pub fn nearest_followed(self) -> KubeVersion {
        self.clamp(KubeVersion::OLDEST, KubeVersion::NEWEST)
    }

    pub fn support(self, feature: Feature) -> Support {
        match (feature, self.0) {
            (Feature::PodResources, ..=31) => Support::Unknown,
            (Feature::PodResources, 32..=33) => Support::Dropped,
            (Feature::ResourceClaims, ..=33) => Support::Dropped,
            (Feature::WorkloadRef, ..=34) => Support::Unknown,
            (Feature::SchedulingGroup, ..=35) => Support::Unknown,
            (Feature::WorkloadRef | Feature::SchedulingGroup, _) => Support::Dropped,
            (Feature::HostnameOverride | Feature::RestartPolicyRules, ..=33) => Support::Unknown,
            (Feature::HostnameOverride | Feature::RestartPolicyRules, 34) => Support::Dropped,
            (Feature::ResizeRestart, ..=32) => Support::Dropped,
            (Feature::ResizeRestart, _) => Support::Refused,
            (Feature::AutoscalerTolerance, ..=32) => Support::Unknown,
            (Feature::AutoscalerTolerance, 33..=34) => Support::Dropped,
            (Feature::ScaleToZero, ..=36) => Support::Refused,
            (Feature::TargetWithoutGroup, ..=33) => Support::Ineffective,
            (Feature::TargetWithoutGroup, _) => Support::Refused,
            (Feature::StatefulSetMaxUnavailable, ..=36) => Support::Dropped,
            (Feature::AttributesClassScope, ..=32) => Support::Refused,
            (Feature::AttributesClassScope, 33) => Support::Ineffective,
            _ => Support::Works,
        }
    }

    /// Istio goes by the oldest kubelet's version, not the API server's.
    pub fn istio_uses_native_sidecars(self) -> bool {
        self.0 >= 33
    }

    /// Before that, a StatefulSet with a bad template is stored, and only its pods are refused.
    pub fn validates_stateful_set_templates(self) -> bool {
        self.0 >= 34
    }
}

impl Inventory {
    /// No kubelet is newer than its API server, so this is the nearest to the cluster's version.
    pub fn newest_kubelet(&self) -> Option<KubeVersion> {
        self.kubelets().max()
    }

    pub fn kubelets(&self) -> impl Iterator<Item = KubeVersion> {
        self.objects.iter().filter_map(|object| match &object.body {
            Body::Node(node) => node.kubelet_version,
            _ => None,
        })
    }
}

impl Default for KubeVersion {
    fn default() -> KubeVersion {
        KubeVersion::DEFAULT
    }
}

impl fmt::Display for KubeVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "1.{}", self.0)
    }
}

impl Feature {
    /// As it is written in a manifest.
    pub fn field(self) -> &'static str {
        match self {
            Feature::PodResources => "spec.resources",
            Feature::ResourceClaims => "resourceClaims",
            Feature::WorkloadRef => "workloadRef",
            Feature::SchedulingGroup => "schedulingGroup",
            Feature::HostnameOverride => "hostnameOverride",
            Feature::RestartPolicyRules => "restartPolicyRules",
            Feature::ResizeRestart => "resizePolicy",
            Feature::AutoscalerTolerance => "tolerance",
            Feature::ScaleToZero => "minReplicas: 0",
            Feature::TargetWithoutGroup => "scaleTargetRef: {apiVersion: \"\"}",
            Feature::StatefulSetMaxUnavailable => "maxUnavailable",
            Feature::AttributesClassScope => "VolumeAttributesClass",
        }
    }

    /// Some version that podfit follows refuses it, or counts the pod in another way.
    pub fn changes_the_answer(self) -> bool {
        !matches!(
            self,
            Feature::ResourceClaims | Feature::StatefulSetMaxUnavailable
        )
    }
}

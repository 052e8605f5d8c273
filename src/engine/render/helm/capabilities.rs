//! `.Capabilities`, as `helm template` has them without a cluster.

use super::metadata::Metadata;
use super::release::Release;
use crate::engine::render::error::RenderError;
use crate::engine::render::template::{Constraints, ListType, Struct, StructType, Value, Version};

/// The version of Kubernetes that Helm 4.2 was built with.
const DEFAULT_KUBE_VERSION: &str = "v1.36.0";

const HELM_VERSION: [(&str, &str); 5] = [
    ("Version", "v4.2.0"),
    ("GitCommit", ""),
    ("GitTreeState", "clean"),
    ("GoVersion", "go1.26.3"),
    ("KubeClientVersion", "v1.36"),
];

/// The groups and versions that Helm 4.2 knows. They do not depend on `--kube-version`.
const API_VERSIONS: [(&str, &[&str]); 23] = [
    ("", &["v1"]),
    (
        "admissionregistration.k8s.io/",
        &["v1", "v1alpha1", "v1beta1"],
    ),
    ("internal.apiserver.k8s.io/", &["v1alpha1"]),
    ("apps/", &["v1", "v1beta1", "v1beta2"]),
    ("authentication.k8s.io/", &["v1", "v1alpha1", "v1beta1"]),
    ("authorization.k8s.io/", &["v1", "v1beta1"]),
    ("autoscaling/", &["v1", "v2"]),
    ("batch/", &["v1", "v1beta1"]),
    ("certificates.k8s.io/", &["v1", "v1beta1", "v1alpha1"]),
    ("coordination.k8s.io/", &["v1alpha2", "v1beta1", "v1"]),
    ("discovery.k8s.io/", &["v1", "v1beta1"]),
    ("events.k8s.io/", &["v1", "v1beta1"]),
    ("extensions/", &["v1beta1"]),
    (
        "flowcontrol.apiserver.k8s.io/",
        &["v1", "v1beta1", "v1beta2", "v1beta3"],
    ),
    ("networking.k8s.io/", &["v1", "v1beta1"]),
    ("node.k8s.io/", &["v1", "v1alpha1", "v1beta1"]),
    ("policy/", &["v1", "v1beta1"]),
    ("rbac.authorization.k8s.io/", &["v1", "v1beta1", "v1alpha1"]),
    (
        "resource.k8s.io/",
        &["v1", "v1beta2", "v1beta1", "v1alpha3"],
    ),
    ("scheduling.k8s.io/", &["v1alpha2", "v1beta1", "v1"]),
    ("storage.k8s.io/", &["v1beta1", "v1", "v1alpha1"]),
    ("storagemigration.k8s.io/", &["v1beta1"]),
    ("apiextensions.k8s.io/", &["v1beta1", "v1"]),
];

/// It fails if the chart's `kubeVersion` rules the version out.
pub fn of(release: &Release, chart: &Metadata) -> Result<Value, RenderError> {
    let given = release
        .kube_version
        .as_deref()
        .unwrap_or(DEFAULT_KUBE_VERSION)
        .trim();
    let full = format!("v{}", given.strip_prefix('v').unwrap_or(given));
    // A vendor's suffix, as in `v1.33.4-gke.1`, would make it a prerelease.
    let plain = full.split(['-', '+']).next().unwrap_or_default().to_owned();
    let Some(version) = Version::parse(&plain).filter(|_| plain.contains('.')) else {
        let given = given.to_owned();
        return Err(RenderError::new(None, move |language| {
            language.helm_bad_kube_version(&given)
        }));
    };
    let wanted = chart.string("kubeVersion");
    if !wanted.is_empty()
        && !Constraints::parse(&wanted).is_some_and(|wanted| wanted.allow(&version))
    {
        let origin = chart.origin("kubeVersion");
        return Err(RenderError::new(origin, move |language| {
            language.helm_kube_version_refused(&wanted, &full)
        }));
    }

    let kube_version = Struct {
        of: StructType::KubeVersion,
        fields: vec![
            ("Version", full.into()),
            ("Major", version.0.major.to_string().into()),
            ("Minor", version.0.minor.to_string().into()),
        ],
        string: Some(plain),
    };
    let helm_version = Struct {
        of: StructType::HelmVersion,
        fields: HELM_VERSION
            .map(|(field, value)| (field, value.into()))
            .into(),
        string: None,
    };
    let mut api_versions: Vec<Value> = Vec::new();
    for (group, versions) in API_VERSIONS {
        api_versions.extend(
            versions
                .iter()
                .map(|version| format!("{group}{version}").into()),
        );
    }
    api_versions.extend(
        release
            .api_versions
            .iter()
            .map(|extra| extra.as_str().into()),
    );
    let fields = vec![
        ("KubeVersion", kube_version.into()),
        (
            "APIVersions",
            Value::typed_list(api_versions, ListType::ApiVersions),
        ),
        ("HelmVersion", helm_version.into()),
    ];
    Ok(Struct {
        of: StructType::Capabilities,
        fields,
        string: None,
    }
    .into())
}

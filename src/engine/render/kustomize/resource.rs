//! An object during a build, with the names that it has had.

use std::fmt;

use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::text::Language;

/// The namespace of objects that have none. No real namespace can have this name.
pub const CLUSTER_SCOPE: &str = "_non_namespaceable_";

/// Group, version and kind. As a filter, an empty part matches anything.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Gvk<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
}

impl<'a> Gvk<'a> {
    pub fn new(api_version: &'a str, kind: &'a str) -> Gvk<'a> {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Gvk {
            group,
            version,
            kind,
        }
    }

    pub fn of(object: &'a Data) -> Gvk<'a> {
        let text = |key| object.get(key).text().unwrap_or_default();
        Gvk::new(text("apiVersion"), text("kind"))
    }

    pub fn selects(self, other: Gvk) -> bool {
        let matches = |wanted: &str, found: &str| wanted.is_empty() || wanted == found;
        matches(self.kind, other.kind)
            && matches(self.group, other.group)
            && matches(self.version, other.version)
    }

    /// Kustomize knows the kinds of Kubernetes 1.21, and gives all others a namespace.
    pub fn is_cluster_scoped(self) -> bool {
        let kinds: &[&str] = match self.group {
            "" => &["ComponentStatus", "Namespace", "Node", "PersistentVolume"],
            "admissionregistration.k8s.io" => &[
                "MutatingWebhookConfiguration",
                "ValidatingWebhookConfiguration",
            ],
            "apiextensions.k8s.io" => &["CustomResourceDefinition"],
            "apiregistration.k8s.io" => &["APIService"],
            "certificates.k8s.io" => &["CertificateSigningRequest"],
            "flowcontrol.apiserver.k8s.io" if self.version == "v1beta1" => {
                &["FlowSchema", "PriorityLevelConfiguration"]
            }
            "networking.k8s.io" => &["IngressClass"],
            "node.k8s.io" => &["RuntimeClass"],
            "policy" => &["PodSecurityPolicy"],
            "rbac.authorization.k8s.io" => &["ClusterRole", "ClusterRoleBinding"],
            "scheduling.k8s.io" => &["PriorityClass"],
            "storage.k8s.io" => &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"],
            _ => &[],
        };
        kinds.contains(&self.kind) && matches!(self.version, "v1" | "v1beta1")
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id<'a> {
    pub gvk: Gvk<'a>,
    pub name: &'a str,
    /// `default` if none is written, and [`CLUSTER_SCOPE`] if the kind has none.
    pub namespace: &'a str,
}

impl<'a> Id<'a> {
    pub fn new(gvk: Gvk<'a>, name: &'a str, namespace: &'a str) -> Id<'a> {
        let namespace = match namespace {
            _ if gvk.is_cluster_scoped() => CLUSTER_SCOPE,
            "" => "default",
            written => written,
        };
        Id {
            gvk,
            name,
            namespace,
        }
    }

    pub fn of(object: &'a Data) -> Id<'a> {
        let metadata = object.get("metadata");
        let text = |key| metadata.get(key).text().unwrap_or_default();
        Id::new(Gvk::of(object), text("name"), text("namespace"))
    }
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.namespace {
            CLUSTER_SCOPE | "default" => write!(out, "{}/{}", self.gvk.kind, self.name),
            namespace => write!(out, "{}/{namespace}/{}", self.gvk.kind, self.name),
        }
    }
}

struct PreviousId {
    kind: String,
    name: String,
    namespace: String,
}

#[derive(Default)]
pub struct Resource {
    pub object: Data,
    /// Patches and references may go on using these. The oldest is first.
    previous_ids: Vec<PreviousId>,
    pub prefixes: Vec<String>,
    pub suffixes: Vec<String>,
    /// A generator made it, and its name is to end in a hash of its data.
    pub needs_hash: bool,
    pub is_from_chart: bool,
    /// The `vars` that take their value from it.
    pub vars: Vec<String>,
}

impl Resource {
    pub fn new(object: Data) -> Resource {
        Resource {
            object,
            ..Resource::default()
        }
    }

    pub fn id(&self) -> Id<'_> {
        Id::of(&self.object)
    }

    pub fn previous_ids(&self) -> impl Iterator<Item = Id<'_>> {
        self.previous_ids.iter().map(|previous| Id {
            gvk: Gvk {
                kind: &previous.kind,
                ..Gvk::of(&self.object)
            },
            name: &previous.name,
            namespace: &previous.namespace,
        })
    }

    pub fn all_ids(&self) -> impl Iterator<Item = Id<'_>> {
        self.previous_ids().chain([self.id()])
    }

    pub fn original_id(&self) -> Id<'_> {
        self.previous_ids().next().unwrap_or_else(|| self.id())
    }

    /// Empty if none is written.
    pub fn written_namespace(&self) -> &str {
        let namespace = self.object.at(&["metadata", "namespace"]);
        namespace.text().unwrap_or_default()
    }

    /// Call before a change that may rename it.
    pub fn remember_id(&mut self) {
        let id = self.id();
        if self.previous_ids().last() == Some(id) {
            return;
        }
        let previous = PreviousId {
            kind: id.gvk.kind.to_owned(),
            name: id.name.to_owned(),
            namespace: id.namespace.to_owned(),
        };
        self.previous_ids.push(previous);
    }
}

/// The indices of the resources that have, or have had, an id that `is_wanted`.
pub fn find(resources: &[Resource], is_wanted: impl Fn(Id) -> bool) -> Vec<usize> {
    let matches = |index: &usize| resources[*index].all_ids().any(&is_wanted);
    (0..resources.len()).filter(matches).collect()
}

/// How many ids a search of `resources` looks at.
pub fn search_steps(resources: &[Resource]) -> usize {
    let ids = |resource: &Resource| 1 + resource.previous_ids.len();
    resources.iter().map(ids).sum()
}

pub fn check_unique(resources: &[Resource]) -> Result<(), RenderError> {
    let mut seen = foldhash::HashSet::default();
    for resource in resources {
        let id = resource.id();
        if !seen.insert(id) {
            let name = resource.object.at(&["metadata", "name"]);
            return Err(name.error(Language::kustomize_duplicate, &id.to_string()));
        }
    }
    Ok(())
}

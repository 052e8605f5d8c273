//! Which lists a strategic-merge patch merges, and by which keys. It replaces all others.

use super::resource::Gvk;
use crate::engine::render::data::Data;

/// A field of a built-in kind. A list and its items share one.
pub struct BuiltIn {
    /// An empty slice merges a list of scalars by value.
    merge_keys: Option<&'static [&'static str]>,
    fields: &'static [(&'static str, &'static BuiltIn)],
}

const fn object(fields: &'static [(&'static str, &'static BuiltIn)]) -> BuiltIn {
    BuiltIn {
        merge_keys: None,
        fields,
    }
}

const fn list(keys: &'static [&'static str]) -> BuiltIn {
    BuiltIn {
        merge_keys: Some(keys),
        fields: &[],
    }
}

static BY_NAME: BuiltIn = list(&["name"]);
static METADATA: BuiltIn = object(&[
    ("finalizers", &list(&[])),
    ("ownerReferences", &list(&["uid"])),
]);
static CONTAINERS: BuiltIn = BuiltIn {
    merge_keys: Some(&["name"]),
    fields: &[
        ("env", &BY_NAME),
        ("ports", &list(&["containerPort", "protocol"])),
        ("volumeDevices", &list(&["devicePath"])),
        ("volumeMounts", &list(&["mountPath"])),
    ],
};
static POD_SPEC: BuiltIn = object(&[
    ("containers", &CONTAINERS),
    ("initContainers", &CONTAINERS),
    ("ephemeralContainers", &CONTAINERS),
    ("hostAliases", &list(&["ip"])),
    ("imagePullSecrets", &BY_NAME),
    (
        "topologySpreadConstraints",
        &list(&["topologyKey", "whenUnsatisfiable"]),
    ),
    ("volumes", &BY_NAME),
]);
static POD: BuiltIn = object(&[("metadata", &METADATA), ("spec", &POD_SPEC)]);
static POD_TEMPLATE: BuiltIn = object(&[("metadata", &METADATA), ("template", &POD)]);
static WORKLOAD: BuiltIn = object(&[("metadata", &METADATA), ("spec", &POD_TEMPLATE)]);
static CRON_JOB: BuiltIn = object(&[
    ("metadata", &METADATA),
    ("spec", &object(&[("jobTemplate", &WORKLOAD)])),
]);
static SERVICE: BuiltIn = object(&[
    ("metadata", &METADATA),
    ("spec", &object(&[("ports", &list(&["port", "protocol"]))])),
]);
static SERVICE_ACCOUNT: BuiltIn = object(&[("metadata", &METADATA), ("secrets", &BY_NAME)]);
static WEBHOOKS: BuiltIn = object(&[("metadata", &METADATA), ("webhooks", &BY_NAME)]);
static OTHER: BuiltIn = object(&[("metadata", &METADATA)]);

#[derive(Clone, Copy)]
pub enum Schema<'a> {
    Unknown,
    BuiltIn(&'static BuiltIn),
    /// A part of the document that `openapi` names.
    Custom {
        node: &'a Data,
        document: &'a Data,
    },
}

impl<'a> Schema<'a> {
    /// A custom `openapi` document takes the place of all built-in kinds.
    pub fn of(gvk: Gvk, openapi: Option<&'a Data>) -> Schema<'a> {
        if gvk.kind.is_empty() {
            return Schema::Unknown;
        }
        match openapi {
            Some(document) => Schema::custom(gvk, document),
            None => Schema::built_in(gvk),
        }
    }

    fn built_in(gvk: Gvk) -> Schema<'a> {
        Schema::BuiltIn(match (gvk.group, gvk.version, gvk.kind) {
            ("apps", "v1", "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet")
            | ("batch", "v1", "Job")
            | ("", "v1", "ReplicationController") => &WORKLOAD,
            ("batch", "v1" | "v1beta1", "CronJob") => &CRON_JOB,
            ("", "v1", "Pod") => &POD,
            ("", "v1", "PodTemplate") => &POD_TEMPLATE,
            ("", "v1", "Service") => &SERVICE,
            ("", "v1", "ServiceAccount") => &SERVICE_ACCOUNT,
            (
                "admissionregistration.k8s.io",
                _,
                "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration",
            ) => &WEBHOOKS,
            ("" | "networking.k8s.io" | "policy" | "rbac.authorization.k8s.io", _, _) => &OTHER,
            _ if gvk.is_cluster_scoped() => &OTHER,
            _ => return Schema::Unknown,
        })
    }

    fn custom(gvk: Gvk, document: &'a Data) -> Schema<'a> {
        let is_wanted = |entry: &Data| {
            let text = |key| entry.get(key).str().unwrap_or_default();
            (text("group"), text("version"), text("kind")) == (gvk.group, gvk.version, gvk.kind)
        };
        for (_, node) in document.get("definitions").entries() {
            let kinds = node.get("x-kubernetes-group-version-kind").items();
            if kinds.iter().any(is_wanted) {
                return Schema::Custom { node, document };
            }
        }
        Schema::Unknown
    }

    fn resolve(node: &'a Data, document: &'a Data) -> Schema<'a> {
        let node = match node.get("$ref").str() {
            Some(link) => document.at(&["definitions", link.trim_start_matches("#/definitions/")]),
            None => node,
        };
        if node.is_null() {
            return Schema::Unknown;
        }
        Schema::Custom { node, document }
    }

    pub fn field(self, key: &str) -> Schema<'a> {
        match self {
            Schema::Unknown => Schema::Unknown,
            Schema::BuiltIn(schema) => match schema.fields.iter().find(|field| field.0 == key) {
                Some((_, field)) => Schema::BuiltIn(field),
                None => Schema::Unknown,
            },
            Schema::Custom { node, document } => match node.at(&["properties", key]) {
                property if property.is_null() => {
                    Schema::resolve(node.get("additionalProperties"), document)
                }
                property => Schema::resolve(property, document),
            },
        }
    }

    pub fn items(self) -> Schema<'a> {
        match self {
            Schema::Custom { node, document } => Schema::resolve(node.get("items"), document),
            _ => self,
        }
    }

    /// None if a patch replaces this list.
    pub fn merge_keys(self) -> Option<Vec<&'a str>> {
        let node = match self {
            Schema::Unknown => return None,
            Schema::BuiltIn(schema) => return schema.merge_keys.map(<[_]>::to_vec),
            Schema::Custom { node, .. } => node,
        };
        let strategies = node.get("x-kubernetes-patch-strategy").str()?;
        if !strategies.split(',').any(|strategy| strategy == "merge") {
            return None;
        }
        let keys = match node.get("x-kubernetes-list-map-keys").items() {
            [] => std::slice::from_ref(node.get("x-kubernetes-patch-merge-key")),
            keys => keys,
        };
        Some(keys.iter().filter_map(Data::str).collect())
    }
}

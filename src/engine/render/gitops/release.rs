//! A release is an object that has a controller deploy a folder or a chart.

use std::sync::Arc;

use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::engine::render::kustomize::Gvk;
use crate::engine::render::rendered::Rendered;
use crate::engine::render::target::TargetKind;

/// In the order in which they are followed. A HelmRelease comes last, since the others may bring
/// its values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReleaseKind {
    Kustomization,
    Application,
    HelmRelease,
}

impl ReleaseKind {
    pub fn of(object: &Data) -> Option<ReleaseKind> {
        let gvk = Gvk::of(object);
        match (gvk.group, gvk.kind) {
            ("kustomize.toolkit.fluxcd.io", "Kustomization") => Some(ReleaseKind::Kustomization),
            ("argoproj.io", "Application") => Some(ReleaseKind::Application),
            ("helm.toolkit.fluxcd.io", "HelmRelease") => Some(ReleaseKind::HelmRelease),
            _ => None,
        }
    }
}

/// False only if `text` certainly holds none, so that it need not be parsed for them.
pub fn may_hold_releases(text: &str) -> bool {
    text.contains(".toolkit.fluxcd.io/v") || text.contains("argoproj.io/v")
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReleaseId {
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl ReleaseId {
    pub fn of(object: &Data) -> ReleaseId {
        ReleaseId {
            kind: text(object, &["kind"]).to_owned(),
            namespace: object
                .at(&["metadata", "namespace"])
                .text()
                .map(str::to_owned),
            name: text(object, &["metadata", "name"]).to_owned(),
        }
    }
}

/// Where a HelmRelease's chart is published, which other objects than the release say.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartAddress {
    /// Its name, or its whole address in a registry.
    pub chart: String,
    pub repository: Option<String>,
    pub version: Option<String>,
}

/// What following one release gave. It is filled step by step, so that a failure still says which
/// files it was about.
#[derive(Default)]
pub struct Deployment {
    /// The first folder or chart that was found for it. None if there is none in the tree.
    pub source: Option<(String, TargetKind)>,
    /// One of its sources is not in the tree.
    pub is_partial: bool,
    pub missing_chart: Option<ChartAddress>,
    pub objects: Vec<Data>,
    pub files: Vec<Arc<str>>,
    /// The charts and kustomizations that it stands for.
    pub folders: Vec<String>,
    pub errors: Vec<RenderError>,
}

impl Deployment {
    pub fn found(&mut self, folder: &str, kind: TargetKind) {
        self.source.get_or_insert((folder.to_owned(), kind));
    }

    /// Puts the objects that name no namespace into `namespace`, as the controller does.
    pub fn default_namespace(&mut self, namespace: &Data) {
        if namespace.text().is_none_or(str::is_empty) {
            return;
        }
        for object in &mut self.objects {
            let has_none = text(object, &["metadata", "namespace"]).is_empty();
            if has_none && !Gvk::of(object).is_cluster_scoped() {
                *object.entry("metadata").entry("namespace") = namespace.clone();
            }
        }
    }

    /// Flux's `commonMetadata`, which leaves pod templates and selectors alone.
    pub fn add_metadata(&mut self, common: &Data) {
        for object in &mut self.objects {
            for key in ["labels", "annotations"] {
                for (name, value) in common.get(key).entries() {
                    *object.entry("metadata").entry(key).entry(name) = value.clone();
                }
            }
        }
    }
}

/// What `rendered` becomes when it is installed into `namespace`.
pub fn in_namespace(rendered: &Rendered, namespace: &str) -> Result<Rendered, RenderError> {
    let mut deployment = Deployment {
        objects: rendered.documents()?,
        ..Deployment::default()
    };
    deployment.default_namespace(&Value::String(namespace.to_owned()).into());
    Ok(Rendered::from_documents(&deployment.objects))
}

/// The scalar at `path`; empty if there is none.
pub fn text<'a>(data: &'a Data, path: &[&str]) -> &'a str {
    data.at(path).text().unwrap_or_default()
}

/// The path of the file that `data` was written in.
pub fn file_of(data: &Data) -> &str {
    data.origin.as_ref().map_or("", |origin| &origin.file.name)
}

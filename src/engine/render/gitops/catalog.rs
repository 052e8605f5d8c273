//! The objects that releases refer to: their sources, and ConfigMaps and Secrets of values.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::release::text;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

const KINDS: [&str; 8] = [
    "ArtifactGenerator",
    "Bucket",
    "ConfigMap",
    "GitRepository",
    "HelmChart",
    "HelmRepository",
    "OCIRepository",
    "Secret",
];

/// Where a release or another object stands. A repository often describes several clusters, whose
/// objects have the same names.
#[derive(Clone)]
pub struct Place {
    /// The file or kustomization of the input that it comes from in the end.
    pub path: String,
    /// The first release on the way from there, by its number. None for the input's own objects.
    pub lineage: Option<usize>,
    /// That release deploys itself, so it and what it deploys are a whole cluster.
    pub is_cluster: bool,
}

#[derive(Default)]
pub struct Catalog {
    by_kind: foldhash::HashMap<String, Vec<(Data, Place)>>,
}

impl Catalog {
    pub fn add(&mut self, object: &Data, place: &Place) {
        let kind = text(object, &["kind"]);
        if KINDS.contains(&kind) {
            let known = self.by_kind.entry(kind.to_owned()).or_default();
            known.push((object.clone(), place.clone()));
        }
    }

    /// The objects of `kind` that a release at `from` may mean and that `is_wanted`: only the
    /// nearest, which is most often one.
    pub fn nearest(
        &self,
        kind: &str,
        from: &Place,
        is_wanted: impl Fn(&Data) -> bool,
    ) -> Vec<&Data> {
        let mut nearest = Vec::new();
        let mut best = (false, 0, false);
        for (object, place) in self.by_kind.get(kind).into_iter().flatten() {
            let is_related = place.lineage == from.lineage;
            let is_elsewhere = !is_related && (place.is_cluster || from.is_cluster);
            if is_elsewhere || !is_wanted(object) {
                continue;
            }
            let folders = place.path.split('/').zip(from.path.split('/'));
            let shared_folders = folders.take_while(|(a, b)| a == b).count();
            let closeness = (is_related, shared_folders, place.lineage.is_some());
            if closeness > best {
                best = closeness;
                nearest.clear();
            }
            if closeness == best {
                nearest.push(object);
            }
        }
        nearest
    }

    /// The object that `reference` of `release` names by `kind`, `name` and perhaps `namespace`.
    pub fn find(
        &self,
        reference: &Data,
        release: &Data,
        from: &Place,
    ) -> Result<Option<&Data>, RenderError> {
        let name = text(reference, &["name"]);
        let namespace = reference.get("namespace").text();
        let namespace = namespace.or(release.at(&["metadata", "namespace"]).text());
        let is_wanted = |object: &Data| {
            // An object with no namespace gets one when it is applied.
            let own_namespace = object.at(&["metadata", "namespace"]).text();
            let may_be_there = own_namespace.zip(namespace).is_none_or(|(a, b)| a == b);
            text(object, &["metadata", "name"]) == name && may_be_there
        };
        let found = self.nearest(text(reference, &["kind"]), from, is_wanted);
        if found.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(reference.error(Language::gitops_ambiguous, &describe(reference)));
        }
        Ok(found.first().copied())
    }
}

/// A reference as `Kind/name`.
pub fn describe(reference: &Data) -> String {
    format!(
        "{}/{}",
        text(reference, &["kind"]),
        text(reference, &["name"])
    )
}

/// The keys of a ConfigMap or a Secret with their text, which is None if it is encrypted.
pub fn pairs(object: &Data) -> Vec<(&str, Option<Data>)> {
    let is_secret = text(object, &["kind"]) == "Secret";
    let mut pairs = Vec::new();
    for section in ["data", "stringData"] {
        for (key, value) in object.get(section).entries() {
            let written = value.text().unwrap_or_default();
            let plain = if written.starts_with("ENC[") {
                None
            } else if is_secret && section == "data" {
                decode(written).map(|decoded| value.derive(Value::String(decoded)))
            } else {
                Some(value.clone())
            };
            // SOPS may also encrypt a generator's whole file, value by value.
            let is_readable = |plain: &Data| !plain.text().unwrap_or_default().contains("ENC[AES");
            pairs.push((key.as_str(), plain.filter(is_readable)));
        }
    }
    pairs
}

fn decode(base64: &str) -> Option<String> {
    let bytes = STANDARD.decode(base64.replace(['\r', '\n'], "")).ok()?;
    String::from_utf8(bytes).ok()
}

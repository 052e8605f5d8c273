//! What every kind of release is rendered with.

use super::catalog::{Catalog, Place};
use super::charts::GivenChart;
use super::release::{Deployment, file_of, text};
use super::repositories::Repositories;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::kustomize::{self, Builder};
use crate::engine::source::{FileTree, Provenance, Source, path};
use crate::text::Language;

pub struct Context<'a> {
    pub tree: &'a dyn FileTree,
    pub kube_version: Option<&'a str>,
    /// For releases that name none.
    pub namespace: &'a str,
    pub charts: Vec<GivenChart>,
    pub catalog: Catalog,
    pub repositories: Repositories<'a>,
}

/// A path in a repository that is in the tree.
pub struct Located {
    pub top: String,
    pub path: String,
}

impl Context<'_> {
    pub fn locate(&mut self, url: &str, relative: &str, release: &Data) -> Option<Located> {
        let top = self.repositories.locate(url, relative, file_of(release))?;
        let path = path::join(&top, relative.trim_start_matches('/'));
        Some(Located { top, path })
    }

    /// Finds `relative` in the Flux source that `reference` names.
    pub fn locate_in_source(
        &mut self,
        reference: &Data,
        relative: &str,
        release: &Data,
        place: &Place,
    ) -> Result<Option<Located>, RenderError> {
        if text(reference, &["kind"]) == "ExternalArtifact" {
            let copied_from = self.path_before_copy(text(reference, &["name"]), relative, place);
            return Ok(copied_from.and_then(|path| self.locate("", &path, release)));
        }
        let source = self.catalog.find(reference, release, place)?;
        let url = source
            .map_or("", |source| text(source, &["spec", "url"]))
            .to_owned();
        Ok(self.locate(&url, relative, release))
    }

    /// An ArtifactGenerator copies folders of a repository into a source of their own.
    fn path_before_copy(&self, artifact: &str, relative: &str, place: &Place) -> Option<String> {
        let is_wanted = |entry: &&Data| text(entry, &["name"]) == artifact;
        let makes_it = |generator: &Data| {
            let artifacts = generator.at(&["spec", "artifacts"]).items();
            artifacts.iter().any(|entry| is_wanted(&entry))
        };
        let generator = *self
            .catalog
            .nearest("ArtifactGenerator", place, makes_it)
            .first()?;
        let entry = generator
            .at(&["spec", "artifacts"])
            .items()
            .iter()
            .find(is_wanted)?;
        let relative = path::clean(relative.trim_start_matches('/'));
        let mut origins = Vec::new();
        for copy in entry.get("copy").items() {
            let (_, from) = text(copy, &["from"]).split_once('/')?;
            let to = path::clean(text(copy, &["to"]).strip_prefix("@artifact/")?);
            let rest = if to == relative {
                Some("")
            } else {
                path::below(&to, &relative)
            };
            if rest.is_some() || path::below(&relative, &to).is_some() {
                // Anything but one whole folder would have to be put together first.
                if !copy.get("exclude").is_null() {
                    return None;
                }
                origins.push(path::join(from.strip_suffix("**")?, rest?));
            }
        }
        if origins.len() == 1 {
            origins.pop()
        } else {
            None
        }
    }

    /// The file at `path`, which `entry` names. It becomes one of the release's own.
    pub fn file(
        &self,
        path: &str,
        entry: &Data,
        into: &mut Deployment,
    ) -> Result<Source, RenderError> {
        let Some(file) = self.tree.file(path) else {
            return Err(entry.error(Language::kustomize_missing, path));
        };
        into.files.push(path.into());
        if matches!(file.provenance, Provenance::Unreadable(_)) {
            return Err(entry.error(Language::kustomize_unreadable, path));
        }
        Ok(file)
    }

    /// The kustomization in `folder`, for a controller to change before it is built.
    pub fn load(
        &self,
        folder: &str,
        entry: &Data,
        into: &mut Deployment,
    ) -> Result<Data, RenderError> {
        into.folders.push(folder.to_owned());
        into.files
            .extend(kustomize::references(self.tree, folder).files);
        Builder::new(self.tree, self.kube_version).load(folder, entry)
    }

    /// Builds `kustomization`, with `documents` as its first resources.
    pub fn build(
        &self,
        folder: &str,
        kustomization: &Data,
        documents: Vec<Data>,
        into: &mut Deployment,
    ) -> Result<Vec<Data>, RenderError> {
        let built =
            Builder::new(self.tree, self.kube_version).build(folder, kustomization, documents)?;
        into.files.extend(built.files);
        into.folders.extend(built.included);
        Ok(built.objects)
    }
}

/// Lets the settings of a release take the place of a kustomization's, or add to its lists.
pub fn edit_kustomization(kustomization: &mut Data, settings: &Data) {
    for key in ["namePrefix", "nameSuffix"] {
        if !text(settings, &[key]).is_empty() {
            *kustomization.entry(key) = settings.get(key).clone();
        }
    }
    for key in [
        "patches",
        "components",
        "patchesStrategicMerge",
        "patchesJson6902",
    ] {
        for item in settings.get(key).items() {
            kustomization.entry(key).push(item.clone());
        }
    }
}

/// Adds `entry` to the list `key` in place of the one that has its `name`.
pub fn replace_named(kustomization: &mut Data, key: &str, entry: Data) {
    let list = kustomization.entry(key);
    match list
        .items_mut()
        .iter_mut()
        .find(|old| old.get("name") == entry.get("name"))
    {
        Some(old) => *old = entry,
        None => list.push(entry),
    }
}

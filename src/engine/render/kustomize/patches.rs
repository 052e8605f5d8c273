//! `patches`, and the older `patchesStrategicMerge` and `patchesJson6902`.

use super::fields::{check_known, field, invalid, is_set, required, string};
use super::json_patch;
use super::loader::{Loader, is_inline, objects};
use super::metadata::normalize_pairs;
use super::resource::{self, Id, Resource};
use super::schema::Schema;
use super::selector::Selector;
use super::strategic_merge::Merger;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

/// The schema that `openapi` names.
pub struct OpenApi {
    pub document: Data,
    /// A base named it. Whether Kustomize then knows the built-in kinds too depends on what it
    /// happened to load before.
    pub is_from_base: bool,
}

pub struct Patcher<'a, 'tree> {
    pub loader: &'a mut Loader<'tree>,
    pub folder: &'a str,
    pub openapi: Option<&'a OpenApi>,
    pub resources: &'a mut Vec<Resource>,
}

impl Patcher<'_, '_> {
    /// An entry of a kustomization has no fields but these, unlike a transformer's own file.
    pub fn check_fields(entry: &Data) -> Result<(), RenderError> {
        check_known(entry, &["path", "patch", "target", "options"])?;
        Selector::check_fields(field(entry, "target"))
    }

    /// An entry of `patches`, which may hold either kind of patch.
    pub fn apply(&mut self, entry: &Data) -> Result<(), RenderError> {
        let documents = self.load(entry, "patch")?;
        if let Some(Value::List(operations)) = documents.first().map(|first| &first.value) {
            return self.apply_operations(entry, operations, true);
        }
        let options = field(entry, "options");
        let mut patches = objects(documents)?;
        if field(entry, "target").is_null() {
            for patch in &patches {
                let target = self.find_target(patch)?;
                self.merge(&[target], patch, options)?;
            }
            return Ok(());
        }
        let patch = match &mut patches[..] {
            [] => return Ok(()),
            [patch] => patch,
            _ => return Err(entry.error(Language::kustomize_patch_several_documents, "target")),
        };
        let selector = Selector::read_field(entry, "target")?;
        let targets = selector.select(self.resources, &self.loader.budget)?;
        prepare_for_any_target(patch);
        self.merge(&targets, patch, options)
    }

    /// An entry of `patchesStrategicMerge`.
    pub fn apply_strategic_merge(&mut self, entry: &Data) -> Result<(), RenderError> {
        let documents = if is_inline(entry) {
            self.loader.embedded(entry)?
        } else {
            self.loader.documents(self.folder, entry)?
        };
        for mut patch in objects(documents)? {
            let target = self.find_target(&patch)?;
            prepare_for_any_target(&mut patch);
            self.merge(&[target], &patch, &Data::default())?;
        }
        Ok(())
    }

    /// An entry of `patchesJson6902`, whose patch may be inline under `inline_key`.
    pub fn apply_json(&mut self, entry: &Data, inline_key: &str) -> Result<(), RenderError> {
        required(field(entry, "target"), "name").map_err(|_| invalid(entry, "target"))?;
        let documents = self.load(entry, inline_key)?;
        match documents.first().map(Data::items) {
            None | Some([]) => Err(invalid(entry, inline_key)),
            Some(operations) => self.apply_operations(entry, operations, false),
        }
    }

    fn load(&mut self, entry: &Data, inline_key: &str) -> Result<Vec<Data>, RenderError> {
        match (string(entry, "path")?, string(entry, inline_key)?.trim()) {
            ("", "") => Err(invalid(entry, "path")),
            ("", _) => self.loader.embedded(field(entry, inline_key)),
            (_, "") => self.loader.documents(self.folder, field(entry, "path")),
            _ => Err(invalid(entry, inline_key)),
        }
    }

    fn apply_operations(
        &mut self,
        entry: &Data,
        operations: &[Data],
        remembers_id: bool,
    ) -> Result<(), RenderError> {
        let budget = &self.loader.budget;
        for index in Selector::read_field(entry, "target")?.select(self.resources, budget)? {
            let resource = &mut self.resources[index];
            if remembers_id {
                resource.remember_id();
            }
            // Kustomize keeps notes in annotations, so a patch can count on the field being there.
            let annotations = resource.object.at(&["metadata", "annotations"]);
            if annotations.is_null() && resource.previous_ids().next().is_some() {
                let metadata = resource.object.entry("metadata");
                metadata.entry("annotations").value = Value::Map(Default::default());
            }
            budget.spend_steps(operations.len() * 10)?;
            json_patch::apply(&mut resource.object, operations, budget)?;
        }
        Ok(())
    }

    fn find_target(&self, patch: &Data) -> Result<usize, RenderError> {
        let steps = resource::search_steps(self.resources);
        self.loader.budget.spend_steps(steps)?;
        let wanted = Id::of(patch);
        let message = match resource::find(self.resources, |id| id == wanted)[..] {
            [index] => return Ok(index),
            [] => Language::kustomize_patch_no_target,
            _ => Language::kustomize_ambiguous,
        };
        let name = patch.at(&["metadata", "name"]);
        Err(name.error(message, &wanted.to_string()))
    }

    fn merge(
        &mut self,
        targets: &[usize],
        patch: &Data,
        options: &Data,
    ) -> Result<(), RenderError> {
        let may_rename = is_set(options, "allowNameChange");
        let may_change_kind = is_set(options, "allowKindChange");
        let merger = Merger {
            openapi: self.openapi.map(|openapi| &openapi.document),
            budget: &self.loader.budget,
        };
        for &index in targets {
            let resource = &mut self.resources[index];
            let gvk = resource.id().gvk;
            if self.openapi.is_some_and(|openapi| openapi.is_from_base)
                && matches!(Schema::of(gvk, merger.openapi), Schema::Unknown)
                && !matches!(Schema::of(gvk, None), Schema::Unknown)
            {
                return Err(patch.error(Language::kustomize_unsupported, "openapi"));
            }
            if may_rename || may_change_kind {
                resource.remember_id();
            }
            let object = &mut resource.object;
            let [api_version, kind] = ["apiVersion", "kind"].map(|key| object.get(key).clone());
            let [name, namespace] =
                ["name", "namespace"].map(|key| object.at(&["metadata", key]).clone());
            merger.apply(object, patch)?;
            if object.is_null() {
                continue;
            }
            *object.entry("apiVersion") = api_version;
            if !may_change_kind {
                *object.entry("kind") = kind;
            }
            let metadata = object.entry("metadata");
            if !may_rename {
                *metadata.entry("name") = name;
            }
            if namespace.is_null() {
                metadata.remove("namespace");
            } else {
                *metadata.entry("namespace") = namespace;
            }
        }
        self.resources.retain(|resource| !resource.object.is_null());
        Ok(())
    }
}

/// Kustomize copies such a patch for each target, which turns even a null label into a string.
fn prepare_for_any_target(patch: &mut Data) {
    normalize_pairs(patch, "labels");
    normalize_pairs(patch, "annotations");
}

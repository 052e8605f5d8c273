//! Runs transformers: those that a kustomization's fields stand for, and Kustomize's built-in
//! plugins when `transformers` or `generators` configure them. Other plugins are programs.

use super::config::Config;
use super::field_spec::FieldSpec;
use super::fields::{field, is_set, list, string};
use super::generators::generate;
use super::images::set_image;
use super::metadata::{
    Affix, NamespaceOptions, add_pairs, add_to_names, label_specs, set_namespace, set_replicas,
};
use super::patches::Patcher;
use super::replacements;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::text::Language;

/// Applies the fields of `kustomization`, in Kustomize's order.
pub fn transform(
    patcher: &mut Patcher,
    kustomization: &Data,
    config: &Config,
) -> Result<(), RenderError> {
    for entry in list(kustomization, "patchesStrategicMerge")? {
        patcher.apply_strategic_merge(entry)?;
    }
    for entry in list(kustomization, "patches")? {
        Patcher::check_fields(entry)?;
        patcher.apply(entry)?;
    }
    transform_metadata(patcher, kustomization, config)?;
    for entry in list(kustomization, "patchesJson6902")? {
        Patcher::check_fields(entry)?;
        patcher.apply_json(entry, "patch")?;
    }
    let budget = &patcher.loader.budget;
    for entry in list(kustomization, "replicas")? {
        set_replicas(patcher.resources, entry, &config.specs("replicas"), budget)?;
    }
    for entry in list(kustomization, "images")?
        .iter()
        .chain(list(kustomization, "imageTags")?)
    {
        set_image(patcher.resources, entry, &config.specs("images"), budget)?;
    }
    replace_all(patcher, kustomization)
}

fn transform_metadata(
    patcher: &mut Patcher,
    kustomization: &Data,
    config: &Config,
) -> Result<(), RenderError> {
    let (resources, budget) = (&mut *patcher.resources, &patcher.loader.budget);
    if !string(kustomization, "namespace")?.is_empty() {
        let (namespace, specs) = (field(kustomization, "namespace"), config.specs("namespace"));
        set_namespace(
            resources,
            namespace,
            &specs,
            NamespaceOptions::default(),
            budget,
        )?;
    }
    for (key, affix) in [("namePrefix", Affix::Prefix), ("nameSuffix", Affix::Suffix)] {
        add_to_names(
            resources,
            affix,
            string(kustomization, key)?,
            &config.specs(key),
            budget,
        )?;
    }
    for entry in list(kustomization, "labels")? {
        add_pairs(
            resources,
            field(entry, "pairs"),
            &label_specs(entry, config)?,
            budget,
        )?;
    }
    for key in ["commonLabels", "commonAnnotations"] {
        let pairs = field(kustomization, key);
        if !pairs.is_null() {
            add_pairs(resources, pairs, &config.specs(key), budget)?;
        }
    }
    Ok(())
}

fn replace_all(patcher: &mut Patcher, parent: &Data) -> Result<(), RenderError> {
    for entry in list(parent, "replacements")? {
        replacements::apply(patcher.resources, entry, patcher.loader, patcher.folder)?;
    }
    Ok(())
}

/// Runs the plugin that the object `plugin` configures.
pub fn run(patcher: &mut Patcher, plugin: &Data) -> Result<(), RenderError> {
    let kind = plugin.get("kind").text().unwrap_or_default();
    if plugin.get("apiVersion").str() != Some("builtin") {
        return Err(plugin.get("kind").error(Language::kustomize_plugin, kind));
    }
    let specs = FieldSpec::read_all(plugin, "fieldSpecs")?;
    let (resources, budget) = (&mut *patcher.resources, &patcher.loader.budget);
    match kind {
        "NamespaceTransformer" => {
            let options = NamespaceOptions {
                unset_only: is_set(plugin, "unsetOnly"),
                role_binding_subjects: string(plugin, "setRoleBindingSubjects")?,
            };
            set_namespace(
                resources,
                plugin.at(&["metadata", "namespace"]),
                &specs,
                options,
                budget,
            )
        }
        "PrefixTransformer" | "SuffixTransformer" | "PrefixSuffixTransformer" => {
            add_to_names(
                resources,
                Affix::Prefix,
                string(plugin, "prefix")?,
                &specs,
                budget,
            )?;
            add_to_names(
                resources,
                Affix::Suffix,
                string(plugin, "suffix")?,
                &specs,
                budget,
            )
        }
        "LabelTransformer" => add_pairs(resources, field(plugin, "labels"), &specs, budget),
        "AnnotationsTransformer" => {
            add_pairs(resources, field(plugin, "annotations"), &specs, budget)
        }
        "ReplicaCountTransformer" => {
            set_replicas(resources, field(plugin, "replica"), &specs, budget)
        }
        "ImageTagTransformer" => set_image(resources, field(plugin, "imageTag"), &specs, budget),
        "ReplacementTransformer" => replace_all(patcher, plugin),
        "PatchTransformer" => patcher.apply(plugin),
        "PatchJson6902Transformer" => patcher.apply_json(plugin, "jsonOp"),
        "PatchStrategicMergeTransformer" => {
            let inline = field(plugin, "patches");
            for entry in list(plugin, "paths")?.iter().chain([inline]) {
                if !entry.is_null() {
                    patcher.apply_strategic_merge(entry)?;
                }
            }
            Ok(())
        }
        "ConfigMapGenerator" | "SecretGenerator" => {
            let (made, defaults) = (kind.trim_end_matches("Generator"), Data::default());
            generate(
                resources,
                made,
                plugin,
                &defaults,
                patcher.loader,
                patcher.folder,
            )
        }
        _ => Err(plugin
            .get("kind")
            .error(Language::kustomize_unsupported, kind)),
    }
}

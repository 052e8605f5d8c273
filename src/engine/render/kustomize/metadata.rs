//! The transformers that write one value to many objects: namespace, names, labels and replicas.

use super::budget::Budget;
use super::config::Config;
use super::field_spec::{self, FieldSpec};
use super::fields::{check_known, field, integer, is_set, required};
use super::resource::{Gvk, Resource, search_steps};
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::text::Language;

#[derive(Clone, Copy, Default)]
pub struct NamespaceOptions<'a> {
    pub unset_only: bool,
    /// `none`, `allServiceAccounts`, or else only the subjects named `default`.
    pub role_binding_subjects: &'a str,
}

pub fn set_namespace(
    resources: &mut [Resource],
    namespace: &Data,
    specs: &[FieldSpec],
    options: NamespaceOptions,
    budget: &Budget,
) -> Result<(), RenderError> {
    if namespace.text().is_none_or(str::is_empty) {
        return Ok(());
    }
    let mut set = |target: &mut Data| {
        if !options.unset_only || target.text().is_none_or(str::is_empty) {
            *target = budget.copy(namespace)?;
        }
        Ok(())
    };
    for resource in resources {
        // A chart is given the namespace instead, and places its objects itself.
        if resource.is_from_chart {
            continue;
        }
        resource.remember_id();
        let object = &mut resource.object;
        let gvk = Gvk::of(object);
        let is_binding = matches!(gvk.kind, "RoleBinding" | "ClusterRoleBinding");
        let is_core = gvk.group.is_empty() && gvk.version == "v1";
        if !gvk.is_cluster_scoped() {
            set(object.entry("metadata").entry("namespace"))?;
        }
        if is_binding && let Some(subjects) = object.get_mut("subjects") {
            for subject in subjects.items_mut() {
                let is_moved = match options.role_binding_subjects {
                    "none" => false,
                    "allServiceAccounts" => subject.get("kind").str() == Some("ServiceAccount"),
                    _ => subject.get("name").str() == Some("default"),
                };
                if is_moved {
                    set(subject.entry("namespace"))?;
                }
            }
        }
        for spec in specs {
            let is_settled = spec.is_metadata("namespace")
                || (spec.is_metadata("name") && !is_core)
                || (is_binding && spec.path == ["subjects", "namespace"]);
            if !is_settled {
                spec.visit(object, budget, &mut set)?;
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Affix {
    Prefix,
    Suffix,
}

pub fn add_to_names(
    resources: &mut [Resource],
    affix: Affix,
    text: &str,
    specs: &[FieldSpec],
    budget: &Budget,
) -> Result<(), RenderError> {
    if text.is_empty() {
        return Ok(());
    }
    let mut rename = |name: &mut Data| {
        let old = name.text().unwrap_or_default();
        budget.spend_bytes(2 * (old.len() + text.len()))?;
        *name = name.derive(Value::String(match affix {
            Affix::Prefix => format!("{text}{old}"),
            Affix::Suffix => format!("{old}{text}"),
        }));
        Ok(())
    };
    for resource in resources {
        for spec in specs {
            budget.spend_steps(1)?;
            let gvk = resource.original_id().gvk;
            let keeps_name = matches!(
                (gvk.group, gvk.kind),
                (_, "CustomResourceDefinition" | "Namespace")
                    | ("apiregistration.k8s.io", "APIService")
            );
            if keeps_name || !spec.kinds.gvk().selects(gvk) {
                continue;
            }
            if spec.is_metadata("name") {
                resource.remember_id();
                match affix {
                    Affix::Prefix => resource.prefixes.push(text.to_owned()),
                    Affix::Suffix => resource.suffixes.push(text.to_owned()),
                }
            }
            spec.visit(&mut resource.object, budget, &mut rename)?;
        }
    }
    Ok(())
}

/// Adds labels or annotations.
pub fn add_pairs(
    resources: &mut [Resource],
    pairs: &Data,
    specs: &[FieldSpec],
    budget: &Budget,
) -> Result<(), RenderError> {
    if pairs.entries().next().is_none() {
        return Ok(());
    }
    let mut add = |target: &mut Data| {
        budget.spend_bytes(pairs.size())?;
        for (key, value) in pairs.entries() {
            *target.entry(key) = as_string(value);
        }
        Ok(())
    };
    for resource in resources {
        for spec in specs {
            spec.visit(&mut resource.object, budget, &mut add)?;
        }
    }
    Ok(())
}

/// The fields that an entry of `labels` writes.
pub fn label_specs(entry: &Data, config: &Config) -> Result<Vec<FieldSpec>, RenderError> {
    check_known(
        entry,
        &["pairs", "includeSelectors", "includeTemplates", "fields"],
    )?;
    let mut specs = FieldSpec::read_all(entry, "fields")?;
    field_spec::merge(&mut specs, &config.specs("labels"));
    if is_set(entry, "includeSelectors") {
        field_spec::merge(&mut specs, &config.specs("commonLabels"));
        return Ok(specs);
    }
    if is_set(entry, "includeTemplates") {
        field_spec::merge(&mut specs, &config.specs("templateLabels"));
    }
    field_spec::merge(&mut specs, &[FieldSpec::new("", "metadata/labels", true)]);
    Ok(specs)
}

/// A label or an annotation as Kustomize keeps it: the text that was written, whatever its type.
pub fn as_string(value: &Data) -> Data {
    let text = match &value.value {
        Value::Null if value.written() == Some("null") => "null",
        _ => value.text().unwrap_or_default(),
    };
    Data {
        value: Value::String(text.to_owned()),
        origin: value.origin.clone(),
        key_origin: value.key_origin.clone(),
    }
}

/// Makes strings of an object's labels or annotations, and drops the field if it has none.
pub fn normalize_pairs(object: &mut Data, key: &str) {
    let Some(metadata) = object.get_mut("metadata") else {
        return;
    };
    if metadata.get(key).entries().next().is_none() {
        metadata.remove(key);
        return;
    }
    for value in metadata.entry(key).children_mut() {
        if value.str().is_none() {
            *value = as_string(value);
        }
    }
}

/// Applies one entry of `replicas`.
pub fn set_replicas(
    resources: &mut [Resource],
    entry: &Data,
    specs: &[FieldSpec],
    budget: &Budget,
) -> Result<(), RenderError> {
    check_known(entry, &["name", "count"])?;
    let name = required(entry, "name")?;
    let count = Data {
        value: Value::Number(integer(entry, "count")?.to_string()),
        ..field(entry, "count").clone()
    };
    let mut is_found = false;
    for spec in specs {
        budget.spend_steps(search_steps(resources))?;
        for resource in &mut *resources {
            let kinds = spec.kinds.gvk();
            if resource
                .all_ids()
                .any(|id| id.name == name && kinds.selects(id.gvk))
            {
                is_found = true;
                spec.visit(&mut resource.object, budget, &mut |replicas| {
                    *replicas = count.clone();
                    Ok(())
                })?;
            }
        }
    }
    if !is_found {
        return Err(field(entry, "name").error(Language::kustomize_replicas_no_target, name));
    }
    Ok(())
}

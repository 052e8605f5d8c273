//! `images`: new names, tags and digests.

use super::budget::Budget;
use super::field_spec::{FieldSpec, Setter};
use super::fields::{field, invalid, string};
use super::resource::Resource;
use super::selector::regex;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;

pub fn set_image(
    resources: &mut [Resource],
    entry: &Data,
    specs: &[FieldSpec],
    budget: &Budget,
) -> Result<(), RenderError> {
    let name = string(entry, "name")?;
    let pattern = format!(r"^{name}(:[\w.{{}}-]*)?(@sha256:[\w.{{}}-]*)?$");
    let pattern = regex(&pattern).ok_or_else(|| invalid(entry, "name"))?;
    let mut update = |image: &mut Data| {
        let old = image.str().unwrap_or_default();
        budget.spend_steps(old.len())?;
        if pattern.is_match(old) {
            let new = updated(old, entry);
            budget.spend_bytes(new.len())?;
            *image = entry.derive(Value::String(new));
        }
        Ok(())
    };
    for resource in resources {
        if resource.id().gvk.kind == "CustomResourceDefinition" {
            continue;
        }
        // Kustomize makes both passes, so a `tagSuffix` is added twice where they overlap.
        visit_containers(&mut resource.object, budget, &mut update)?;
        for spec in specs {
            let existing = spec.without_create();
            existing.visit(&mut resource.object, budget, &mut update)?;
        }
    }
    Ok(())
}

/// Finds lists of containers at any depth, whatever the kind.
fn visit_containers(data: &mut Data, budget: &Budget, set: &mut Setter) -> Result<(), RenderError> {
    budget.spend_steps(1)?;
    for key in ["containers", "initContainers"] {
        let containers = data.get_mut(key).map(Data::items_mut).unwrap_or_default();
        for image in containers
            .iter_mut()
            .filter_map(|each| each.get_mut("image"))
        {
            set(image)?;
        }
    }
    for child in data.children_mut() {
        visit_containers(child, budget, set)?;
    }
    Ok(())
}

fn updated(image: &str, entry: &Data) -> String {
    let setting = |key| field(entry, key).text().unwrap_or_default();
    let (tagged, digest) = image.split_once('@').unwrap_or((image, ""));
    let (name, tag) = match tagged.rsplit_once(':') {
        // The colon before a registry's port is followed by a path.
        Some((name, tag)) if !tag.contains('/') => (name, tag),
        _ => (tagged, ""),
    };
    let (tag, digest) = match (setting("newTag"), setting("digest"), setting("tagSuffix")) {
        ("", "", "") => (tag.to_owned(), digest),
        ("", "", suffix) => (format!("{tag}{suffix}"), ""),
        (new_tag, new_digest, _) => (new_tag.to_owned(), new_digest),
    };
    let mut updated = match setting("newName") {
        "" => name.to_owned(),
        new_name => new_name.to_owned(),
    };
    for (separator, part) in [(":", tag.as_str()), ("@", digest)] {
        if !part.is_empty() {
            updated.extend([separator, part]);
        }
    }
    updated
}

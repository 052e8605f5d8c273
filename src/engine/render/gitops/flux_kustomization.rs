//! Flux's Kustomization: builds a folder, and then fills in variables.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use super::catalog::Place;
use super::context::{Context, Located, edit_kustomization, replace_named};
use super::release::{Deployment, text};
use super::source_ignore::SourceIgnore;
use super::substitute::Variables;
use crate::engine::render::data::{Data, Value};
use crate::engine::render::error::RenderError;
use crate::engine::render::kustomize::is_kustomization;
use crate::engine::render::target::TargetKind;
use crate::engine::source::folder::KUSTOMIZATION_FILES;
use crate::engine::source::{FileTree, path};

pub fn render(
    context: &mut Context,
    release: &Data,
    place: &Place,
    into: &mut Deployment,
) -> Result<(), RenderError> {
    let spec = release.get("spec");
    let (source, relative) = (spec.get("sourceRef"), text(spec, &["path"]));
    let Some(located) = context.locate_in_source(source, relative, release, place)? else {
        return Ok(());
    };
    let folder = &located.path;
    into.found(folder, TargetKind::Kustomization);
    let mut kustomization = if is_kustomization(context.tree, folder) {
        context.load(folder, spec.get("path"), into)?
    } else {
        generate_kustomization(context.tree, &located, spec, into)
    };
    if !text(spec, &["targetNamespace"]).is_empty() {
        *kustomization.entry("namespace") = spec.get("targetNamespace").clone();
    }
    let mut settings = spec.clone();
    if spec.get("ignoreMissingComponents").bool() == Some(true)
        && let Value::List(components) = &mut settings.entry("components").value
    {
        components.retain(|entry| {
            context
                .tree
                .is_folder(&path::join(folder, text(entry, &[])))
        });
    }
    apply_settings(&mut kustomization, &settings);
    into.objects = context.build(folder, &kustomization, Vec::new(), into)?;
    into.add_metadata(spec.get("commonMetadata"));
    Variables::read(&context.catalog, release, place)?.substitute(into);
    Ok(())
}

/// The patches and images of a Kustomization, or of a HelmRelease's post-renderer.
pub fn apply_settings(kustomization: &mut Data, settings: &Data) {
    let mut settings = settings.clone();
    // In these older fields, Flux has the patch as YAML where Kustomize has it as a string.
    let as_text = |patch: &Data| patch.derive(Value::String(serde_json::json!(patch).to_string()));
    for patch in settings.entry("patchesStrategicMerge").items_mut() {
        *patch = as_text(patch);
    }
    for entry in settings.entry("patchesJson6902").items_mut() {
        *entry.entry("patch") = as_text(entry.get("patch"));
    }
    edit_kustomization(kustomization, &settings);
    for image in settings.get("images").items() {
        replace_named(kustomization, "images", image.clone());
    }
}

/// For a folder that has none: all YAML files at any depth, and kustomizations as a whole.
fn generate_kustomization(
    tree: &dyn FileTree,
    located: &Located,
    spec: &Data,
    into: &mut Deployment,
) -> Data {
    let mut source_ignore = SourceIgnore::default();
    let mut files: Vec<Arc<str>> = tree.paths_below(&located.path);
    files.retain(|file| !source_ignore.ignores(tree, &located.top, file));
    let is_visible = |file: &&str| !file.split('/').any(|name| name.starts_with('.'));
    let below = files
        .iter()
        .filter_map(|file| path::below(&located.path, file));
    let below: Vec<&str> = below.filter(is_visible).collect();
    let starts_one = |file: &&&str| KUSTOMIZATION_FILES.contains(&path::file_name(file));
    let kustomizations: HashSet<&str> = below
        .iter()
        .filter(starts_one)
        .map(|file| path::parent(file))
        .collect();

    let mut resources = BTreeSet::new();
    for file in below {
        let mut folders = file.match_indices('/').map(|(end, _)| &file[..end]);
        if let Some(folder) = folders.find(|folder| kustomizations.contains(folder)) {
            if resources.insert(folder) {
                into.folders.push(path::join(&located.path, folder));
            }
        } else if file.ends_with(".yaml") || file.ends_with(".yml") {
            resources.insert(file);
            into.files.push(path::join(&located.path, file).into());
        }
    }
    let mut kustomization = spec.derive(Value::Map(Default::default()));
    for resource in resources {
        let entry = spec.get("path").derive(Value::String(resource.to_owned()));
        kustomization.entry("resources").push(entry);
    }
    kustomization
}

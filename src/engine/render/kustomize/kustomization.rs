//! Finds and checks the kustomization file of a folder.

use super::fields::{check_known, field, invalid, string};
use super::loader::Loader;
use crate::engine::render::data::{Data, Map};
use crate::engine::render::error::RenderError;
use crate::engine::source::folder::KUSTOMIZATION_FILES;
use crate::engine::source::{FileTree, path};
use crate::text::Language;

const FIELDS: [&str; 34] = [
    "apiVersion",
    "bases",
    "buildMetadata",
    "commonAnnotations",
    "commonLabels",
    "components",
    "configMapGenerator",
    "configurations",
    "crds",
    "generatorOptions",
    "generators",
    "helmChartInflationGenerator",
    "helmCharts",
    "helmGlobals",
    "imageTags",
    "images",
    "kind",
    "labels",
    "metadata",
    "namePrefix",
    "nameSuffix",
    "namespace",
    "openapi",
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "replacements",
    "replicas",
    "resources",
    "secretGenerator",
    "sortOptions",
    "transformers",
    "validators",
    "vars",
];

/// Which of the names that a kustomization may have are in `folder`.
pub fn file_names(tree: &dyn FileTree, folder: &str) -> Vec<&'static str> {
    let exists = |name: &&str| tree.file(&path::join(folder, name)).is_some();
    KUSTOMIZATION_FILES.into_iter().filter(exists).collect()
}

pub fn is_kustomization(tree: &dyn FileTree, folder: &str) -> bool {
    !file_names(tree, folder).is_empty()
}

/// `entry` is what asked for the folder.
pub fn load(loader: &mut Loader, folder: &str, entry: &Data) -> Result<Data, RenderError> {
    let name = match file_names(loader.tree, folder)[..] {
        [name] => name,
        [] => return Err(entry.error(Language::kustomize_no_kustomization, folder)),
        _ => return Err(entry.error(Language::kustomize_several_kustomizations, folder)),
    };
    let file = loader.file(folder, name, entry)?;
    let kustomization = Data::parse(&file)?;
    loader.budget.spend_bytes(kustomization.size())?;
    if kustomization.map().is_none_or(Map::is_empty) {
        return Err(RenderError::in_file(&file, 0..0, Language::kustomize_empty));
    }
    check_known(&kustomization, &FIELDS)?;
    if !["", "Kustomization", "Component"].contains(&string(&kustomization, "kind")?) {
        return Err(invalid(&kustomization, "kind"));
    }
    Ok(kustomization)
}

pub fn is_component(kustomization: &Data) -> bool {
    field(kustomization, "kind").str() == Some("Component")
}

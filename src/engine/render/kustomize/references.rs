//! What a kustomization names, found without building it.

use std::sync::Arc;

use super::fields::field;
use super::kustomization::{file_names, is_component};
use crate::engine::render::data::Data;
use crate::engine::source::{FileTree, path};

const LISTS_OF_PATHS: [&str; 9] = [
    "resources",
    "bases",
    "components",
    "patchesStrategicMerge",
    "configurations",
    "crds",
    "generators",
    "transformers",
    "validators",
];

#[derive(Debug, Default)]
pub struct References {
    pub is_component: bool,
    /// The bases, components and charts that it names itself.
    pub folders: Vec<String>,
    /// Its own file, and those that it names.
    pub files: Vec<Arc<str>>,
}

/// Whatever is missing or cannot be read is left out: the build reports it.
pub fn references(tree: &dyn FileTree, folder: &str) -> References {
    let mut found = References::default();
    for name in file_names(tree, folder) {
        let own_path = path::join(folder, name);
        let parsed = tree.file(&own_path).map(|file| Data::parse(&file));
        found.files.push(own_path.into());
        let Some(Ok(kustomization)) = parsed else {
            continue;
        };
        found.is_component = is_component(&kustomization);
        for relative in named_paths(&kustomization) {
            let path = path::join(folder, &relative);
            if tree.is_folder(&path) {
                found.folders.push(path);
            } else if tree.file(&path).is_some() {
                found.files.push(path.into());
            }
        }
    }
    found
}

fn named_paths(kustomization: &Data) -> Vec<String> {
    let items = |key| field(kustomization, key).items();
    let mut entries = vec![field(field(kustomization, "openapi"), "path")];
    for key in LISTS_OF_PATHS {
        entries.extend(items(key));
    }
    for key in ["patches", "patchesJson6902", "replacements"] {
        entries.extend(items(key).iter().map(|entry| field(entry, "path")));
    }
    let mut paths = Vec::new();
    for generator in items("configMapGenerator")
        .iter()
        .chain(items("secretGenerator"))
    {
        entries.push(field(generator, "env"));
        entries.extend(field(generator, "envs").items());
        for source in field(generator, "files")
            .items()
            .iter()
            .filter_map(Data::str)
        {
            let file = source.split_once('=').map_or(source, |(_, file)| file);
            paths.push(file.to_owned());
        }
    }
    for chart in items("helmCharts") {
        entries.push(field(chart, "valuesFile"));
        entries.extend(field(chart, "additionalValuesFiles").items());
        paths.push(chart_folder(chart, field(kustomization, "helmGlobals")));
    }
    paths.extend(entries.into_iter().filter_map(Data::str).map(str::to_owned));
    paths
}

/// Where Kustomize looks for a chart of `helmCharts`, and unpacks it after a download.
pub fn chart_folder(chart: &Data, globals: &Data) -> String {
    let home = field(globals, "chartHome").str().unwrap_or("charts");
    let name = field(chart, "name").str().unwrap_or_default();
    match (field(chart, "repo").str(), field(chart, "version").text()) {
        (Some(_), Some(version)) => format!("{home}/{name}-{version}/{name}"),
        _ => format!("{home}/{name}"),
    }
}

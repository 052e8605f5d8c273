//! The values files beside a chart, and what each is used for.

use super::files::Files;
use crate::engine::settings::{RenderSettings, Settings};
use crate::engine::source::{Provenance, Source, folder, path};
use crate::engine::targets::{Folders, values_files};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    /// As with `-f`: on top of the chart's defaults and of the files before it.
    Stacked,
    /// On top of the stack, as a target of its own.
    Environment,
    Unused,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ValuesFile {
    pub name: String,
    pub used_as: Use,
    /// It came with a folder. One that was opened by itself is meant to be used.
    pub is_optional: bool,
}

/// The stack first, from its weakest file. The chart's own `values.yaml` is not among them.
pub fn list(files: &Files, settings: &Settings) -> Vec<ValuesFile> {
    let sources = files.sources();
    let folders = Folders::find(sources, &settings.render.folders);
    let stack = values_files(sources, &folders, settings);
    let mut listed = Vec::new();
    for source in sources {
        let name = source.name.to_string();
        let used_as = if stack.contains(&name) {
            Use::Stacked
        } else if settings.render.environments.contains(&name) {
            Use::Environment
        } else if may_be_values(source, &folders) {
            Use::Unused
        } else {
            continue;
        };
        listed.push(ValuesFile {
            name,
            used_as,
            is_optional: source.provenance == Provenance::InFolder,
        });
    }
    let place = |file: &ValuesFile| stack.iter().position(|name| *name == file.name);
    listed.sort_by_cached_key(|file| place(file).unwrap_or(usize::MAX));
    listed
}

/// Makes the settings say what `listed` does.
pub fn apply(listed: &[ValuesFile], render: &mut RenderSettings) {
    let names = |used_as| {
        let files = listed.iter().filter(|file| file.used_as == used_as);
        files.map(|file| file.name.clone()).collect()
    };
    (render.values, render.environments) = (names(Use::Stacked), names(Use::Environment));
}

/// A YAML file in a chart that Helm does not read by itself, or one elsewhere that says "values".
fn may_be_values(source: &Source, folders: &Folders) -> bool {
    let name = &source.name;
    let is_in_chart = folders
        .around(name)
        .is_some_and(|own| folders.charts.contains(own));
    let is_yaml = folder::is_manifest(name) && !name.ends_with(".json");
    is_yaml && !folders.is_chart_part(name) && (is_in_chart || name.contains("values"))
}

impl Files {
    pub fn has_chart(&self) -> bool {
        let mut names = self
            .sources()
            .iter()
            .map(|source| path::file_name(&source.name));
        names.any(|name| name == folder::CHART_FILE)
    }
}

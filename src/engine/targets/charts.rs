//! A chart that is rendered on its own, with the user's values.

use std::sync::Arc;

use super::folders::Folders;
use crate::engine::render::helm::{Chart, Release, Set};
use crate::engine::render::{Data, RenderError, Target, TargetKind};
use crate::engine::settings::Settings;
use crate::engine::source::{FileTree, Origin, Provenance, ReadAs, Source, folder, path};

/// A file with one of these keys is no chart's values.
const OTHER_FORMATS_KEYS: [&str; 3] = ["apiVersion", "services", "items"];

/// The clean paths of the values files that apply to every chart, the weakest first: those that the
/// settings name, or else those that were given beside it.
pub fn values_files(sources: &[Source], folders: &Folders, settings: &Settings) -> Vec<String> {
    let mut files: Vec<String> = settings
        .render
        .values
        .iter()
        .map(|name| path::clean(name))
        .collect();
    if !files.is_empty() {
        return files;
    }
    for source in sources {
        let name = path::clean(&source.name);
        let is_environment = settings
            .render
            .environments
            .iter()
            .any(|own| path::clean(own) == name);
        if is_values(source) && !is_environment && !folders.is_chart_part(&name) {
            files.push(name);
        }
    }
    files
}

fn is_values(source: &Source) -> bool {
    if let Some(format) = source.read_as {
        return format == ReadAs::HelmValues;
    }
    if source.provenance != Provenance::Given
        || folder::starts_project(&source.name)
        || !folder::is_manifest(&source.name)
    {
        return false;
    }
    let is_other_key = |key: &&str| {
        source.text.lines().any(|line| line.starts_with(key))
            || source.text.contains(&format!("\"{key}\""))
    };
    // One that is being typed may not parse, and its error is then the chart's.
    let is_mapping = || {
        Data::parse(source).map_or(path::file_name(&source.name).contains("values"), |data| {
            data.map().is_some()
        })
    };
    !OTHER_FORMATS_KEYS.iter().any(is_other_key) && is_mapping()
}

pub fn is_library(tree: &dyn FileTree, chart: &str) -> bool {
    let metadata = tree
        .file(&path::join(chart, folder::CHART_FILE))
        .and_then(|file| Data::parse(&file).ok());
    metadata.is_some_and(|metadata| metadata.get("type").str() == Some("library"))
}

/// `chart` is an error if it could not be loaded.
pub fn render(
    name: String,
    chart: Result<&Chart, &RenderError>,
    values: &[String],
    tree: &dyn FileTree,
    settings: &Settings,
) -> Target {
    let outcome = chart
        .map_err(RenderError::clone)
        .and_then(|chart| chart.render(&release(values, tree, settings)?));
    let files = values.iter().map(|file| Arc::from(file.as_str())).collect();
    Target::new(name, TargetKind::Chart, files, outcome)
}

fn release(
    values: &[String],
    tree: &dyn FileTree,
    settings: &Settings,
) -> Result<Release, RenderError> {
    let render = &settings.render;
    let mut release = Release {
        namespace: settings.home_namespace().to_owned(),
        kube_version: Some(render.kube_version().to_owned()),
        ..Release::default()
    };
    if let Some(name) = render.release.as_ref().filter(|name| !name.is_empty()) {
        release.name = name.clone();
    }
    for name in values {
        let is_readable = |file: &Source| !matches!(file.provenance, Provenance::Unreadable(_));
        let Some(file) = tree.file(name).filter(is_readable) else {
            let name = name.clone();
            return Err(RenderError::new(None, move |language| {
                language.render_no_values(&name)
            }));
        };
        let documents = Data::parse_all(&file)?;
        if documents.is_empty() {
            release.values.push(empty_values(file));
        }
        release.values.extend(documents);
    }
    for (texts, as_string) in [(&render.set, false), (&render.set_string, true)] {
        release.set.extend(texts.iter().map(|text| Set {
            text: text.clone(),
            as_string,
            origin: None,
        }));
    }
    Ok(release)
}

/// A file with no values yet is still the place where a fix adds them.
fn empty_values(file: Source) -> Data {
    let origin = Origin {
        file: Arc::new(file),
        bytes: 0..0,
        is_editable: true,
        values_path: None,
    };
    Data {
        origin: Some(origin),
        ..Data::default()
    }
}

//! A chart that is rendered on its own, with the user's values.

use std::sync::Arc;

use super::folders::Folders;
use crate::engine::render::helm::{Chart, Release, Set};
use crate::engine::render::{Data, RenderError, Target, TargetKind, gitops};
use crate::engine::settings::{ChartSettings, Settings};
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

/// The targets that a chart gives, each with its name and all its values files: those that the
/// settings list for it, or else one for each environment, or else one. `shared` are the values
/// files of every chart.
pub fn installs(
    chart: &str,
    shared: &[String],
    folders: &Folders,
    settings: &Settings,
) -> Vec<ChartSettings> {
    let render = &settings.render;
    let is_its_own = |install: &&ChartSettings| {
        let named = path::clean(&install.path);
        named == chart || (folder::is_archive(&named) && named == path::parent(chart))
    };
    let mut installs: Vec<_> = render.charts.iter().filter(is_its_own).cloned().collect();
    let is_named_by_values = installs.len() != 1;
    if installs.is_empty() {
        installs.extend(render.environments.iter().map(|environment| ChartSettings {
            values: vec![environment.clone()],
            ..ChartSettings::default()
        }));
    }
    if installs.is_empty() {
        installs.push(ChartSettings::default());
    }
    let name = folders.name_of(chart);
    for install in &mut installs {
        let usual_name = match install.values.first() {
            Some(file) if is_named_by_values => format!("{name} ({})", folders.name_of(file)),
            _ => name.clone(),
        };
        install.name.get_or_insert(usual_name);
        let own = install.values.iter().map(|file| path::clean(file));
        install.values = shared.iter().cloned().chain(own).collect();
    }
    installs
}

/// `chart` is an error if it could not be loaded.
pub fn render(
    install: ChartSettings,
    chart: Result<&Chart, &RenderError>,
    tree: &dyn FileTree,
    settings: &Settings,
) -> Target {
    let outcome = chart.map_err(RenderError::clone).and_then(|chart| {
        let rendered = chart.render(&release(&install, tree, settings)?)?;
        match &install.namespace {
            Some(namespace) => gitops::in_namespace(&rendered, namespace),
            None => Ok(rendered),
        }
    });
    let files = install.values.iter().map(|file| Arc::from(file.as_str()));
    let name = install.name.unwrap_or_default();
    Target::new(name, TargetKind::Chart, files.collect(), outcome)
}

fn release(
    install: &ChartSettings,
    tree: &dyn FileTree,
    settings: &Settings,
) -> Result<Release, RenderError> {
    let render = &settings.render;
    let namespace = install.namespace.as_deref();
    let mut release = Release {
        namespace: namespace.unwrap_or(settings.home_namespace()).to_owned(),
        kube_version: Some(render.kube_version().to_owned()),
        ..Release::default()
    };
    let name = install.release.as_ref().or(render.release.as_ref());
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        release.name = name.clone();
    }
    for name in &install.values {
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
    for (texts, as_string) in [
        (&render.set, false),
        (&render.set_string, true),
        (&install.set, false),
        (&install.set_string, true),
    ] {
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

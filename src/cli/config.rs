//! The settings file, and what it and the flags say together.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::options::{FailOn, Options};
use super::paths::{self, path_name};
use crate::engine::render::gitops::SourceIgnore;
use crate::engine::settings::Settings;
use crate::engine::source::folder::{self, SETTINGS_FILE};
use crate::engine::source::path;
use crate::link::settings_file::{Refusal, SettingsFile};
use crate::text::Language;

pub struct Config {
    /// The settings file's path, if there is one.
    pub file: Option<String>,
    /// Their paths are spelt as the input's sources spell them.
    pub settings: Settings,
    /// The files of house rules.
    pub rules: Vec<String>,
    pub fail_on: FailOn,
    excluded: SourceIgnore,
}

impl Config {
    pub fn load(options: &Options) -> Result<Config, String> {
        let file = match &options.config {
            Some(path) => Some(path_name(path)),
            None if options.no_config => None,
            None => paths::nearest(SETTINGS_FILE),
        };
        let mut written = SettingsFile::default();
        if let Some(file) = &file {
            written = read(file)?;
            let given = given_folders(&options.paths);
            let only_folder = if let [only] = &given[..] {
                Some(only.as_str())
            } else {
                None
            };
            let spelt = |own: &str| as_given(&path::join(path::parent(file), own), &options.paths);
            written.move_paths(&spelt, only_folder);
            check_charts(file, &written.settings)?;
        }
        let SettingsFile {
            mut settings,
            repository,
        } = written;
        let language = repository.lang.as_deref().and_then(Language::from_tag);
        settings.language = language.unwrap_or_default();
        options.apply(&mut settings);
        let fail_on = repository
            .fail_on
            .as_deref()
            .and_then(|level| FailOn::from_str(level, false).ok());
        Ok(Config {
            file,
            settings,
            fail_on: options.fail_on.or(fail_on).unwrap_or(FailOn::Error),
            excluded: repository.excluded(),
            rules: repository.rules,
        })
    }

    /// Under a name that is not hidden, the settings file would itself pass for input.
    pub fn is_excluded(&self, name: &str) -> bool {
        let Some(file) = &self.file else {
            return false;
        };
        paths::within(self.folder(), name)
            .is_some_and(|name| name == path::file_name(file) || self.excluded.matches(&name))
    }

    /// Whether the input is all that the settings file is about, so that each of its targets must
    /// be there.
    pub fn is_about(&self, paths: &[PathBuf]) -> bool {
        let is_own = |path: &Path| paths::relative(self.folder(), &path_name(path)).is_empty();
        self.file.is_some() && matches!(paths, [only] if is_own(only))
    }

    fn folder(&self) -> &str {
        self.file.as_deref().map_or("", path::parent)
    }
}

fn read(file: &str) -> Result<SettingsFile, String> {
    let text = fs::read_to_string(file).map_err(|error| format!("cannot read {file}: {error}"))?;
    SettingsFile::parse(&text)
        .map_err(|Refusal { line, message }| format!("{file}:{line}: {message}"))
}

fn given_folders(paths: &[PathBuf]) -> Vec<String> {
    let names = paths.iter().map(|own| path::clean(&path_name(own)));
    let is_folder =
        |name: &String| name.is_empty() || Path::new(name).is_dir() || folder::is_archive(name);
    names.filter(is_folder).collect()
}

/// The name that a file has as a source: by way of the given path that it lies in, if any.
fn as_given(name: &str, given: &[PathBuf]) -> String {
    let through = |root: &PathBuf| {
        let root = path_name(root);
        Some(path::join(&root, &paths::within(&root, name)?))
    };
    let spelt = given.iter().find_map(through);
    spelt.unwrap_or_else(|| paths::relative("", name))
}

/// A path that is no chart's would otherwise leave the chart at its defaults, unnoticed.
fn check_charts(file: &str, settings: &Settings) -> Result<(), String> {
    for chart in &settings.render.charts {
        let is_packed = folder::is_archive(&chart.path) && Path::new(&chart.path).is_file();
        if !is_packed && !Path::new(&chart.path).join(folder::CHART_FILE).is_file() {
            return Err(format!(
                "{file}: charts: there is no chart at `{}`",
                chart.path
            ));
        }
    }
    Ok(())
}

//! The settings file of an opened folder, and the one that the page exports.

use std::rc::Rc;

use super::tab::Tab;
use super::values;
use crate::engine::source::folder::SETTINGS_FILE;
use crate::engine::source::{HOUSE_RULES, Provenance, Source, path};
use crate::link::settings_file::{Refusal, SettingsFile};

/// A settings file that was opened. Its paths still count from its own folder.
pub struct Opened {
    file: SettingsFile,
    folder: String,
}

/// Takes the settings file out of `sources`, with all that it excludes. Only one that was opened by
/// itself or lies in the top folder counts, as on the command line there. An error says why it
/// cannot be used.
pub fn take(sources: &mut Vec<Source>) -> Option<Result<Opened, String>> {
    let is_it = |source: &Source| {
        path::file_name(&source.name) == SETTINGS_FILE && source.name.matches('/').count() <= 1
    };
    let source = sources.remove(sources.iter().position(is_it)?);
    let folder = path::parent(&source.name).to_owned();
    let file = match SettingsFile::parse(&source.text) {
        Ok(file) => file,
        Err(Refusal { line, message }) => return Some(Err(format!("line {line}: {message}"))),
    };
    let excluded = file.repository.excluded();
    let render = &file.settings.render;
    let of_charts = render.charts.iter().flat_map(|chart| &chart.values);
    let named: Vec<String> = of_charts
        .chain(&render.values)
        .chain(&render.environments)
        .chain(&file.repository.rules)
        .map(|name| path::join(&folder, name))
        .collect();
    sources.retain(|source| {
        named.iter().any(|name| **name == *source.name)
            || !path::below(&folder, &source.name).is_some_and(|name| excluded.matches(name))
    });
    Some(Ok(Opened { file, folder }))
}

impl Tab {
    /// Puts a file's settings in place of the tab's, unless it names a file that is not open.
    pub(super) fn configure(&mut self, Opened { mut file, folder }: Opened) -> Result<(), String> {
        let folder = if folder.is_empty() {
            self.top_folder().to_owned()
        } else {
            folder
        };
        let as_written = Rc::new(file.repository.clone());
        file.move_paths(&|name| path::join(&folder, name), Some(&folder));
        let SettingsFile {
            mut settings,
            repository,
        } = file;
        if let Some(name) = repository
            .rules
            .iter()
            .find(|name| self.files.get(name).is_none())
        {
            return Err(format!("rules: {name} is not among the open files"));
        }
        // Inside a chart or an overlay they would pass for unused.
        for name in &repository.rules {
            Rc::make_mut(&mut self.files).set_provenance(name, Provenance::Given);
        }
        settings.language = self.settings.language;
        (self.settings, self.repository) = (Rc::new(settings), as_written);
        Ok(())
    }

    /// The file that gives the command line this tab's settings, in the folder that is open.
    pub fn settings_file(&self, has_house_rules: bool) -> String {
        let mut file = SettingsFile {
            settings: (*self.settings).clone(),
            ..SettingsFile::default()
        };
        if self.files.has_chart() {
            values::apply(
                &values::list(&self.files, &self.settings),
                &mut file.settings.render,
            );
        }
        let folder = self.top_folder();
        let from_top = |name: &str| match path::below(folder, name) {
            None if name == folder => ".".to_owned(),
            below => below.unwrap_or(name).to_owned(),
        };
        file.move_paths(&from_top, None);
        file.repository = (*self.repository).clone();
        if has_house_rules && file.repository.rules.is_empty() {
            file.repository.rules.push(HOUSE_RULES.to_owned());
        }
        file.yaml()
    }

    /// The one folder that was opened. It is empty if there are none or several.
    fn top_folder(&self) -> &str {
        let sources = self.files.sources().iter();
        let mut tops = sources.filter_map(|source| Some(source.name.split_once('/')?.0));
        let first = tops.next().unwrap_or_default();
        if tops.all(|top| top == first) {
            first
        } else {
            ""
        }
    }
}

//! One version of the input: its files, and the settings as they hold for those.

use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

use super::config::Config;
use super::disk::Disk;
use super::inputs;
use super::options::Options;
use super::paths::{path_name, within};
use crate::engine::analysis::{Analysis, Version};
use crate::engine::settings::Settings;
use crate::engine::source::{Provenance, ReadAs, Source, folder, path};
use crate::engine::targets::{Folders, values_files};

pub struct Checkout {
    pub disk: Disk,
    pub sources: Vec<Source>,
    settings: Settings,
}

/// The files that the flags and the settings name, beside the input itself.
struct Named {
    /// Those of `--values`.
    values: Vec<PathBuf>,
    rules: Vec<String>,
    settings: Settings,
}

impl Checkout {
    pub fn current(options: &Options, config: &Config) -> Result<Checkout, String> {
        let named = Named::by(options, config);
        let checkout = Checkout::load(&options.paths, Disk::default(), named, &|name| {
            config.is_excluded(name)
        })?;
        let is_empty = |root: &&PathBuf| {
            let root = path::clean(&path_name(root));
            let is_in = |source: &Source| path::below(&root, &path::clean(&source.name)).is_some();
            !checkout.sources.iter().any(is_in)
        };
        match options
            .paths
            .iter()
            .filter(|root| root.is_dir())
            .find(is_empty)
        {
            Some(root) => Err(format!(
                "{} has no .yaml, .yml or .json file",
                path_name(root)
            )),
            None => Ok(checkout),
        }
    }

    /// With `--before base/deploy deploy`, `base` is taken for another checkout of the working
    /// folder. Values and house rules come from there too, or a change to them would go unseen.
    pub fn older(options: &Options, config: &Config) -> Result<Checkout, String> {
        let Some((top, paths)) = other_checkout(&options.before, &options.paths) else {
            return Checkout::renamed_copy(options, config);
        };
        let marks = [
            Some(".git"),
            config
                .file
                .as_deref()
                .filter(|file| Path::new(file).is_relative()),
        ];
        let is_whole = marks.iter().flatten().any(|mark| top.join(mark).exists());
        let mut disk = Disk::at(top);
        // What a whole checkout lacks is new. A copy of one folder only lacks what lies around it.
        let mut named = Named::by(options, config);
        named.replace_each(|name| {
            if !is_whole && !disk.path(name).exists() {
                disk.lend(name);
            }
            disk.path(name).exists().then(|| name.to_owned())
        });
        Checkout::load(&paths, disk, named, &|name| config.is_excluded(name))
    }

    /// With `--before old new`, what is named inside `new` is looked for inside `old`.
    fn renamed_copy(options: &Options, config: &Config) -> Result<Checkout, String> {
        let moved = |name: &str, from: &[PathBuf], to: &[PathBuf]| match (from, to) {
            ([from], [to]) if from.is_dir() && to.is_dir() => {
                Some(path::join(&path_name(to), &within(&path_name(from), name)?))
            }
            _ => None,
        };
        let older_name = |name: &str| {
            let twin = moved(name, &options.paths, &options.before);
            let twin = twin.filter(|twin| Path::new(twin).exists());
            twin.unwrap_or_else(|| name.to_owned())
        };
        let mut named = Named::by(options, config);
        named.replace_each(|name| Some(older_name(name)));
        for chart in &mut named.settings.render.charts {
            chart.path = older_name(&chart.path);
        }
        let is_excluded = |name: &str| {
            let current = moved(name, &options.before, &options.paths);
            config.is_excluded(current.as_deref().unwrap_or(name))
        };
        Checkout::load(&options.before, Disk::default(), named, &is_excluded)
    }

    pub fn analyse(&self, version: Version) -> Analysis {
        Analysis::of_files(&self.sources, &self.disk, &self.settings, version)
    }

    /// Gives the file with this clean name another text, in memory only.
    pub fn replace_text(&mut self, name: &str, text: &Arc<String>) {
        self.disk.replace_text(name, text);
        for source in &mut self.sources {
            if path::clean(&source.name) == name {
                source.text = text.clone();
            }
        }
    }

    fn load(
        paths: &[PathBuf],
        disk: Disk,
        named: Named,
        is_excluded: &dyn Fn(&str) -> bool,
    ) -> Result<Checkout, String> {
        let mut sources = inputs::load(paths, &disk, is_excluded)?;
        for path in &named.values {
            for mut file in inputs::load(slice::from_ref(path), &disk, &|_| false)? {
                file.read_as = Some(ReadAs::HelmValues);
                sources.push(file);
            }
        }
        for name in &named.rules {
            add_house_rules(name, &disk, &mut sources)?;
        }
        let mut settings = named.settings;
        let is_folder =
            |path: &&PathBuf| disk.path(path).is_dir() || folder::is_archive(&path_name(path));
        settings.render.folders = paths
            .iter()
            .filter(is_folder)
            .map(|path| path_name(path))
            .collect();
        put_given_values_on_top(&sources, &mut settings);
        Ok(Checkout {
            disk,
            sources,
            settings,
        })
    }
}

impl Named {
    fn by(options: &Options, config: &Config) -> Named {
        Named {
            values: options.values.clone(),
            rules: config.rules.clone(),
            settings: config.settings.clone(),
        }
    }

    /// A file that gets no other name is left out.
    fn replace_each(&mut self, mut other_name: impl FnMut(&str) -> Option<String>) {
        let other_path = |path: &PathBuf| match path {
            _ if inputs::is_standard_input(path) => Some(path.clone()),
            _ => other_name(&path_name(path)).map(PathBuf::from),
        };
        self.values = self.values.iter().filter_map(other_path).collect();
        let render = &mut self.settings.render;
        let mut lists = vec![
            &mut render.values,
            &mut render.environments,
            &mut self.rules,
        ];
        lists.extend(render.charts.iter_mut().map(|chart| &mut chart.values));
        for names in lists {
            *names = names.iter().filter_map(|name| other_name(name)).collect();
        }
    }
}

/// The folder that stands to the older paths as the working folder does to the current ones, and
/// those paths from there.
fn other_checkout(older: &[PathBuf], current: &[PathBuf]) -> Option<(PathBuf, Vec<PathBuf>)> {
    let (mut top, mut paths) = (None, Vec::new());
    for old in older {
        let twin = current
            .iter()
            .find_map(|own| Some((top_of(old, own)?, own)));
        match twin {
            Some((own_top, own)) if *top.get_or_insert(own_top.clone()) == own_top => {
                paths.push(own.clone())
            }
            None if old.is_absolute() || inputs::is_standard_input(old) => paths.push(old.clone()),
            _ => return None,
        }
    }
    Some((top?.into(), paths))
}

/// What is left of `old` without `own` at its end.
fn top_of(old: &Path, own: &Path) -> Option<String> {
    if old.is_dir() != own.is_dir() {
        return None;
    }
    let [old, own] = [old, own].map(|own| path::clean(&path_name(own)));
    let top = old.strip_suffix(&own)?;
    (own.is_empty() || top.ends_with('/')).then(|| top.to_owned())
}

/// A file that came with a folder is not read twice. One that was named is the input itself.
fn add_house_rules(name: &str, disk: &Disk, sources: &mut Vec<Source>) -> Result<(), String> {
    match sources
        .iter_mut()
        .find(|source| path::clean(&source.name) == name)
    {
        Some(source) if source.provenance == Provenance::InFolder => {
            source.provenance = Provenance::HouseRules
        }
        Some(_) => {}
        None => {
            for mut source in inputs::load_file(Path::new(name), disk)? {
                if source.provenance == Provenance::Given {
                    source.provenance = Provenance::HouseRules;
                }
                sources.push(source);
            }
        }
    }
    Ok(())
}

/// Values files on the command line win over those of the settings file.
fn put_given_values_on_top(sources: &[Source], settings: &mut Settings) {
    let render = &mut settings.render;
    if render.values.is_empty() && render.charts.is_empty() {
        return;
    }
    let folders = Folders::find(sources, &render.folders);
    let given = values_files(sources, &folders, &Settings::default());
    render.values.extend_from_slice(&given);
    for chart in &mut render.charts {
        chart.values.extend_from_slice(&given);
    }
}

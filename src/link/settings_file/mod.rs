//! `.podfit.yaml`: a link's settings under the same names, and what only a repository has. See
//! docs/settings.md.

mod read;
#[cfg(not(target_arch = "wasm32"))]
pub mod schema;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod write;

use std::mem;

use super::Params;
use super::settings::{Fields, KUBE_VERSION, read_fields, settings_fields, shapes, write_changes};
use super::shape::Shape;
use crate::engine::model::KubeVersion;
use crate::engine::render::gitops::SourceIgnore;
use crate::engine::rules;
use crate::engine::settings::{RenderSettings, Settings};
use crate::engine::source::path;
use crate::engine::targets::LOOSE_MANIFESTS;
use crate::text::Language;
pub use read::Refusal;

const FAILURE_LEVELS: [&str; 3] = ["error", "warning", "never"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsFile {
    pub settings: Settings,
    pub repository: Repository,
}

/// The keys that are no settings of an analysis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repository {
    /// The files of house rules.
    pub rules: Vec<String>,
    /// As in `.gitignore`, from the settings file's folder.
    pub exclude: Vec<String>,
    pub fail_on: Option<String>,
    /// For the command line. The page's language is its reader's.
    pub lang: Option<String>,
}

impl SettingsFile {
    pub fn parse(yaml: &str) -> Result<SettingsFile, Refusal> {
        let params = read::params(yaml)?;
        let mut file = SettingsFile::default();
        // Each value was tried where its line was known.
        file.set(&params);
        Ok(file)
    }

    /// With only what differs from the defaults.
    pub fn yaml(&self) -> String {
        let (mut own, mut usual) = (Parts::of(self.clone()), Parts::default());
        let mut params = Params::default();
        write_changes(&own.fields(), &usual.fields(), &mut params);
        write::document(&params, &shape())
    }

    /// Gives each path that it holds another spelling, for an input that counts from elsewhere than
    /// the file's folder. A target is named by its path from `given`, the one folder of that input.
    pub fn move_paths(&mut self, moved: &dyn Fn(&str) -> String, given: Option<&str>) {
        let Settings {
            render, targets, ..
        } = &mut self.settings;
        let is_no_path = |name: &String| {
            let mut names = render.charts.iter().flat_map(|chart| &chart.name);
            name == LOOSE_MANIFESTS || names.any(|own| own == name)
        };
        for name in targets.iter_mut().filter(|name| !is_no_path(name)) {
            *name = moved_target(name, moved, given);
        }
        let mut paths: Vec<&mut String> = self.repository.rules.iter_mut().collect();
        paths.extend(&mut render.values);
        paths.extend(&mut render.environments);
        for chart in &mut render.charts {
            paths.push(&mut chart.path);
            paths.extend(&mut chart.values);
        }
        for path in paths {
            *path = moved(path);
        }
    }

    /// False if a value is refused.
    fn set(&mut self, params: &Params) -> bool {
        let mut parts = Parts::of(mem::take(self));
        let refused = read_fields(params, parts.fields());
        *self = parts.file;
        self.settings.render = parts.render;
        refused.is_none()
    }
}

impl Repository {
    /// It takes paths from the settings file's folder.
    pub fn excluded(&self) -> SourceIgnore {
        SourceIgnore::from_lines(&self.exclude).unwrap_or_default()
    }
}

/// The name is a path, and for one of several installs of a chart `path (values file)`.
fn moved_target(name: &str, moved: &dyn Fn(&str) -> String, given: Option<&str>) -> String {
    let named = |own: &str| {
        let own = moved(own);
        match given
            .and_then(|folder| path::below(folder, &own))
            .unwrap_or(&own)
        {
            "" => ".".to_owned(),
            name => name.to_owned(),
        }
    };
    match name.strip_suffix(')').and_then(|it| it.split_once(" (")) {
        Some((chart, values)) => format!("{} ({})", named(chart), named(values)),
        None => named(name),
    }
}

/// A link has all of `render` as one parameter, and the file has a key for each part of it.
#[derive(Default)]
struct Parts {
    file: SettingsFile,
    render: RenderSettings,
}

impl Parts {
    fn of(mut file: SettingsFile) -> Parts {
        let render = mem::take(&mut file.settings.render);
        Parts { file, render }
    }

    fn fields(&mut self) -> Fields<'_> {
        let RenderSettings {
            values,
            environments,
            set,
            set_string,
            release,
            kube_version,
            charts,
            folders: _,
        } = &mut self.render;
        let Repository {
            rules,
            exclude,
            fail_on,
            lang,
        } = &mut self.file.repository;
        let mut fields = settings_fields(&mut self.file.settings);
        fields.retain(|(name, _)| *name != "render");
        let own: Fields = vec![
            (KUBE_VERSION, kube_version),
            ("release", release),
            ("values", values),
            ("environments", environments),
            ("set", set),
            ("setString", set_string),
            ("charts", charts),
            ("rules", rules),
            ("exclude", exclude),
            ("failOn", fail_on),
            ("lang", lang),
        ];
        fields.extend(own);
        fields
    }
}

/// The whole file's. Some settings are kept as any text, and here held to what they can mean.
fn shape() -> Shape {
    let mut fields = shapes(&Parts::default().fields());
    for (name, shape) in &mut fields {
        *shape = match *name {
            "ignore" => Shape::list(Shape::Choice(rules::all().map(|rule| rule.name).collect())),
            "failOn" => Shape::Choice(FAILURE_LEVELS.into()),
            "lang" => Shape::Choice(Language::ALL.map(Language::code).into()),
            "exclude" => Shape::list(Shape::Checked("a pattern, as in .gitignore", |text| {
                SourceIgnore::from_lines(&[text.to_owned()]).is_some()
            })),
            KUBE_VERSION => Shape::Checked("a version, such as 1.33", |text| {
                KubeVersion::parse(text).is_some()
            }),
            _ => continue,
        };
    }
    Shape::Record {
        fields,
        required: None,
    }
}

//! A chart's files, sorted as Helm's loader sorts them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::ignore::Rules;
use super::metadata::Metadata;
use crate::engine::render::archive;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::template::{self, Budget, Kind, Map, Mark, Parsed, Text};
use crate::engine::source::folder::CHART_FILE;
use crate::engine::source::{FileTree, Provenance, Source, Unreadable, path};

/// The most charts, one inside the other.
const MAX_DEPTH: usize = 32;

/// A chart with its subcharts, ready to be rendered.
pub struct Chart {
    pub(super) root: Package,
    /// The files that a [`Mark`] can name.
    pub(super) files: Vec<Arc<Source>>,
}

/// One chart or subchart.
pub struct Package {
    pub metadata: Metadata,
    /// The documents of `values.yaml`.
    pub defaults: Vec<Data>,
    pub templates: Vec<TemplateFile>,
    /// `.Files`
    pub files: Map,
    pub subcharts: Vec<Package>,
    folder: String,
}

pub struct TemplateFile {
    /// Such as `templates/service.yaml`.
    pub name: String,
    text: Rc<Text>,
    parsed: OnceCell<Parsed>,
}

/// A file, and its path from the folder of the chart that is being loaded.
type Member<'a> = (&'a str, Source);

impl Chart {
    pub fn load(tree: &dyn FileTree, folder: &str) -> Result<Chart, RenderError> {
        let paths = tree.paths_below(folder);
        let ignore_file = path::join(folder, ".helmignore");
        // What an archive holds was chosen when it was packed.
        let rules = if archive::holds(&ignore_file) {
            Rules::default()
        } else {
            Rules::parse(tree.file(&ignore_file).as_ref())?
        };
        let mut members = Vec::new();
        for path in &paths {
            if let Some(name) = path::below(folder, path)
                && !rules.ignore(name)
                && let Some(file) = tree.file(path)
            {
                members.push((name, file));
            }
        }
        let mut files = Vec::new();
        let root = Package::load(folder, members, &mut files, 1)?;
        Ok(Chart { root, files })
    }
}

impl Package {
    fn load(
        folder: &str,
        members: Vec<Member>,
        files: &mut Vec<Arc<Source>>,
        depth: usize,
    ) -> Result<Package, RenderError> {
        let find = |wanted: &str| {
            members
                .iter()
                .find(|(name, _)| *name == wanted)
                .map(|(_, file)| readable(file))
                .transpose()
        };
        let Some(chart_file) = find(CHART_FILE)? else {
            let folder = folder.to_owned();
            return Err(RenderError::new(None, move |language| {
                language.helm_no_chart_file(&folder)
            }));
        };
        if depth > MAX_DEPTH {
            return Err(RenderError::in_file(chart_file, 0..0, |language| {
                language.helm_limit_subcharts(MAX_DEPTH as u64)
            }));
        }
        let mut package = Package {
            metadata: Metadata::parse(chart_file, find("requirements.yaml")?)?,
            defaults: find("values.yaml")?
                .map(Data::parse_all)
                .transpose()?
                .unwrap_or_default(),
            templates: Vec::new(),
            files: Map::default(),
            subcharts: Vec::new(),
            folder: folder.to_owned(),
        };
        package.defaults.iter().try_for_each(check_values)?;

        let mut subcharts: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
        for (name, file) in members {
            match name {
                CHART_FILE | "Chart.lock" | "values.yaml" | "values.schema.json" => {}
                "requirements.yaml" | "requirements.lock"
                    if package.metadata.api_version() != "v1" => {}
                _ if name.starts_with("templates/") => {
                    let text = marked_text(readable(&file)?, files);
                    package.templates.push(TemplateFile {
                        name: name.to_owned(),
                        text,
                        parsed: OnceCell::new(),
                    });
                }
                _ if name.starts_with("charts/") && !name.ends_with(".prov") => {
                    let inner = &name["charts/".len()..];
                    match inner.split_once('/') {
                        _ if inner.starts_with(['_', '.']) => {}
                        Some((subchart, name)) => {
                            subcharts.entry(subchart).or_default().push((name, file))
                        }
                        None => return Err(stray_file(readable(&file)?)),
                    }
                }
                _ => {
                    // A picture has no text, and is no reason to give up.
                    if !matches!(
                        file.provenance,
                        Provenance::Unreadable(Unreadable::Failed(_))
                    ) {
                        readable(&file)?;
                    }
                    package
                        .files
                        .insert(name, Kind::Bytes(marked_text(&file, files)));
                }
            }
        }
        for (name, members) in subcharts {
            let subfolder = path::join(folder, &format!("charts/{name}"));
            package
                .subcharts
                .push(Package::load(&subfolder, members, files, depth + 1)?);
        }
        Ok(package)
    }

    /// Helm asks this of the top chart only.
    pub fn check_installable(&self) -> Result<(), RenderError> {
        if self.metadata.is_library() {
            let name = self.metadata.name.clone();
            return Err(RenderError::new(
                self.metadata.origin("type"),
                move |language| language.helm_library(&name),
            ));
        }
        let dependencies = self.metadata.dependencies.iter().flatten();
        let is_there = |name: &str| {
            self.subcharts
                .iter()
                .any(|subchart| subchart.metadata.name == name)
        };
        let missing: Vec<_> = dependencies
            .filter(|dependency| !is_there(&dependency.name))
            .collect();
        let Some(first) = missing.first() else {
            return Ok(());
        };
        let mut names: Vec<String> = missing
            .iter()
            .map(|dependency| dependency.name.clone())
            .collect();
        names.dedup();
        let command = format!(
            "helm dependency build {}",
            if self.folder.is_empty() {
                "."
            } else {
                &self.folder
            }
        );
        Err(RenderError::new(
            first.data.get("name").origin.as_ref(),
            move |language| {
                language.helm_missing_dependency(
                    &language.names(names.iter().map(String::as_str)),
                    &command,
                )
            },
        ))
    }
}

impl TemplateFile {
    /// It is parsed when first needed, since a subchart that is switched off is never parsed.
    pub fn parsed(&self, budget: &Budget) -> template::Result<&Parsed> {
        if let Some(parsed) = self.parsed.get() {
            return Ok(parsed);
        }
        let parsed =
            template::parse(self.text.clone(), budget).map_err(|error| error.at(self.start()))?;
        Ok(self.parsed.get_or_init(|| parsed))
    }

    pub fn start(&self) -> Mark {
        self.text.whole().slice(0..1).mark()
    }
}

/// A document of values must be a mapping.
pub fn check_values(document: &Data) -> Result<(), RenderError> {
    if document.is_null() || document.map().is_some() {
        return Ok(());
    }
    Err(RenderError::new(document.origin.as_ref(), |language| {
        language.helm_values_not_a_map()
    }))
}

fn readable(file: &Source) -> Result<&Source, RenderError> {
    if !matches!(file.provenance, Provenance::Unreadable(_)) {
        return Ok(file);
    }
    let name = file.name.clone();
    Err(RenderError::in_file(file, 0..0, move |language| {
        language.helm_unreadable_file(&name)
    }))
}

fn stray_file(file: &Source) -> RenderError {
    let name = file.name.clone();
    RenderError::in_file(file, 0..0, move |language| {
        language.helm_not_a_subchart(&name)
    })
}

fn marked_text(file: &Source, files: &mut Vec<Arc<Source>>) -> Rc<Text> {
    let text = file.text.strip_prefix('\u{feff}').unwrap_or(&file.text);
    let mark = Mark::Copied {
        file: files.len() as u32,
        start: (file.text.len() - text.len()) as u32,
    };
    files.push(Arc::new(file.clone()));
    Rc::new(Text::marked(text, mark))
}

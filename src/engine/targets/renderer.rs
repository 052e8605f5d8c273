//! Renders every target of an input, and sets apart the files that they own.

mod releases;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::charts;
use super::folders::Folders;
use super::memo::Memo;
use super::nodes_version::NodesVersion;
use super::project::{Owner, Project, ProjectTarget};
use crate::engine::render::helm::Chart;
use crate::engine::render::kustomize::{self, Built};
use crate::engine::render::{Rendered, Target, TargetKind, compose, values};
use crate::engine::settings::{RenderSettings, Settings};
use crate::engine::source::{FileTree, Provenance, ReadAs, Source, folder, path};

/// Keeps what it has loaded, so that an edit renders only the targets that it touches.
#[derive(Default)]
pub struct Renderer {
    charts: Memo<Rc<Chart>>,
    kustomizations: Memo<Rc<Built>>,
    /// What the kustomizations' charts were told.
    kube_version: Option<String>,
    nodes_version: NodesVersion,
    last: Option<(Arguments, Project)>,
}

#[derive(PartialEq)]
struct Arguments {
    sources: Vec<Source>,
    render: RenderSettings,
    namespace: Option<String>,
}

/// A target, with what is needed to follow the releases in it.
struct Found {
    target: Target,
    /// Its chart's or kustomization's.
    folder: Option<String>,
    built: Option<Rc<Built>>,
}

impl Renderer {
    /// `tree` holds the sources, and may hold further files that they refer to.
    pub fn project(
        &mut self,
        sources: &[Source],
        tree: &dyn FileTree,
        settings: &Settings,
    ) -> Project {
        let arguments = Arguments {
            sources: sources.to_vec(),
            render: settings.render.clone(),
            namespace: settings.namespace.clone(),
        };
        if let Some((last, project)) = &self.last
            && *last == arguments
        {
            return project.clone();
        }
        let mut project = self.render_for_version(sources, tree, settings);
        // Only rendering tells which files are a chart's, and which may hold Nodes.
        if settings.render.kube_version.is_none() && self.nodes_version.update(&project) {
            project = self.render_for_version(sources, tree, settings);
        }
        self.last.insert((arguments, project)).1.clone()
    }

    /// For the version that is chosen, or else the one that the Nodes last had.
    fn render_for_version(
        &mut self,
        sources: &[Source],
        tree: &dyn FileTree,
        settings: &Settings,
    ) -> Project {
        let mut settings = settings.clone();
        let version = &mut settings.render.kube_version;
        if version.is_none() {
            *version = self.nodes_version.last.map(|minor| format!("{minor}.0"));
        }
        if *version != self.kube_version {
            self.kustomizations = Memo::default();
            self.kube_version = version.clone();
        }
        self.render(sources, tree, &settings)
    }

    fn render(&mut self, sources: &[Source], tree: &dyn FileTree, settings: &Settings) -> Project {
        let folders = Folders::find(sources, &settings.render.folders);
        self.charts.retain(|chart| folders.charts.contains(chart));
        self.kustomizations
            .retain(|folder| folders.kustomizations.contains(folder));

        let mut included = BTreeSet::new();
        let mut found = self.build_kustomizations(&folders, tree, settings, &mut included);
        found.extend(self.render_charts(sources, &folders, &included, tree, settings));
        let loose = loose_sources(sources, &folders, &found);
        let rendered = found.iter().map(|own| releases::OwnTarget {
            folder: own.folder.as_deref().unwrap_or_default(),
            target: &own.target,
            built: own.built.as_deref(),
        });
        let followed = releases::follow(&loose, rendered.collect(), &folders, tree, settings);
        // What a release installs takes the place of the same chart or kustomization on its own.
        found.retain(|own| {
            own.folder
                .as_ref()
                .is_none_or(|folder| !followed.used.contains(folder))
        });
        included.extend(followed.used);
        found.extend(followed.targets.into_iter().map(|target| Found {
            target,
            folder: None,
            built: None,
        }));

        let loose = loose_sources(sources, &folders, &found);
        let combined = compose::targets(&loose, tree)
            .into_iter()
            .chain(values::targets(&loose));
        found.extend(combined.map(|target| Found {
            target,
            folder: None,
            built: None,
        }));

        let mut project = Project {
            sources: loose_sources(sources, &folders, &found),
            rendered_releases: followed.resolved,
            missing_charts: followed.missing_charts,
            ..Project::default()
        };
        project.owned_files = owners(sources, &folders, &found, &included);
        for Found { target, .. } in found {
            add_target(&mut project, target);
        }
        project
    }

    /// Builds those that no other includes, and adds the folders of the rest to `included`.
    fn build_kustomizations(
        &mut self,
        folders: &Folders,
        tree: &dyn FileTree,
        settings: &Settings,
        included: &mut BTreeSet<String>,
    ) -> Vec<Found> {
        let candidates = folders
            .kustomizations
            .iter()
            .filter(|folder| !folders.is_below_given_kustomization(folder));
        let references: Vec<_> = candidates
            .map(|folder| (folder, kustomize::references(tree, folder)))
            .collect();
        for (_, references) in &references {
            included.extend(references.folders.iter().cloned());
        }
        let mut found = Vec::new();
        for (folder, references) in &references {
            let is_part = included.contains(*folder) || references.is_component;
            if is_part && !folders.is_root(folder) && !includes_itself(tree, folder) {
                continue;
            }
            let version = Some(settings.render.kube_version());
            let build = |tree: &dyn FileTree| kustomize::build(tree, folder, version).map(Rc::new);
            let outcome = self.kustomizations.get_or_make(folder, tree, build);
            let built = outcome.as_ref().ok().cloned();
            let files = built
                .as_ref()
                .map_or(&references.files, |built| &built.files)
                .clone();
            let rendered = outcome.map(|built| Rendered::from_documents(&built.objects));
            let target = Target::new(
                folders.name_of(folder),
                TargetKind::Kustomization,
                files,
                rendered,
            );
            found.push(Found {
                target,
                folder: Some(folder.to_string()),
                built,
            });
        }
        found
    }

    fn render_charts(
        &mut self,
        sources: &[Source],
        folders: &Folders,
        included: &BTreeSet<String>,
        tree: &dyn FileTree,
        settings: &Settings,
    ) -> Vec<Found> {
        let is_target = |chart: &&String| {
            let is_part = included.contains(*chart)
                || folders.is_below_given_kustomization(chart)
                || charts::is_library(tree, chart);
            !is_part || folders.is_root(chart)
        };
        let mut found = Vec::new();
        let mut values = None;
        for folder in folders.charts.iter().filter(is_target) {
            let values =
                values.get_or_insert_with(|| charts::values_files(sources, folders, settings));
            let chart = self
                .charts
                .get_or_make(folder, tree, |tree| Chart::load(tree, folder).map(Rc::new));
            for install in charts::installs(folder, values, folders, settings) {
                let target = charts::render(install, chart.as_deref(), tree, settings);
                found.push(Found {
                    target,
                    folder: Some(folder.clone()),
                    built: None,
                });
            }
        }
        found
    }
}

/// Kustomizations that include one another would otherwise all pass for bases, and none be built.
fn includes_itself(tree: &dyn FileTree, folder: &str) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = kustomize::references(tree, folder).folders;
    while let Some(next) = waiting.pop() {
        if seen.insert(next.clone()) {
            waiting.extend(kustomize::references(tree, &next).folders);
        }
    }
    seen.contains(folder)
}

/// The indices of the targets that are rendered from each file, by its clean path.
fn users_by_file(found: &[Found]) -> HashMap<&str, Vec<usize>> {
    let mut users: HashMap<&str, Vec<usize>> = HashMap::default();
    for (index, own) in found.iter().enumerate() {
        for file in &own.target.files {
            users.entry(file).or_default().push(index);
        }
    }
    users
}

/// The sources that are read as they are.
fn loose_sources(sources: &[Source], folders: &Folders, found: &[Found]) -> Vec<Source> {
    let users = users_by_file(found);
    let is_loose = |source: &&Source| {
        let name = path::clean(&source.name);
        match source.provenance {
            Provenance::Unreadable(_) => true,
            _ if users.contains_key(name.as_str()) || users.contains_key(&*source.name) => false,
            Provenance::InFolder => folder::is_manifest(&name) && folders.around(&name).is_none(),
            _ => !folders.is_chart_part(&name) && !folder::starts_project(&name),
        }
    };
    sources.iter().filter(is_loose).cloned().collect()
}

fn owners(
    sources: &[Source],
    folders: &Folders,
    found: &[Found],
    included: &BTreeSet<String>,
) -> Vec<(Arc<str>, Owner)> {
    let users = users_by_file(found);
    let loose: HashSet<Arc<str>> = loose_sources(sources, folders, found)
        .into_iter()
        .map(|source| source.name)
        .collect();
    let mut owners = Vec::new();
    for source in sources
        .iter()
        .filter(|source| !loose.contains(&source.name))
    {
        let name = path::clean(&source.name);
        if !folder::is_manifest(&name) && !folder::starts_project(&name) {
            continue;
        }
        let folder = folders.around(&name).unwrap_or_default();
        let is_in_folder = |index: &usize| found[*index].folder.as_deref() == Some(folder);
        let in_folder: Vec<usize> = (0..found.len()).filter(is_in_folder).collect();
        let owner = match users.get(name.as_str()).or(users.get(&*source.name)) {
            Some(users) => Owner::Targets(users.clone()),
            None if in_folder.is_empty() && !included.contains(folder) => {
                Owner::NotInstalled(folders.name_of(folder))
            }
            None if folders.is_chart_part(&name) && !in_folder.is_empty() => {
                Owner::Targets(in_folder)
            }
            None => Owner::Unused(folders.name_of(folder)),
        };
        owners.push((source.name.clone(), owner));
    }
    owners
}

fn add_target(
    project: &mut Project,
    Target {
        mut name,
        kind,
        rendered,
        errors,
        ..
    }: Target,
) {
    let is_taken = |name: &str| project.targets.iter().any(|other| other.name == name);
    if is_taken(&name) {
        let mut numbered = (2..).map(|number| format!("{name} ({number})"));
        name = numbered.find(|name| !is_taken(name)).unwrap_or_default();
    }
    let mut source = rendered.into_source(&name);
    source.read_as = Some(match kind {
        TargetKind::Compose => ReadAs::Compose,
        TargetKind::Values => ReadAs::HelmValues,
        TargetKind::Chart | TargetKind::Kustomization | TargetKind::Manifests => ReadAs::Manifest,
    });
    project.targets.push(ProjectTarget {
        name,
        kind,
        source: project.sources.len(),
        errors,
    });
    project.sources.push(source);
}

//! Finds the chart that a release names among those that were given, and renders it.

use std::sync::Arc;

use super::release::{Deployment, text};
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::helm::{self, Release};
use crate::engine::render::target::TargetKind;
use crate::engine::render::template::{Constraints, Version};
use crate::engine::source::folder::CHART_FILE;
use crate::engine::source::{FileTree, Source, path};

pub struct GivenChart {
    folder: String,
    name: String,
    version: String,
}

impl GivenChart {
    pub fn read(tree: &dyn FileTree, folder: &str) -> Option<GivenChart> {
        let metadata = Data::parse(&tree.file(&path::join(folder, CHART_FILE))?).ok()?;
        Some(GivenChart {
            folder: folder.to_owned(),
            name: text(&metadata, &["name"]).to_owned(),
            version: text(&metadata, &["version"]).to_owned(),
        })
    }
}

/// The folder of the newest chart that has this name and a version in the range `wanted`.
/// `name` may be the chart's whole address.
pub fn choose(
    charts: &[GivenChart],
    name: &str,
    wanted: &Data,
    deployment: &mut Deployment,
) -> Result<Option<String>, RenderError> {
    let name = path::file_name(name.trim_end_matches('/'));
    let named: Vec<&GivenChart> = charts.iter().filter(|chart| chart.name == name).collect();
    let Some(first) = named.first() else {
        return Ok(None);
    };
    // An OCI tag has `_` where the version has `+`.
    let range = wanted.text().unwrap_or_default().replace('_', "+");
    let constraints = Constraints::parse(&range);
    let mut allowed = Vec::new();
    for chart in &named {
        if let Some(version) = Version::parse(&chart.version)
            && (matches!(range.as_str(), "" | "latest")
                || constraints
                    .as_ref()
                    .is_some_and(|each| each.allow(&version)))
        {
            allowed.push((version, chart));
        }
    }
    if let Some((_, newest)) = allowed.iter().max_by(|a, b| a.0.compare(&b.0)) {
        return Ok(Some(newest.folder.clone()));
    }
    deployment.found(&first.folder, TargetKind::Chart);
    deployment.folders.push(first.folder.clone());
    let (name, given) = (name.to_owned(), first.version.clone());
    Err(RenderError::new(wanted.origin.as_ref(), move |language| {
        language.gitops_chart_version(&name, &range, &given)
    }))
}

/// Counts the chart in `folder` as this release's, whether or not it renders.
pub fn claim(tree: &dyn FileTree, folder: &str, deployment: &mut Deployment) {
    deployment.found(folder, TargetKind::Chart);
    deployment.folders.push(folder.to_owned());
    deployment.files.extend(tree.paths_below(folder));
}

pub fn render(
    tree: &dyn FileTree,
    folder: &str,
    release: &Release,
) -> Result<Vec<Data>, RenderError> {
    helm::render(tree, folder, release)?.documents()
}

/// A tree that lacks one file.
pub struct Without<'a> {
    pub tree: &'a dyn FileTree,
    pub path: String,
}

impl FileTree for Without<'_> {
    fn file(&self, path: &str) -> Option<Source> {
        if path == self.path {
            None
        } else {
            self.tree.file(path)
        }
    }

    fn paths_below(&self, folder: &str) -> Vec<Arc<str>> {
        let mut paths = self.tree.paths_below(folder);
        paths.retain(|path| **path != self.path);
        paths
    }

    fn is_folder(&self, path: &str) -> bool {
        self.tree.is_folder(path)
    }
}

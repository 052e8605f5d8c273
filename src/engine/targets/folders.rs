//! Which folders of the input are charts and kustomizations.

use std::collections::BTreeSet;

use crate::engine::source::{Provenance, Source, folder, path};

/// What Helm reads of a chart's folder, apart from files that templates ask for.
const CHART_PARTS: [&str; 9] = [
    "Chart.yaml",
    "Chart.lock",
    "values.yaml",
    "values.schema.json",
    "requirements.yaml",
    ".helmignore",
    "templates",
    "charts",
    "crds",
];

pub struct Folders {
    /// Those that were given.
    roots: Vec<String>,
    /// Without the subcharts inside them.
    pub charts: BTreeSet<String>,
    pub kustomizations: BTreeSet<String>,
}

impl Folders {
    pub fn find(sources: &[Source], given: &[String]) -> Folders {
        let (mut charts, mut kustomizations) = (BTreeSet::new(), BTreeSet::new());
        for source in sources
            .iter()
            .filter(|source| folder::starts_project(&source.name))
        {
            let name = path::clean(&source.name);
            let is_chart = path::file_name(&name) == folder::CHART_FILE;
            let found = if is_chart {
                &mut charts
            } else {
                &mut kustomizations
            };
            found.insert(path::parent(&name).to_owned());
        }
        let all_charts = charts.clone();
        let is_in_chart = |inner: &String| ancestors(inner).any(|outer| all_charts.contains(outer));
        charts.retain(|chart| !is_in_chart(chart));
        kustomizations.retain(|folder| !is_in_chart(folder) && !all_charts.contains(folder));
        Folders {
            roots: roots(sources, given),
            charts,
            kustomizations,
        }
    }

    pub fn is_root(&self, folder: &str) -> bool {
        self.roots.iter().any(|root| root == folder)
    }

    /// A given folder that is a kustomization is that one target, whatever else lies below it.
    pub fn is_below_given_kustomization(&self, folder: &str) -> bool {
        !self.is_root(folder)
            && ancestors(folder)
                .any(|outer| self.is_root(outer) && self.kustomizations.contains(outer))
    }

    /// The innermost chart or kustomization around a file.
    pub fn around<'a>(&self, file: &'a str) -> Option<&'a str> {
        ancestors(file)
            .find(|folder| self.charts.contains(*folder) || self.kustomizations.contains(*folder))
    }

    pub fn is_chart_part(&self, file: &str) -> bool {
        let Some(chart) = self
            .around(file)
            .filter(|folder| self.charts.contains(*folder))
        else {
            return false;
        };
        let first = path::below(chart, file).and_then(|inner| inner.split('/').next());
        first.is_some_and(|first| CHART_PARTS.contains(&first))
    }

    /// A target's name is its path from the folder that was given.
    pub fn name_of(&self, folder: &str) -> String {
        let name = match self.roots.as_slice() {
            [root] => path::below(root, folder).unwrap_or(folder),
            _ => folder,
        };
        if name.is_empty() {
            ".".to_owned()
        } else {
            name.to_owned()
        }
    }
}

/// The folders around a path, innermost first.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    let inner = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
    let is_below_top = !path.is_empty() && !path.starts_with(['/']) && !path.starts_with("..");
    inner
        .filter(|folder| !folder.is_empty())
        .chain(is_below_top.then_some(""))
}

fn roots(sources: &[Source], given: &[String]) -> Vec<String> {
    if !given.is_empty() {
        return given.iter().map(|folder| path::clean(folder)).collect();
    }
    let topmost = |source: &Source| {
        let name = path::clean(&source.name);
        name.split_once('/').map_or("", |(top, _)| top).to_owned()
    };
    let in_folders = sources
        .iter()
        .filter(|source| source.provenance == Provenance::InFolder);
    let mut tops = BTreeSet::new();
    tops.extend(in_folders.map(topmost));
    if tops.is_empty() || tops.contains("") {
        vec![String::new()]
    } else {
        tops.into_iter().collect()
    }
}

//! Renders what Flux and Argo CD would install from the input.

use crate::engine::render::gitops::{self, Followed, Root};
use crate::engine::render::kustomize::Built;
use crate::engine::render::{Data, Target};
use crate::engine::settings::Settings;
use crate::engine::source::{FileTree, Source, path};
use crate::engine::targets::folders::Folders;

/// A chart or a kustomization as it renders on its own.
pub struct OwnTarget<'a> {
    pub folder: &'a str,
    pub target: &'a Target,
    pub built: Option<&'a Built>,
}

pub fn follow(
    loose: &[Source],
    targets: Vec<OwnTarget>,
    folders: &Folders,
    tree: &dyn FileTree,
    settings: &Settings,
) -> Followed {
    let is_one_file = targets.is_empty() && folders.charts.is_empty() && loose.len() <= 1;
    if is_one_file {
        return Followed::default();
    }
    let may_hold_releases = |own: &OwnTarget| gitops::may_hold_releases(&own.target.rendered.text);
    let may_have_releases = targets.iter().any(may_hold_releases)
        || loose
            .iter()
            .any(|source| gitops::may_hold_releases(&source.text));
    if !may_have_releases {
        return Followed::default();
    }
    let mut parsed = Vec::new();
    for source in loose {
        // The reader reports a file that cannot be parsed.
        let objects = Data::parse_all(source).unwrap_or_default();
        parsed.push((path::clean(&source.name), objects));
    }
    let mut roots = Vec::new();
    for own in &targets {
        if let Some(Built { objects, .. }) = own.built {
            roots.push(Root {
                name: own.folder,
                objects,
            });
        } else if may_hold_releases(own) {
            let objects = own.target.rendered.documents().unwrap_or_default();
            parsed.push((own.folder.to_owned(), objects));
        }
    }
    roots.extend(parsed.iter().map(|(name, objects)| Root { name, objects }));
    let charts: Vec<String> = folders.charts.iter().cloned().collect();
    let kube_version = Some(settings.render.kube_version());
    let mut followed = gitops::follow(
        tree,
        &roots,
        &charts,
        kube_version,
        settings.home_namespace(),
    );
    for target in &mut followed.targets {
        target.name = folders.name_of(&target.name);
    }
    followed
}

//! Follows releases to what they deploy, and the releases among that in turn.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::catalog::{Catalog, Place};
use super::charts::GivenChart;
use super::context::Context;
use super::release::{ChartAddress, Deployment, ReleaseId, ReleaseKind, file_of, text};
use super::repositories::Repositories;
use super::{application, flux_kustomization, helm_release};
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::kustomize::is_kustomization;
use crate::engine::render::rendered::Rendered;
use crate::engine::render::target::{Target, TargetKind};
use crate::engine::source::{FileTree, path};

const MAX_RELEASES: usize = 2_000;
const MAX_MEGABYTES: usize = 1_000;

/// Objects of the input: those of a kustomization or a chart, by its folder, or loose ones.
pub struct Root<'a> {
    pub name: &'a str,
    pub objects: &'a [Data],
}

#[derive(Default)]
pub struct Followed {
    pub targets: Vec<Target>,
    /// The releases that `targets` account for, with their objects or with an error.
    pub resolved: Vec<ReleaseId>,
    /// The charts and kustomizations that are not to be counted on their own as well.
    pub used: Vec<String>,
    /// The HelmReleases whose chart is not in the input.
    pub missing_charts: Vec<(ReleaseId, ChartAddress)>,
}

/// `charts` are the folders of those in the input. `namespace` is for releases that name none.
pub fn follow(
    tree: &dyn FileTree,
    roots: &[Root],
    charts: &[String],
    kube_version: Option<&str>,
    namespace: &str,
) -> Followed {
    let objects = || roots.iter().flat_map(|root| root.objects);
    if !objects().any(|object| ReleaseKind::of(object).is_some()) {
        return Followed::default();
    }
    let paths = objects()
        .map(file_of)
        .filter(|file| !file.is_empty())
        .chain(charts.iter().map(String::as_str));
    let mut follower = Follower {
        context: Context {
            tree,
            kube_version,
            namespace,
            charts: charts
                .iter()
                .filter_map(|folder| GivenChart::read(tree, folder))
                .collect(),
            catalog: Catalog::default(),
            repositories: Repositories::new(tree, paths),
        },
        releases: 0,
        bytes: 0,
    };
    let mut starts = Vec::new();
    for root in roots {
        let is_loose =
            !is_kustomization(tree, root.name) && !charts.iter().any(|chart| chart == root.name);
        for object in root.objects {
            let place = Place {
                path: path::clean(if is_loose { file_of(object) } else { root.name }),
                lineage: None,
                is_cluster: false,
            };
            follower.context.catalog.add(object, &place);
            if ReleaseKind::of(object).is_some() {
                starts.push((object, place));
            }
        }
    }
    // A release that another one deploys is followed only from there, with that one's patches and
    // variables. The order just saves work: Flux's own Kustomization most often deploys the rest.
    starts.sort_by_cached_key(|(object, _)| {
        (
            ReleaseKind::of(object),
            text(object, &["metadata", "name"]) != "flux-system",
        )
    });
    let mut lineages: Vec<Lineage> = Vec::new();
    for (number, (object, place)) in starts.into_iter().enumerate() {
        if !lineages.iter().any(|lineage| lineage.deploys(&place.path)) {
            let new = follower.follow(
                object,
                Place {
                    lineage: Some(number),
                    ..place
                },
            );
            lineages.retain(|earlier| !new.deploys(&earlier.place.path));
            lineages.push(new);
        }
    }
    gather(lineages)
}

/// A release of the input, and all that it deploys at any remove.
struct Lineage {
    place: Place,
    targets: Vec<(ReleaseId, Target)>,
    /// Each release that was met, and whether a target accounts for it.
    releases: IndexMap<ReleaseId, bool>,
    folders: BTreeSet<String>,
    files: HashSet<Arc<str>>,
    missing_charts: Vec<(ReleaseId, ChartAddress)>,
}

impl Lineage {
    fn deploys(&self, path: &str) -> bool {
        self.folders.contains(path) || self.files.contains(path)
    }
}

struct Follower<'a> {
    context: Context<'a>,
    releases: usize,
    bytes: usize,
}

impl Follower<'_> {
    fn follow(&mut self, first: &Data, place: Place) -> Lineage {
        let mut lineage = Lineage {
            place,
            targets: Vec::new(),
            releases: IndexMap::from([(ReleaseId::of(first), false)]),
            folders: BTreeSet::new(),
            files: HashSet::default(),
            missing_charts: Vec::new(),
        };
        let mut pending = vec![first.clone()];
        while let Some(next) = self.choose_next(&pending, &lineage.place) {
            let release = pending.remove(next);
            let deployment = self.render(&release, &lineage.place);
            let id = ReleaseId::of(&release);
            let Some((name, kind)) = deployment.source else {
                lineage
                    .missing_charts
                    .extend(deployment.missing_chart.map(|address| (id, address)));
                continue;
            };
            lineage.releases.insert(id.clone(), !deployment.is_partial);
            lineage.folders.extend(deployment.folders);
            lineage.files.extend(deployment.files.iter().cloned());
            lineage.place.is_cluster |=
                id.kind == "Kustomization" && lineage.deploys(&lineage.place.path);
            for object in &deployment.objects {
                self.context.catalog.add(object, &lineage.place);
                // A cluster holds each release once, which also ends circles.
                if ReleaseKind::of(object).is_some()
                    && !lineage.releases.contains_key(&ReleaseId::of(object))
                {
                    lineage.releases.insert(ReleaseId::of(object), false);
                    pending.push(object.clone());
                }
            }
            let target = Target {
                name,
                kind,
                files: deployment.files,
                rendered: Rendered::from_documents(&deployment.objects),
                errors: deployment.errors,
            };
            lineage.targets.push((id, target));
        }
        lineage
    }

    /// A release waits for the objects that it refers to, since another one may still bring them.
    fn choose_next(&self, pending: &[Data], place: &Place) -> Option<usize> {
        let is_ready = |release: &Data| {
            let spec = release.get("spec");
            let variables = spec.at(&["postBuild", "substituteFrom"]).items();
            let mut references = variables.iter().chain([spec.get("sourceRef")]);
            let is_there = |reference| {
                let found = self.context.catalog.find(reference, release, place);
                text(reference, &["kind"]) == "ExternalArtifact" || matches!(found, Ok(Some(_)))
            };
            match ReleaseKind::of(release) {
                Some(ReleaseKind::Kustomization) => references.all(is_there),
                kind => kind == Some(ReleaseKind::Application),
            }
        };
        if self.releases > MAX_RELEASES {
            return pending.len().checked_sub(1);
        }
        let variables = |release: &Data| {
            release
                .at(&["spec", "postBuild", "substituteFrom"])
                .items()
                .len()
        };
        let urgency = |index: &usize| {
            (
                ReleaseKind::of(&pending[*index]),
                variables(&pending[*index]),
            )
        };
        pending
            .iter()
            .position(is_ready)
            .or_else(|| (0..pending.len()).min_by_key(urgency))
    }

    fn render(&mut self, release: &Data, place: &Place) -> Deployment {
        let mut deployment = Deployment::default();
        self.releases += 1;
        let context = &mut self.context;
        let outcome = match ReleaseKind::of(release) {
            _ if self.releases > MAX_RELEASES || self.bytes > MAX_MEGABYTES * 1_000_000 => {
                Err(RenderError::new(release.origin.as_ref(), |language| {
                    language.gitops_limit_releases(MAX_RELEASES as u64, MAX_MEGABYTES as u64)
                }))
            }
            Some(ReleaseKind::Kustomization) => {
                flux_kustomization::render(context, release, place, &mut deployment)
            }
            Some(ReleaseKind::HelmRelease) => {
                helm_release::render(context, release, place, &mut deployment)
            }
            Some(ReleaseKind::Application) => {
                application::render(context, release, &mut deployment)
            }
            None => Ok(()),
        };
        if let Err(mut error) = outcome {
            error.origin = error.origin.or_else(|| release.origin.clone());
            deployment.found(file_of(release), TargetKind::Kustomization);
            deployment.objects.clear();
            deployment.errors.push(error);
        }
        self.bytes += deployment.objects.iter().map(Data::size).sum::<usize>();
        deployment.files.sort_unstable();
        deployment.files.dedup();
        deployment
    }
}

fn gather(lineages: Vec<Lineage>) -> Followed {
    let clusters = lineages
        .iter()
        .filter(|lineage| lineage.place.is_cluster)
        .count();
    let mut releases = IndexMap::new();
    let mut used = BTreeSet::new();
    let mut missing_charts = Vec::new();
    // Each target with what tells it from others of its name.
    let mut targets: Vec<(Target, [String; 2])> = Vec::new();
    for mut lineage in lineages {
        for (id, is_resolved) in lineage.releases {
            *releases.entry(id).or_insert(true) &= is_resolved;
        }
        used.extend(lineage.folders);
        missing_charts.append(&mut lineage.missing_charts);
        // Parts of different clusters must never be added up, so each cluster becomes one target.
        if clusters > 1 && lineage.place.is_cluster {
            let whole = lineage
                .targets
                .into_iter()
                .reduce(|(id, a), (_, b)| (id, join(a, b)));
            lineage.targets = Vec::from_iter(whole);
        }
        for (id, target) in lineage.targets {
            let is_repeat = |(known, _): &(Target, _)| {
                known.name == target.name && known.rendered.text == target.rendered.text
            };
            if !target.errors.is_empty() || !targets.iter().any(is_repeat) {
                let namespace = id
                    .namespace
                    .map(|namespace| namespace + "/")
                    .unwrap_or_default();
                targets.push((target, [namespace + &id.name, lineage.place.path.clone()]));
            }
        }
    }
    tell_apart(&mut targets);
    releases.retain(|_, is_resolved| *is_resolved);
    Followed {
        targets: targets.into_iter().map(|(target, _)| target).collect(),
        resolved: releases.into_keys().collect(),
        used: used.into_iter().collect(),
        missing_charts,
    }
}

fn join(mut first: Target, mut second: Target) -> Target {
    first.files.append(&mut second.files);
    first.errors.append(&mut second.errors);
    first.rendered.append(second.rendered);
    first
}

/// A folder that is deployed several times becomes `folder@release`, and if need be
/// `folder@release@file`.
fn tell_apart(targets: &mut [(Target, [String; 2])]) {
    for detail in 0..2 {
        let mut counts: HashMap<String, usize> = HashMap::default();
        for (target, _) in &*targets {
            *counts.entry(target.name.clone()).or_default() += 1;
        }
        for (target, details) in &mut *targets {
            if counts[&target.name] > 1 {
                target.name = format!("{}@{}", target.name, details[detail]);
            }
        }
    }
}

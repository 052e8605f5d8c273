//! Which targets add up. Two that hold the same object are alternatives, and never do.

use foldhash::HashMap;
use std::rc::Rc;

use super::coverage::{Alternatives, Failure, FileRole, OwnedFile, TargetCoverage};
use super::project::{Owner, Project};
use crate::engine::model::{Body, Coverage, NoPods, NotCounted, Object, Release};
use crate::engine::read::Reading;
use crate::engine::render::TargetKind;
use crate::engine::render::gitops::ReleaseId;
use crate::engine::settings::Settings;

/// The name of the target that the loose files with workloads make together.
pub const LOOSE_MANIFESTS: &str = "manifests";

pub struct Choice<'a> {
    project: &'a Project,
    /// Of all the project's sources.
    reading: &'a Reading,
    /// The project's targets in their order, and then the loose manifests.
    pub candidates: Vec<Candidate>,
    open_choices: Vec<Alternatives>,
    /// Loose files without workloads, such as quotas and nodes, which hold for every target.
    context: Vec<usize>,
}

pub struct Candidate {
    pub name: String,
    pub kind: TargetKind,
    /// It is in the totals.
    pub is_selected: bool,
    /// It would be in the totals, if another did not hold the same object.
    pub is_alternative: bool,
    sources: Vec<usize>,
}

impl<'a> Choice<'a> {
    /// None if the project has no targets.
    pub fn new(
        project: &'a Project,
        reading: &'a Reading,
        settings: &Settings,
    ) -> Option<Choice<'a>> {
        if project.targets.is_empty() && project.owned_files.is_empty() {
            return None;
        }
        let has_workloads =
            |source: &usize| objects(reading, *source).any(|object| object.workload().is_some());
        let (loose, context): (Vec<_>, Vec<_>) =
            (0..project.loose_count()).partition(has_workloads);
        let candidate = |name: &str, kind, sources| Candidate {
            name: name.to_owned(),
            kind,
            is_selected: true,
            is_alternative: false,
            sources,
        };
        let mut candidates: Vec<_> = project
            .targets
            .iter()
            .map(|target| candidate(&target.name, target.kind, vec![target.source]))
            .collect();
        if !loose.is_empty() {
            candidates.push(candidate(LOOSE_MANIFESTS, TargetKind::Manifests, loose));
        }
        if candidates
            .iter()
            .any(|own| settings.targets.contains(&own.name))
        {
            for candidate in &mut candidates {
                candidate.is_selected = settings.targets.contains(&candidate.name);
            }
        }
        let open_choices =
            set_alternatives_apart(&mut candidates, reading, settings.home_namespace());
        Some(Choice {
            project,
            reading,
            candidates,
            open_choices,
            context,
        })
    }

    /// What the totals are made of.
    pub fn selected(&self) -> (Reading, TargetCoverage) {
        let selected: Vec<usize> = (0..self.candidates.len())
            .filter(|index| self.candidates[*index].is_selected)
            .collect();
        let coverage = TargetCoverage {
            files: self
                .project
                .owned_files
                .iter()
                .map(|(name, owner)| self.owned_file(name, owner))
                .collect(),
            failures: self.failures(&selected),
            open_choices: self.open_choices.clone(),
        };
        (self.reading_of(&selected, self.context.clone()), coverage)
    }

    /// One candidate, under the loose policies and on the loose nodes.
    pub fn alone(&self, index: usize) -> (Reading, TargetCoverage) {
        let is_sound = |source: &usize| {
            let mut documents = self
                .reading
                .found_in(*source)
                .flat_map(|found| &found.documents);
            !documents.any(|document| document.coverage.is_not_counted())
        };
        let context = self.context.iter().copied().filter(is_sound).collect();
        let coverage = TargetCoverage {
            failures: self.failures(&[index]),
            ..TargetCoverage::default()
        };
        (self.reading_of(&[index], context), coverage)
    }

    fn reading_of(&self, candidates: &[usize], mut sources: Vec<usize>) -> Reading {
        sources.extend(
            candidates
                .iter()
                .flat_map(|index| &self.candidates[*index].sources),
        );
        sources.sort_unstable();
        let mut reading = self.reading.only(sources);
        for document in &mut reading.inventory.documents {
            let Coverage::NotCounted(NotCounted::Release(release)) = &mut document.coverage else {
                continue;
            };
            let is_this = |id: &ReleaseId| is_same_release(id, release);
            let missing = self
                .project
                .missing_charts
                .iter()
                .find(|(id, _)| is_this(id));
            if self.project.rendered_releases.iter().any(is_this) {
                document.coverage = Coverage::NoPods(NoPods::MadeWorkloads);
            } else if let Some((_, address)) = missing {
                let release = Rc::make_mut(release);
                release.chart = Some(address.chart.clone());
                release.repository = address.repository.clone().or(release.repository.take());
                release.version = address.version.clone();
            }
        }
        reading
    }

    fn failures(&self, candidates: &[usize]) -> Vec<Failure> {
        let mut failures = Vec::new();
        for target in candidates
            .iter()
            .filter_map(|index| self.project.targets.get(*index))
        {
            failures.extend(target.errors.iter().map(|error| Failure {
                target: target.name.clone(),
                error: error.clone(),
            }));
        }
        failures
    }

    fn owned_file(&self, name: &str, owner: &Owner) -> OwnedFile {
        let (target, role) = match owner {
            Owner::Unused(target) => (target, FileRole::Unused),
            Owner::NotInstalled(target) => (target, FileRole::NotInstalled),
            Owner::Targets(users) => {
                let selected = users
                    .iter()
                    .find(|index| self.candidates[**index].is_selected);
                let target = &self.project.targets[*selected.unwrap_or(&users[0])];
                let role = match selected {
                    None => FileRole::NotChosen,
                    Some(_) if target.errors.is_empty() => FileRole::Rendered,
                    Some(_) => FileRole::Failed,
                };
                (&target.name, role)
            }
        };
        OwnedFile {
            name: name.into(),
            target: target.clone(),
            role,
        }
    }
}

/// Takes the selected candidates that share an object out of the totals, and returns them in sets.
fn set_alternatives_apart(
    candidates: &mut [Candidate],
    reading: &Reading,
    home_namespace: &str,
) -> Vec<Alternatives> {
    // Each candidate's set is named after its first member.
    let mut sets: Vec<usize> = (0..candidates.len()).collect();
    let mut shared_objects: HashMap<usize, &Object> = HashMap::default();
    let mut holders = HashMap::default();
    for (index, candidate) in candidates
        .iter()
        .enumerate()
        .filter(|(_, own)| own.is_selected)
    {
        let own_objects = candidate
            .sources
            .iter()
            .flat_map(|source| objects(reading, *source));
        for object in own_objects.filter(|object| belongs_to_one_target(object)) {
            let meta = &object.meta;
            let namespace = meta.namespace.as_deref().unwrap_or(home_namespace);
            let holder = *holders
                .entry((&meta.group, &meta.kind, namespace, &meta.name))
                .or_insert(index);
            if holder == index {
                continue;
            }
            let (kept, merged) = (sets[holder].min(sets[index]), sets[holder].max(sets[index]));
            for set in sets.iter_mut().filter(|set| **set == merged) {
                *set = kept;
            }
            let example = shared_objects.entry(kept).or_insert(object);
            if example.workload().is_none() {
                *example = object;
            }
        }
    }
    let mut open_choices = Vec::new();
    for set in (0..candidates.len()).filter(|index| sets[*index] == *index) {
        let Some(Object { meta, .. }) = shared_objects.get(&set) else {
            continue;
        };
        let mut targets = Vec::new();
        for (candidate, _) in candidates
            .iter_mut()
            .zip(&sets)
            .filter(|(_, own)| **own == set)
        {
            candidate.is_selected = false;
            candidate.is_alternative = true;
            targets.push(candidate.name.clone());
        }
        open_choices.push(Alternatives {
            targets,
            object: format!("{}/{}", meta.kind, meta.name),
        });
    }
    open_choices
}

/// Targets on one cluster often each declare the same Namespace or class.
fn belongs_to_one_target(object: &Object) -> bool {
    let is_namespaced = match object.body {
        Body::Workload(_)
        | Body::Autoscaler(_)
        | Body::Budget(_)
        | Body::LimitRange(_)
        | Body::Quota(_)
        | Body::Claim(_)
        | Body::Service(_) => true,
        Body::Counted => object.meta.namespace.is_some(),
        _ => false,
    };
    is_namespaced && !object.meta.name_is_generated
}

fn objects(reading: &Reading, source: usize) -> impl Iterator<Item = &Object> {
    reading
        .found_in(source)
        .flat_map(|found| &found.objects)
        .map(|object| &**object)
}

fn is_same_release(id: &ReleaseId, release: &Release) -> bool {
    id.kind == release.kind && id.name == release.name && id.namespace == release.namespace
}

//! Which of the loose files make up which Compose project.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::{dotenv, load};
use crate::engine::read::formats::compose::evidence;
use crate::engine::read::formats::compose::interpolate::Variables;
use crate::engine::render::loose_files::{may_be, read_documents};
use crate::engine::source::{FileTree, Provenance, ReadAs, Source, path};

/// In the order in which Compose looks for them.
const DEFAULT_FILES: [&str; 4] = [
    "compose.yaml",
    "compose.yml",
    "docker-compose.yml",
    "docker-compose.yaml",
];
const OVERRIDE_FILES: [&str; 4] = [
    "compose.override.yml",
    "compose.override.yaml",
    "docker-compose.override.yml",
    "docker-compose.override.yaml",
];

/// One project. Each alternative is a list of files that merge, such as those for production.
pub type Alternatives = Vec<Vec<Source>>;

struct Candidate {
    source: Source,
    services: HashSet<String>,
}

impl Candidate {
    fn folder(&self) -> String {
        path::clean(path::parent(&self.source.name))
    }

    fn is_named(&self, names: &[&str]) -> bool {
        names.contains(&path::file_name(&self.source.name))
    }
}

pub fn find(sources: &[Source], tree: &dyn FileTree) -> Vec<Alternatives> {
    let (named, in_folders): (Vec<_>, Vec<_>) = top_files(sources, tree)
        .into_iter()
        .partition(|candidate| candidate.source.provenance == Provenance::Given);
    let mut projects = named_together(named);
    let mut folders: IndexMap<String, Vec<Candidate>> = IndexMap::new();
    for candidate in in_folders {
        folders
            .entry(candidate.folder())
            .or_default()
            .push(candidate);
    }
    for (folder, candidates) in folders {
        projects.extend(in_folder(&folder, candidates, tree));
    }
    projects
}

/// The Compose files that no other one brings in.
fn top_files(sources: &[Source], tree: &dyn FileTree) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut brought_in = HashSet::default();
    for source in sources.iter().filter(|source| is_compose(source)) {
        if brought_in.contains(&path::clean(&source.name)) {
            continue;
        }
        let project = load::load(std::slice::from_ref(source), tree);
        // A project stays one even if another borrows a service's settings from it.
        let bases = project.extended.iter().filter(|base| {
            **base != source.name && !DEFAULT_FILES.contains(&path::file_name(base))
        });
        brought_in.extend(
            project
                .included
                .iter()
                .chain(bases)
                .map(|file| path::clean(file)),
        );
        let services = project.services.into_keys().collect();
        candidates.push(Candidate {
            source: source.clone(),
            services,
        });
    }
    candidates.retain(|candidate| !brought_in.contains(&path::clean(&candidate.source.name)));
    candidates
}

fn is_compose(source: &Source) -> bool {
    let has_name = path::file_name(&source.name).contains("compose");
    if !may_be(source, ReadAs::Compose)
        || !(has_name || source.text.contains("services") || source.text.contains("include"))
    {
        return false;
    }
    let documents = read_documents(source, |root| {
        let has_layout = evidence::has_only_file_keys(root);
        // An override may do nothing but reset a service.
        let has_tag = source.text.contains("!reset") || source.text.contains("!override");
        evidence::is_file(root) || (has_layout && (has_name || has_tag))
    });
    documents.is_some_and(|documents| !documents.is_empty() && !documents.contains(&false))
}

/// Files that are named together merge in their order, as with `-f`. Each `compose.yaml` starts a
/// project of its own, wherever it stands, since a shell sorts it after its overrides.
fn named_together(mut candidates: Vec<Candidate>) -> Vec<Alternatives> {
    candidates.sort_by_cached_key(|candidate| !candidate.is_named(&DEFAULT_FILES));
    let mut projects: Vec<Vec<Candidate>> = Vec::new();
    for candidate in candidates {
        let in_same_folder = projects
            .iter()
            .position(|files| files[0].folder() == candidate.folder());
        let is_same_name =
            |files: &Vec<Candidate>| files[0].is_named(&[path::file_name(&candidate.source.name)]);
        let starts_project =
            candidate.is_named(&DEFAULT_FILES) || projects.iter().any(is_same_name);
        match in_same_folder {
            Some(index) => projects[index].push(candidate),
            None if starts_project || projects.is_empty() => projects.push(vec![candidate]),
            None => projects[0].push(candidate),
        }
    }
    let sources = |files: Vec<Candidate>| files.into_iter().map(|file| file.source).collect();
    projects
        .into_iter()
        .map(|files| vec![sources(files)])
        .collect()
}

/// What `docker compose up` would run there. Another file that changes the same services is an
/// alternative to that, and one that does not is a project of its own.
fn in_folder(folder: &str, mut others: Vec<Candidate>, tree: &dyn FileTree) -> Vec<Alternatives> {
    let mut defaults = take_listed_in_env(folder, &mut others, tree);
    if defaults.is_empty() {
        defaults.extend(take_first(&DEFAULT_FILES, &mut others));
        if !defaults.is_empty() {
            defaults.extend(take_first(&OVERRIDE_FILES, &mut others));
        }
    }
    let base = defaults.first().map(|first| first.source.clone());
    let mut projects: Vec<(HashSet<String>, Alternatives)> = Vec::new();
    if base.is_some() {
        let services = defaults
            .iter()
            .flat_map(|file| file.services.clone())
            .collect();
        projects.push((
            services,
            vec![defaults.into_iter().map(|file| file.source).collect()],
        ));
    }
    for Candidate { source, services } in others {
        let changed = projects
            .iter()
            .position(|(known, _)| !known.is_disjoint(&services));
        match (changed, &base) {
            (Some(0), Some(base)) => projects[0].1.push(vec![base.clone(), source]),
            (Some(index), _) => projects[index].1.push(vec![source]),
            (None, _) => projects.push((services, vec![vec![source]])),
        }
    }
    projects
        .into_iter()
        .map(|(_, alternatives)| alternatives)
        .collect()
}

fn take_first(names: &[&str], candidates: &mut Vec<Candidate>) -> Option<Candidate> {
    let position = |name: &&str| candidates.iter().position(|own| own.is_named(&[name]));
    let index = names.iter().find_map(position)?;
    Some(candidates.remove(index))
}

/// The files that `COMPOSE_FILE` in the folder's `.env` names.
fn take_listed_in_env(
    folder: &str,
    candidates: &mut Vec<Candidate>,
    tree: &dyn FileTree,
) -> Vec<Candidate> {
    let mut variables = Variables::default();
    if let Some(env) = tree.file(&path::join(folder, ".env")) {
        dotenv::read(&env.text, &Variables::default(), &mut variables);
    }
    let listed = variables.get("COMPOSE_FILE").map_or("", String::as_str);
    let names = listed.split([':', ';']).map(path::clean);
    names
        .filter_map(|name| take_first(&[&name], candidates))
        .collect()
}

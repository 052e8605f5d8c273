//! Writes each Compose project as one file.

use foldhash::HashMap;

use super::load::{self, Project};
use super::projects;
use crate::engine::read::formats::compose::service::{self, Service};
use crate::engine::render::data::{Data, Map, Value};
use crate::engine::render::loose_files::{UniqueNames, read_documents};
use crate::engine::render::rendered::Rendered;
use crate::engine::render::target::{Target, TargetKind};
use crate::engine::source::{FileTree, Origin, Source, path};

/// A file that needs no other, and that shares no service's name with one, is left to the reader.
pub fn targets(sources: &[Source], tree: &dyn FileTree) -> Vec<Target> {
    let found = projects::find(sources, tree);
    let mut loaded = Vec::new();
    let mut owners: HashMap<String, Vec<usize>> = HashMap::default();
    for (index, alternatives) in found.iter().enumerate() {
        let projects: Vec<Project> = alternatives
            .iter()
            .map(|files| load::load(files, tree))
            .collect();
        for name in projects.iter().flat_map(|project| project.services.keys()) {
            owners.entry(name.clone()).or_default().push(index);
        }
        loaded.push(projects);
    }

    let mut prefixes = UniqueNames::default();
    let mut targets = Vec::new();
    for (index, (alternatives, projects)) in found.iter().zip(loaded).enumerate() {
        let mut names = projects.iter().flat_map(|project| project.services.keys());
        let collides = names.any(|name| owners[name].iter().any(|owner| *owner != index));
        let mut prefix = String::new();
        if collides {
            prefix = format!("{}-", prefixes.take(project_name(&alternatives[0][0])));
        }
        for (position, (files, project)) in alternatives.iter().zip(projects).enumerate() {
            if collides || alternatives.len() > 1 || needs_combining(files, &project) {
                let named_after = if position == 0 {
                    &files[0]
                } else {
                    &files[files.len() - 1]
                };
                targets.push(target(&named_after.name, files, project, &prefix));
            }
        }
    }
    targets
}

/// Compose names a project after its folder, and its containers `PROJECT-SERVICE`.
fn project_name(first_file: &Source) -> &str {
    match path::file_name(path::parent(&first_file.name)) {
        "" | "." => "compose",
        folder => folder,
    }
}

fn needs_combining(files: &[Source], project: &Project) -> bool {
    let has_documents =
        |file: &Source| read_documents(file, |_| ()).is_some_and(|all| all.len() > 1);
    files.len() > 1
        || !project.included.is_empty()
        || !project.extended.is_empty()
        || !project.env_files.is_empty()
        || files.iter().any(has_documents)
}

fn target(name: &str, files: &[Source], project: Project, prefix: &str) -> Target {
    let mut services = Map::default();
    for (name, service) in &project.services {
        services.insert(format!("{prefix}{name}"), write_service(service));
    }
    let mut document = empty_map();
    insert(&mut document, "services", Value::Map(services).into());

    let mut owned: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
    for file in [project.included, project.extended, project.env_files].concat() {
        if !owned.contains(&file) {
            owned.push(file);
        }
    }
    Target {
        name: path::clean(name),
        kind: TargetKind::Compose,
        files: owned,
        rendered: Rendered::from_documents([&document]),
        errors: project.errors,
    }
}

fn write_service(service: &Service<Origin>) -> Data {
    let mut written = empty_map();
    written.key_origin = Some(service.place.clone());
    let mut gpus = Vec::new();
    for setting in &service.settings {
        let mut value = Data::from(setting.text.as_str());
        value.origin = Some(setting.place.clone());
        if setting.device.is_some() {
            let mut request = empty_map();
            insert(&mut request, "count", value);
            gpus.push(request);
        } else {
            insert(&mut written, setting.key, value);
        }
    }
    if !gpus.is_empty() {
        insert(&mut written, service::GPUS, Value::List(gpus).into());
    }
    written
}

/// `path` has dots between its keys.
fn insert(parent: &mut Data, path: &str, value: Data) {
    let Some(map) = parent.map_mut() else {
        return;
    };
    match path.split_once('.') {
        Some((key, rest)) => insert(
            map.entry(key.to_owned()).or_insert_with(empty_map),
            rest,
            value,
        ),
        None => {
            map.insert(path.to_owned(), value);
        }
    }
}

fn empty_map() -> Data {
    Value::Map(Map::default()).into()
}

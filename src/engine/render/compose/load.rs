//! Loads a project in Compose's order. Each file is interpolated, takes in what it includes,
//! resolves what it extends, and is then laid over the files before it.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::dotenv;
use crate::engine::read::formats::compose::file::{self, File, Include, Services};
use crate::engine::read::formats::compose::interpolate::{Variables, interpolate};
use crate::engine::read::formats::compose::service::{Extends, Service};
use crate::engine::read::syntax::Node;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::engine::render::loose_files::read_documents;
use crate::engine::source::{FileTree, Origin, Provenance, Source, path};

/// Files that include each other several times over would otherwise multiply the work.
const MAX_INCLUDES: usize = 1000;
const MAX_INCLUDE_DEPTH: usize = 32;

#[derive(Default)]
pub struct Project {
    pub services: Services<Origin>,
    /// The paths of the files that were read besides those given, by what brought them in.
    pub included: Vec<Arc<str>>,
    pub extended: Vec<Arc<str>>,
    pub env_files: Vec<Arc<str>>,
    pub errors: Vec<RenderError>,
}

/// `files` merge in their order, as with `docker compose -f`.
pub fn load(files: &[Source], tree: &dyn FileTree) -> Project {
    let mut loader = Loader {
        tree,
        project: Project::default(),
        open_files: Vec::new(),
    };
    let first = files.first().map_or("", |file| &file.name);
    let mut scope = Scope::new(path::clean(path::parent(first)), &Variables::default());
    loader.read_default_env(&Variables::default(), &mut scope);
    let services = loader.merge_files(files, &mut scope);
    Project {
        services,
        ..loader.project
    }
}

/// What the files of one project share. An included project has its own.
struct Scope {
    folder: String,
    variables: Variables,
    /// The services of the files that `extends` names, by path. None if a file cannot be read.
    bases: HashMap<String, Option<Rc<Services<Origin>>>>,
}

impl Scope {
    fn new(folder: String, variables: &Variables) -> Scope {
        Scope {
            folder,
            variables: variables.clone(),
            bases: HashMap::default(),
        }
    }

    /// A variable that has no value stays, so that a message can name it.
    fn fill_in(&self, text: &str) -> String {
        interpolate(text, &self.variables).unwrap_or_else(|_| text.to_owned())
    }

    fn path(&self, written: &str) -> String {
        path::join(&self.folder, &self.fill_in(written))
    }
}

struct Loader<'a> {
    tree: &'a dyn FileTree,
    project: Project,
    /// The chain of files that led to the one being read.
    open_files: Vec<String>,
}

impl Loader<'_> {
    fn merge_files(&mut self, files: &[Source], scope: &mut Scope) -> Services<Origin> {
        let mut merged = Services::default();
        for source in files {
            self.open_files.push(path::clean(&source.name));
            let folder = scope.folder.clone();
            for document in self.parse(source, &folder, scope).unwrap_or_default() {
                if document.replaces_services {
                    merged.clear();
                }
                file::merge(&mut merged, self.resolve(document, scope));
            }
            self.open_files.pop();
        }
        merged.retain(|_, service| !service.is_reset());
        merged
    }

    fn resolve(&mut self, document: File<Origin>, scope: &mut Scope) -> Services<Origin> {
        let mut written = Services::default();
        for include in &document.includes {
            file::merge(&mut written, self.include(include, scope));
        }
        file::merge(&mut written, document.services);

        let mut resolved = Services::default();
        for (name, service) in &written {
            let extended = service.with_bases(|extends| self.base_of(extends, &written, scope));
            if extended.is_none() {
                self.refuse_extends(format!("Circular reference: {name}"), &service.place);
            }
            resolved.insert(name.clone(), extended.unwrap_or_else(|| service.clone()));
        }
        resolved
    }

    fn include(&mut self, include: &Include<Origin>, outer: &Scope) -> Services<Origin> {
        let mut files = Vec::new();
        for written in &include.paths {
            let path = outer.path(&written.text);
            if self.open_files.contains(&path)
                || self.open_files.len() > MAX_INCLUDE_DEPTH
                || self.project.included.len() > MAX_INCLUDES
            {
                let error = RenderError::new(Some(&written.place), move |language| {
                    language.compose_include_circle(&path)
                });
                self.project.errors.push(error);
            } else if let Some(source) = self.open(&path, &written.place) {
                self.project.included.push(source.name.clone());
                files.push(source);
            }
        }
        let folder = match (&include.project_directory, files.first()) {
            (_, None) => return Services::default(),
            (Some(folder), _) => outer.path(folder),
            (None, Some(first)) => path::clean(path::parent(&first.name)),
        };
        let mut scope = Scope::new(folder, &outer.variables);
        if include.env_files.is_empty() {
            self.read_default_env(&outer.variables, &mut scope);
        }
        for written in &include.env_files {
            if let Some(source) = self.open(&outer.path(&written.text), &written.place) {
                self.read_env(&source, &outer.variables, &mut scope);
            }
        }
        self.merge_files(&files, &mut scope)
    }

    fn base_of(
        &mut self,
        extends: &Extends<Origin>,
        siblings: &Services<Origin>,
        scope: &mut Scope,
    ) -> Option<Service<Origin>> {
        let base = match &extends.file {
            None => siblings.get(&extends.service).cloned(),
            Some(path) => {
                if !scope.bases.contains_key(path) {
                    let services = self.read_bases(path, &extends.place, scope);
                    scope.bases.insert(path.clone(), services.map(Rc::new));
                }
                scope
                    .bases
                    .get(path)?
                    .as_ref()?
                    .get(&extends.service)
                    .cloned()
            }
        };
        if base.is_none() {
            let sentence = format!("service \"{}\" not found", extends.service);
            self.refuse_extends(sentence, &extends.place);
        }
        base
    }

    fn read_bases(
        &mut self,
        path: &str,
        named_at: &Origin,
        scope: &Scope,
    ) -> Option<Services<Origin>> {
        let source = self.open(path, named_at)?;
        self.project.extended.push(source.name.clone());
        let mut services = Services::default();
        for document in self.parse(&source, path::parent(path), scope)? {
            file::merge(&mut services, document.services);
        }
        for extends in services
            .values_mut()
            .filter_map(|service| service.extends.as_mut())
        {
            extends.file.get_or_insert_with(|| path.to_owned());
        }
        Some(services)
    }

    /// The documents of a file, with variables filled in and paths resolved from `folder`.
    fn parse(&mut self, source: &Source, folder: &str, scope: &Scope) -> Option<Vec<File<Origin>>> {
        let shared = Arc::new(source.clone());
        let locate = |node: Node| {
            let span = node.span();
            let bytes = span.start as usize..span.end as usize;
            Origin {
                file: shared.clone(),
                bytes,
                is_editable: false,
                values_path: None,
            }
        };
        let Some(mut documents) = read_documents(source, |root| File::read(root, &locate)) else {
            let name = source.name.clone();
            let error = Data::parse_all(source).err().unwrap_or_else(|| {
                RenderError::in_file(source, 0..0, move |language| {
                    language.compose_missing_file(&name)
                })
            });
            self.project.errors.push(error);
            return None;
        };
        for service in documents
            .iter_mut()
            .flat_map(|document| document.services.values_mut())
        {
            for setting in &mut service.settings {
                // The reader interpolates once more, and reports the variables that are left.
                setting.text = match interpolate(&setting.text, &scope.variables) {
                    Ok(text) => text.replace('$', "$$"),
                    Err(variable) => format!("${{{variable}}}"),
                };
            }
            if let Some(extends) = &mut service.extends {
                extends.service = scope.fill_in(&extends.service);
                extends.file = extends
                    .file
                    .as_ref()
                    .map(|file| path::join(folder, &scope.fill_in(file)));
            }
        }
        Some(documents)
    }

    fn read_default_env(&mut self, outer: &Variables, scope: &mut Scope) {
        if let Some(source) = self.tree.file(&path::join(&scope.folder, ".env")) {
            self.read_env(&source, outer, scope);
        }
    }

    fn read_env(&mut self, source: &Source, outer: &Variables, scope: &mut Scope) {
        if let Provenance::Unreadable(_) = source.provenance {
            self.add_missing(&source.name, None);
        }
        dotenv::read(&source.text, outer, &mut scope.variables);
        self.project.env_files.push(source.name.clone());
    }

    fn open(&mut self, path: &str, named_at: &Origin) -> Option<Source> {
        match self.tree.file(path) {
            Some(source) if !matches!(source.provenance, Provenance::Unreadable(_)) => Some(source),
            _ => {
                self.add_missing(path, Some(named_at));
                None
            }
        }
    }

    fn add_missing(&mut self, path: &str, named_at: Option<&Origin>) {
        let path = path.to_owned();
        let error = RenderError::new(named_at, move |language| {
            language.compose_missing_file(&path)
        });
        self.project.errors.push(error);
    }

    fn refuse_extends(&mut self, sentence: String, place: &Origin) {
        let error = RenderError::new(Some(place), move |language| {
            language.compose_extends(&sentence)
        });
        self.project.errors.push(error);
    }
}

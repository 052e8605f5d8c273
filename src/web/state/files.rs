//! The texts of one editor.

use std::sync::Arc;

use foldhash::HashSet;

use crate::engine::rules::fix::Fix;
use crate::engine::source::{Provenance, Source, folder, path};
use crate::web::examples::{Example, is_example};

/// The name of a text that came from no file.
const PASTED: &str = "manifest.yaml";

/// Never empty, and no two have the same name.
#[derive(Clone, PartialEq)]
pub struct Files {
    sources: Vec<Source>,
    current: usize,
}

impl Default for Files {
    fn default() -> Files {
        Files::pasted("")
    }
}

impl Files {
    pub fn pasted(text: &str) -> Files {
        Files {
            sources: vec![Source::new(PASTED, text)],
            current: 0,
        }
    }

    pub fn of_example(example: &Example) -> Files {
        match example.folder {
            [] => Files::pasted(example.text),
            _ => Files::new(example.folder_sources()),
        }
    }

    /// Shows the file that is likeliest to be edited.
    pub fn new(sources: Vec<Source>) -> Files {
        if sources.is_empty() {
            return Files::default();
        }
        let mut files = Files {
            sources: Vec::new(),
            current: 0,
        };
        files.add(sources);
        files
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The one in the editor.
    pub fn current(&self) -> &Source {
        &self.sources[self.current]
    }

    pub fn get(&self, name: &str) -> Option<&Source> {
        self.sources.iter().find(|source| &*source.name == name)
    }

    /// They are more than one text typed into the editor, so that their names matter.
    pub fn are_named(&self) -> bool {
        self.sources.len() > 1 || &*self.current().name != PASTED
    }

    pub fn is_blank(&self) -> bool {
        self.sources.iter().all(|source| {
            let is_unreadable = matches!(source.provenance, Provenance::Unreadable(_));
            !is_unreadable && source.text.trim_start().is_empty()
        })
    }

    pub fn is_example(&self) -> bool {
        self.sources.iter().all(|source| is_example(&source.text))
    }

    /// Whether they would be missed.
    pub fn are_the_users(&self) -> bool {
        !self.is_blank() && !self.is_example()
    }

    /// How many bytes of their texts `other` does not hold too.
    pub fn bytes_not_in(&self, other: &Files) -> usize {
        let address = |source: &Source| Arc::as_ptr(&source.text);
        let shared: HashSet<_> = other.sources.iter().map(address).collect();
        let own = self
            .sources
            .iter()
            .filter(|it| !shared.contains(&address(it)));
        own.map(|source| source.text.len()).sum()
    }

    /// False if there is no such file.
    pub fn show(&mut self, name: &str) -> bool {
        let index = self.sources.iter().position(|source| &*source.name == name);
        self.current = index.unwrap_or(self.current);
        index.is_some()
    }

    /// Shows a file that `other` has with another text, if the one in the editor is not such a one.
    pub fn show_change_from(&mut self, other: &Files) {
        let differs = |index: &usize| match other.sources.get(*index) {
            Some(old) => old.name == self.sources[*index].name && *old != self.sources[*index],
            None => false,
        };
        let mut candidates = [self.current].into_iter().chain(0..self.sources.len());
        self.current = candidates.find(differs).unwrap_or(self.current);
    }

    pub fn current_mut(&mut self) -> &mut Source {
        &mut self.sources[self.current]
    }

    pub fn set_provenance(&mut self, name: &str, provenance: Provenance) {
        let source = self.sources.iter_mut().find(|source| &*source.name == name);
        if let Some(source) = source.filter(|source| source.provenance == Provenance::InFolder) {
            source.provenance = provenance;
        }
    }

    /// Edits every file that `fix` names, or none.
    pub fn with_fix(&self, fix: &Fix) -> Option<Files> {
        let mut fixed = self.clone();
        let names: HashSet<&str> = fix.edits.iter().map(|edit| edit.file.as_str()).collect();
        for name in names {
            let source = fixed.sources.iter_mut().find(|it| &*it.name == name)?;
            source.text = Arc::new(fix.apply(name, &source.text)?);
        }
        Some(fixed)
    }

    pub fn remove_current(&mut self) {
        if self.sources.len() == 1 {
            *self = Files::default();
        } else {
            self.sources.remove(self.current);
            self.current = self.current.min(self.sources.len() - 1);
        }
    }

    /// Like [`Files::add`], but each takes the place of an open file of the same name.
    pub fn update(&mut self, sources: Vec<Source>) {
        if !sources.is_empty() {
            self.sources
                .retain(|old| sources.iter().all(|new| new.name != old.name));
            self.add(sources);
        }
    }

    /// Adds `sources`, and shows one of them.
    pub fn add(&mut self, sources: Vec<Source>) {
        if sources.is_empty() {
            return;
        }
        self.current = self.sources.len() + likeliest_to_edit(&sources);
        let mut taken: HashSet<_> = self.sources.iter().map(|it| it.name.clone()).collect();
        for mut source in sources {
            let (name, mut copy) = (source.name.clone(), 1);
            while !taken.insert(source.name.clone()) {
                copy += 1;
                source.name = numbered(&name, copy).into();
            }
            self.sources.push(source);
        }
    }
}

/// The index of the topmost chart's values or kustomization, or else of the first readable file.
fn likeliest_to_edit(sources: &[Source]) -> usize {
    let rank = |(_, source): &(usize, &Source)| {
        let name = path::file_name(&source.name);
        let is_unreadable = matches!(source.provenance, Provenance::Unreadable(_));
        if name == "values.yaml" || folder::KUSTOMIZATION_FILES.contains(&name) {
            (is_unreadable, source.name.matches('/').count())
        } else {
            (is_unreadable, usize::MAX)
        }
    };
    let best = sources.iter().enumerate().min_by_key(rank);
    best.map_or(0, |(index, _)| index)
}

/// `app.yaml` as `app (2).yaml`.
fn numbered(name: &str, copy: usize) -> String {
    match name.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => {
            format!("{stem} ({copy}).{extension}")
        }
        _ => format!("{name} ({copy})"),
    }
}

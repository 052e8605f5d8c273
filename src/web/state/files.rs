//! The texts in Manifest.

use std::rc::Rc;
use std::sync::Arc;

use crate::engine::source::Source;

/// The name of a text that came from no file.
const PASTED: &str = "manifest.yaml";

/// The editor copies its whole text on every key, which past this many bytes would be felt.
const LARGEST_SHOWN: usize = 8_000_000;

#[derive(Clone)]
pub struct File {
    pub source: Source,
    /// The same text for the editor, unless it is too large to show.
    pub shown: Option<Rc<str>>,
}

impl File {
    pub fn new(source: Source) -> File {
        File {
            shown: (source.text.len() <= LARGEST_SHOWN).then(|| source.text.as_str().into()),
            source,
        }
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn type_in(&mut self, text: Rc<str>) {
        self.source = Source::new(self.name(), &*text);
        self.shown = (text.len() <= LARGEST_SHOWN).then_some(text);
    }
}

/// Never empty, and no two have the same name.
#[derive(Clone)]
pub struct Files {
    list: Vec<File>,
    current: usize,
}

impl Files {
    pub fn pasted(text: &str) -> Files {
        Files {
            list: vec![File::new(Source::new(PASTED, text))],
            current: 0,
        }
    }

    pub fn of(sources: Vec<Source>) -> Files {
        if sources.is_empty() {
            return Files::pasted("");
        }
        let mut files = Files {
            list: Vec::new(),
            current: 0,
        };
        sources
            .into_iter()
            .for_each(|source| files.add(File::new(source)));
        files
    }

    pub fn list(&self) -> &[File] {
        &self.list
    }

    pub fn sources(&self) -> Vec<Source> {
        self.list.iter().map(|file| file.source.clone()).collect()
    }

    /// The index of the one in the editor.
    pub fn current_index(&self) -> usize {
        self.current
    }

    pub fn current(&self) -> &File {
        &self.list[self.current]
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|file| file.name() == name)
    }

    /// They are more than one text typed into the editor, so that their names matter.
    pub fn are_named(&self) -> bool {
        self.list.len() > 1 || self.current().name() != PASTED
    }

    pub fn is_blank(&self) -> bool {
        self.list
            .iter()
            .all(|file| file.source.text.trim_start().is_empty())
    }

    /// Whether `sources` are these very texts, so that offsets into them still hold.
    pub fn are_among(&self, sources: &[Source]) -> bool {
        let is_same = |(file, source): (&File, &Source)| {
            Arc::ptr_eq(&file.source.text, &source.text) || file.source.text == source.text
        };
        self.list.len() <= sources.len() && self.list.iter().zip(sources).all(is_same)
    }

    pub fn show(&mut self, index: usize) {
        self.current = index.min(self.list.len() - 1);
    }

    pub fn type_in(&mut self, text: Rc<str>) {
        self.list[self.current].type_in(text);
    }

    pub fn rewrite(&mut self, index: usize, text: String) {
        if let Some(file) = self.list.get_mut(index) {
            *file = File::new(Source::new(file.name(), text));
        }
    }

    pub fn remove_current(&mut self) {
        if self.list.len() == 1 {
            *self = Files::pasted("");
        } else {
            self.list.remove(self.current);
            self.show(self.current);
        }
    }

    /// Adds the files of `other`, and shows the first of them.
    pub fn append(&mut self, other: &Files) {
        self.current = self.list.len();
        other.list.iter().for_each(|file| self.add(file.clone()));
    }

    fn add(&mut self, mut file: File) {
        let (name, mut copy) = (file.source.name.clone(), 1);
        while self.position(file.name()).is_some() {
            copy += 1;
            file.source.name = format!("{name} ({copy})").into();
        }
        self.list.push(file);
    }
}

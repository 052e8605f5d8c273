//! What a session keeps for one slot.

use std::mem;
use std::sync::Arc;

use super::queries;
use super::request::{EncodedQuery, Encoding, Entry, Outline};
use super::{Input, Outcome, Patch};
use crate::engine::analysis::{Analysis, Version};
use crate::engine::read::{Reader, Reading, Step};
use crate::engine::settings::Settings;
use crate::engine::source::{MemoryTree, Source};
use crate::engine::targets::{Project, Renderer};

#[derive(Default)]
pub struct Workspace {
    /// The texts of the last input received, which the next may refer to.
    texts: Vec<Arc<String>>,
    /// The input that is being analysed.
    input: Input,
    current: Side,
    older: Side,
    /// The "before" is read first, and waits here.
    before: Option<Analysis>,
    analysis: Option<Analysis>,
}

/// One version of the input, on its way to an analysis.
#[derive(Default)]
struct Side {
    renderer: Renderer,
    project: Project,
    reader: Reader,
}

impl Side {
    fn begin(&mut self, sources: &[Source], settings: &Settings) {
        self.project = self
            .renderer
            .project(sources, &MemoryTree::new(sources), settings);
        self.reader.begin(&self.project.sources);
    }
}

impl Workspace {
    pub fn assemble(&mut self, outline: Outline, patches: Vec<Patch<String>>) -> Input {
        let known = mem::take(&mut self.texts);
        let mut patches = patches.into_iter();
        let mut source = |entry: Entry| {
            let place = entry.kept.unwrap_or(self.texts.len());
            let mut text = known.get(place).cloned().unwrap_or_default();
            if entry.kept.is_none() {
                let patched = patches.next().map(|patch| patch.apply(&text));
                text = Arc::new(patched.unwrap_or_default());
            }
            self.texts.push(text.clone());
            Source {
                name: entry.name.into(),
                text,
                provenance: entry.provenance,
                read_as: entry.read_as,
            }
        };
        let mut sources = |entries: Vec<Entry>| entries.into_iter().map(&mut source).collect();
        Input {
            sources: sources(outline.sources),
            before: outline.before.map(sources),
            settings: outline.settings,
        }
    }

    pub fn begin(&mut self, input: Input) {
        (self.analysis, self.before) = (None, None);
        self.current.begin(&input.sources, &input.settings);
        match &input.before {
            Some(before) => self.older.begin(before, &input.settings),
            None => self.older = Side::default(),
        }
        self.input = input;
    }

    pub fn advance(&mut self, encoding: Encoding, time_is_up: &mut dyn FnMut() -> bool) -> Outcome {
        loop {
            let is_before = self.input.before.is_some() && self.before.is_none();
            let side = if is_before {
                &mut self.older
            } else {
                &mut self.current
            };
            match side.reader.step() {
                Step::Working { done } if time_is_up() => {
                    return Outcome::Working {
                        percent: self.percent(done),
                    };
                }
                Step::Working { .. } => {}
                Step::Done(reading) if is_before => {
                    self.before = Some(Analysis::new(
                        &self.older.project,
                        *reading,
                        &self.input.settings,
                        Version::Before,
                    ))
                }
                Step::Done(reading) => return Outcome::Done(self.conclude(*reading, encoding)),
            }
        }
    }

    pub fn answer(&self, EncodedQuery { name, query }: &EncodedQuery) -> Vec<u8> {
        self.analysis
            .as_ref()
            .and_then(|analysis| queries::answer(&analysis.facts, name, query))
            .unwrap_or_default()
    }

    /// The share of both inputs that has been read, when the current one is `done` bytes in.
    fn percent(&self, done: usize) -> u8 {
        let length = |source: &Source| source.text.len() as u64;
        let before: u64 = match (&self.before, &self.input.before) {
            (Some(_), Some(sources)) => sources.iter().map(length).sum(),
            _ => 0,
        };
        let total = self.input.all_sources().map(length).sum::<u64>();
        ((before + done as u64) * 100 / total.max(1)).min(100) as u8
    }

    fn conclude(&mut self, reading: Reading, encoding: Encoding) -> Vec<u8> {
        let before = self.before.take();
        let analysis = Analysis::new(
            &self.current.project,
            reading,
            &self.input.settings,
            Version::Current(before.as_ref()),
        );
        let report = &self.analysis.insert(analysis).report;
        match encoding {
            Encoding::Postcard => postcard::to_allocvec(report).unwrap_or_default(),
            Encoding::Json => serde_json::to_vec(report).unwrap_or_default(),
        }
    }
}

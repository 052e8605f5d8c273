//! What a session keeps for one slot.

use std::mem;
use std::sync::Arc;

use super::queries;
use super::request::{EncodedQuery, Encoding, Entry, Outline};
use super::{Input, Outcome, Patch};
use crate::engine::advise::plan::Planner;
use crate::engine::analysis::{Analysis, Version};
use crate::engine::read::{Reader, Reading, Step};
use crate::engine::report::nodes::Plan;
use crate::engine::settings::Settings;
use crate::engine::source::{MemoryTree, Source};
use crate::engine::targets::{Project, Renderer};

/// With a plan, how much of the progress is the reading's.
const PERCENT_BEFORE_PLAN: u8 = 10;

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
    /// The analysis is done, and its report waits for this.
    planner: Option<Planner>,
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
        (self.analysis, self.before, self.planner) = (None, None, None);
        self.current.begin(&input.sources, &input.settings);
        match &input.before {
            Some(before) => self.older.begin(before, &input.settings),
            None => self.older = Side::default(),
        }
        self.input = input;
    }

    pub fn advance(&mut self, encoding: Encoding, time_is_up: &mut dyn FnMut() -> bool) -> Outcome {
        while self.analysis.is_none() {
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
                Step::Done(reading) => self.analyse(*reading),
            }
        }
        self.conclude(encoding, time_is_up)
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
        let percent = ((before + done as u64) * 100 / total.max(1)).min(100) as u8;
        if self.input.settings.plan.is_wanted() {
            percent / (100 / PERCENT_BEFORE_PLAN)
        } else {
            percent
        }
    }

    fn analyse(&mut self, reading: Reading) {
        let (before, settings) = (self.before.take(), &self.input.settings);
        let analysis = Analysis::without_plan(
            &self.current.project,
            reading,
            settings,
            Version::Current(before.as_ref()),
        );
        if settings.plan.is_wanted() {
            self.planner = Some(Planner::new(&analysis.facts.cluster, settings));
        }
        self.analysis = Some(analysis);
    }

    /// Goes on with any plan, and then writes the report.
    fn conclude(&mut self, encoding: Encoding, time_is_up: &mut dyn FnMut() -> bool) -> Outcome {
        let Some(analysis) = &mut self.analysis else {
            return Outcome::Done(Vec::new());
        };
        let Analysis { facts, report, .. } = analysis;
        if let Some(mut planner) = self.planner.take() {
            if !planner.advance(&facts.cluster, &facts.settings, time_is_up) {
                let planned = planner.percent() * usize::from(100 - PERCENT_BEFORE_PLAN) / 100;
                self.planner = Some(planner);
                return Outcome::Working {
                    percent: PERCENT_BEFORE_PLAN + planned as u8,
                };
            }
            report.plan = Some(Plan::new(facts, &planner.finish(), report.complete));
        }
        Outcome::Done(match encoding {
            Encoding::Postcard => postcard::to_allocvec(report).unwrap_or_default(),
            // The page asks for the nodes needed when it shows them. A parent window cannot.
            Encoding::Json => {
                analysis.search_nodes(false);
                serde_json::to_vec(&analysis.report).unwrap_or_default()
            }
        })
    }
}

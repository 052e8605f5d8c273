//! What the page sends to a session.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Patch;
use crate::engine::input::Input;
use crate::engine::query::Query;
use crate::engine::settings::Settings;
use crate::engine::source::{Provenance, ReadAs, Source};

/// Pairs an outcome with its request.
pub type Ticket = u32;

/// Each part of the page has its own, so that a change of tab loses nothing that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Calculator,
    Manifest,
    Compare,
    /// The live example of the Reference.
    Example,
    /// The `analyze` messages of a parent window.
    Message,
}

impl Slot {
    pub const COUNT: usize = Slot::Message as usize + 1;

    /// A view wants only its latest input analysed, but every message is owed an answer.
    pub fn keeps_only_the_latest(self) -> bool {
        self != Slot::Message
    }
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub ticket: Ticket,
    pub slot: Slot,
    pub task: Task,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Analyse(Box<Outline>, Encoding),
    /// About the slot's last analysis.
    Ask(EncodedQuery),
}

/// A [`Query`] of any type.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct EncodedQuery {
    pub(super) name: String,
    pub(super) query: Vec<u8>,
}

impl EncodedQuery {
    pub fn new<Q: Query>(query: &Q) -> EncodedQuery {
        EncodedQuery {
            name: Q::NAME.to_owned(),
            query: postcard::to_allocvec(query).unwrap_or_default(),
        }
    }
}

/// How a report is to be written.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Encoding {
    Postcard,
    Json,
}

/// An input without its texts, which travel apart so that they are copied once, and only when they
/// change.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub(super) sources: Vec<Entry>,
    pub(super) before: Option<Vec<Entry>>,
    pub(super) settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub provenance: Provenance,
    pub read_as: Option<ReadAs>,
    /// The index of its text among those of the slot's previous input; none if it is the next
    /// patch, of the text that stood in its place.
    pub kept: Option<usize>,
}

impl Task {
    /// The task of analysing `input` in a slot that was last sent `previous`, and the texts that
    /// must go with it.
    pub fn analyse<'a>(
        input: &'a Input,
        previous: Option<&Input>,
        encoding: Encoding,
    ) -> (Task, Vec<Patch<&'a str>>) {
        let known: Vec<&Source> = previous.into_iter().flat_map(Input::all_sources).collect();
        let (mut entries, mut patches) = (Vec::new(), Vec::new());
        let mut last_match = 0;
        for (place, source) in input.all_sources().enumerate() {
            // Sources keep their order, so a search from the last match takes one step for nearly
            // all of them.
            let kept = (last_match..known.len())
                .chain(0..last_match)
                .find(|&index| Arc::ptr_eq(&known[index].text, &source.text));
            if let Some(index) = kept {
                last_match = index;
            } else {
                let old = known.get(place).map_or("", |old| old.text.as_str());
                patches.push(Patch::between(old, &source.text));
            }
            entries.push(Entry {
                name: source.name.to_string(),
                provenance: source.provenance.clone(),
                read_as: source.read_as,
                kept,
            });
        }
        let older_entries = entries.split_off(input.sources.len());
        let outline = Outline {
            sources: entries,
            before: input.before.is_some().then_some(older_entries),
            settings: input.settings.clone(),
        };
        (Task::Analyse(Box::new(outline), encoding), patches)
    }
}

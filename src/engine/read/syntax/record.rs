//! Records what the readers look at, so that Share can keep that and nothing else.
//!
//! The recording belongs to the thread, so no reader has to pass it along and a new reader is
//! recorded without knowing it. Outside [`record`], a look-up costs one test of an `Option`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashSet;

use super::excerpt::Excerpt;
use crate::engine::model::Span;

thread_local! {
    static RECORDING: RefCell<Option<Recording>> = const { RefCell::new(None) };
}

/// What was read during one call of [`record`].
#[derive(Default)]
pub struct Recording {
    /// In the order of reading. Text that was cleaned up and read again is here twice.
    pub passages: Vec<Passage>,
    /// The fields that were looked for in the output of `kubectl describe`.
    pub described_fields: HashSet<String>,
}

/// A stretch of the input, as a reader got it.
pub struct Passage {
    pub span: Span,
    pub text: String,
    pub syntax: Syntax,
}

pub enum Syntax {
    Yaml(Uses),
    Json(Uses),
    /// Output for people, such as kubectl's tables or the kernel's log.
    Terminal,
}

/// What readers did with each cell of one tree. Parsing the same text again gives the same cells.
#[derive(Clone)]
pub struct Uses(Rc<[Cell<u8>]>);

#[derive(Clone, Copy)]
pub enum Use {
    /// A reader asked for this key by name.
    Named = 1,
    /// A reader took this scalar's value.
    Read = 2,
    /// A reader took its place in the text, for a finding or a fix to point at.
    Placed = 4,
    /// This key replaces an equal one.
    Repeated = 8,
}

impl Uses {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|uses| uses.get() == 0)
    }

    #[cold]
    pub(super) fn add(&self, cell: u32, what: Use) {
        if let Some(uses) = self.0.get(cell as usize) {
            uses.set(uses.get() | what as u8);
        }
    }

    pub(super) fn has(&self, cell: u32, what: Use) -> bool {
        let uses = self.0.get(cell as usize).map_or(0, Cell::get);
        uses & what as u8 != 0
    }
}

/// Runs `read`, and returns what it looked at.
pub fn record<T>(read: impl FnOnce() -> T) -> (T, Recording) {
    RECORDING.set(Some(Recording::default()));
    let result = read();
    (result, RECORDING.take().unwrap_or_default())
}

/// Notes that a reader of terminal output found something in `text`.
pub fn terminal_output(text: Excerpt) {
    RECORDING.with_borrow_mut(|recording| {
        if let Some(recording) = recording {
            recording.add(text, Syntax::Terminal);
        }
    });
}

/// Notes that a reader looks for the field `name` in the output of `kubectl describe`.
pub fn described_field(name: &str) {
    RECORDING.with_borrow_mut(|recording| {
        if let Some(recording) = recording
            && !recording.described_fields.contains(name)
        {
            recording.described_fields.insert(name.to_owned());
        }
    });
}

/// Where a new tree notes its uses. None unless a recording is under way.
pub(super) fn tree(text: Excerpt, cells: usize, syntax: fn(Uses) -> Syntax) -> Option<Uses> {
    RECORDING.with_borrow_mut(|recording| {
        let recording = recording.as_mut()?;
        let uses = Uses(vec![Cell::new(0); cells].into());
        recording.add(text, syntax(uses.clone()));
        Some(uses)
    })
}

impl Recording {
    fn add(&mut self, text: Excerpt, syntax: Syntax) {
        self.passages.push(Passage {
            span: text.span(0..text.as_str().len()),
            text: text.as_str().to_owned(),
            syntax,
        });
    }
}

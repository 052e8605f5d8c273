//! One history for the whole page. A step holds the tabs that it changed, as they were.

use super::route::Route;
use super::tab::Tab;

/// Keys that follow each other this closely are undone together.
const BURST_MILLISECONDS: f64 = 1000.0;

/// Past these, the oldest bursts of typing are joined. No other step is ever dropped.
const MAX_STEPS: usize = 500;
const MAX_TYPED_BYTES: usize = 100_000_000;

#[derive(Clone, Default)]
pub struct History {
    past: Vec<Step>,
    future: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    pub change: Change,
    /// Where the change is seen.
    pub route: Route,
    pub tabs: Vec<(Route, Tab)>,
    /// The field or the file that was typed in, if it was typing.
    pub typed_in: Option<String>,
    /// When it last grew, in milliseconds.
    pub time: f64,
    /// Of text that only this step holds.
    pub bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Edited,
    Settings,
    Fixed,
    /// An example, a link or a paste took the place of what was there.
    Replaced,
    /// Files did.
    Opened,
    /// Files joined a chart.
    Added,
    Removed,
    /// A folder held no file to read.
    Nothing,
}

impl Step {
    fn types_where(&self, other: &Step) -> bool {
        self.typed_in.is_some() && self.typed_in == other.typed_in && self.route == other.route
    }
}

impl History {
    pub fn record(&mut self, step: Step) {
        let was_undone = !self.future.is_empty();
        self.future.clear();
        if let Some(last) = self.past.last_mut()
            && !was_undone
            && last.types_where(&step)
            && step.time - last.time < BURST_MILLISECONDS
        {
            last.time = step.time;
            return;
        }
        self.past.push(step);
        self.join_old_typing();
    }

    /// The step that Undo would take back.
    pub fn last(&self) -> Option<&Step> {
        self.past.last()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// `swap` exchanges the step's tabs with the page's.
    pub fn undo(&mut self, swap: impl FnOnce(&mut Step)) {
        if let Some(mut step) = self.past.pop() {
            swap(&mut step);
            self.future.push(step);
        }
    }

    pub fn redo(&mut self, swap: impl FnOnce(&mut Step)) {
        if let Some(mut step) = self.future.pop() {
            swap(&mut step);
            self.past.push(step);
        }
    }

    /// Dropping a step joins it to the one before, which still leads back to the same text.
    fn join_old_typing(&mut self) {
        let typing = self.past.iter().filter(|step| step.typed_in.is_some());
        let bytes: usize = typing.map(|step| step.bytes).sum();
        if self.past.len() <= MAX_STEPS && bytes <= MAX_TYPED_BYTES {
            return;
        }
        let mut pairs = self.past.windows(2);
        if let Some(index) = pairs.position(|pair| pair[0].types_where(&pair[1])) {
            self.past.remove(index + 1);
        }
    }
}

//! The engine as a service: it takes requests, works in short turns and keeps what it has read.
//!
//! The page runs one in a worker. Running Wasm cannot be interrupted, so it is between turns that a
//! newer request is heard.

mod patch;
mod queries;
mod request;
mod workspace;

use std::collections::VecDeque;

pub use super::input::Input;
pub use patch::Patch;
pub use request::{EncodedQuery, Encoding, Request, Slot, Task, Ticket};
use workspace::Workspace;

#[derive(Default)]
pub struct Session {
    workspaces: [Workspace; Slot::COUNT],
    /// The first is the one whose turn it is.
    jobs: VecDeque<Job>,
}

struct Job {
    ticket: Ticket,
    slot: Slot,
    work: Work,
}

enum Work {
    Analyse(Box<Input>, Encoding),
    /// The slot's workspace is part of the way through the input.
    Continue(Encoding),
    Answer(EncodedQuery),
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// The share of the input that has been read, or of the reading and a plan together.
    Working { percent: u8 },
    /// A report in the form asked for, or an answer. It is empty if there is no analysis to ask.
    Done(Vec<u8>),
}

impl Session {
    /// Takes a request, with the texts that [`Task::analyse`] set apart. A cancelled request gets
    /// no outcome.
    pub fn receive(&mut self, Request { ticket, slot, task }: Request, texts: Vec<Patch<String>>) {
        let work = match task {
            Task::Ask(query) => Work::Answer(query),
            Task::Analyse(outline, encoding) => {
                if slot.keeps_only_the_latest() {
                    self.jobs.retain(|job| job.slot != slot);
                }
                Work::Analyse(
                    Box::new(self.workspace(slot).assemble(*outline, texts)),
                    encoding,
                )
            }
        };
        self.jobs.push_back(Job { ticket, slot, work });
    }

    /// The request that the next turn is for, which is the one to blame should the engine fail in
    /// it.
    pub fn next_ticket(&self) -> Option<Ticket> {
        self.jobs.front().map(|job| job.ticket)
    }

    /// Works on that request until it is done or `time_is_up`.
    pub fn take_turn(&mut self, time_is_up: &mut dyn FnMut() -> bool) -> Option<Outcome> {
        let Job { ticket, slot, work } = self.jobs.pop_front()?;
        let workspace = self.workspace(slot);
        let encoding = match work {
            Work::Answer(query) => return Some(Outcome::Done(workspace.answer(&query))),
            Work::Continue(encoding) => encoding,
            Work::Analyse(input, encoding) => {
                workspace.begin(*input);
                encoding
            }
        };
        let outcome = workspace.advance(encoding, time_is_up);
        if let Outcome::Working { .. } = outcome {
            // Other slots go first, so that the calculator answers while a dump is being read.
            let (others, own): (Vec<_>, Vec<_>) =
                self.jobs.drain(..).partition(|job| job.slot != slot);
            self.jobs.extend(others);
            self.jobs.push_back(Job {
                ticket,
                slot,
                work: Work::Continue(encoding),
            });
            self.jobs.extend(own);
        }
        Some(outcome)
    }

    /// Analyses `input` apart from every slot, and keeps nothing.
    pub fn rehearse(input: Input) {
        let mut workspace = Workspace::default();
        workspace.begin(input);
        workspace.advance(Encoding::Json, &mut || false);
    }

    fn workspace(&mut self, slot: Slot) -> &mut Workspace {
        &mut self.workspaces[slot as usize]
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

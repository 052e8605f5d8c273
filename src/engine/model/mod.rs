//! What the input says, in Kubernetes' words: nothing is defaulted, and nothing tells which form it was written in.

mod flaw;
mod node;
mod note;
mod object;
mod pod;
mod policy;
mod problem;
mod resources;
mod scheduling;
mod selector;
mod span;
mod usage;
mod workload;

use std::rc::Rc;

pub use flaw::*;
pub use node::*;
pub use note::*;
pub use object::*;
pub use pod::*;
pub use policy::*;
pub use problem::*;
pub use resources::*;
pub use scheduling::*;
pub use selector::*;
pub use span::*;
pub use usage::*;
pub use workload::*;

/// Everything that was read, in input order.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub objects: Vec<Rc<Object>>,
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
}

impl Inventory {
    pub fn append(&mut self, more: &Inventory) {
        self.objects.extend_from_slice(&more.objects);
        self.problems.extend_from_slice(&more.problems);
        self.notes.extend_from_slice(&more.notes);
    }

    pub fn take_for(&mut self, form: Form, span: Span) {
        self.notes.push(Note { span, kind: NoteKind::TakenFor(form) });
    }
}

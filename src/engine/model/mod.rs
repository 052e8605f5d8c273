//! What the input says, in Kubernetes' words: nothing is defaulted, and nothing tells which form it was written in.

mod field_error;
mod node;
mod note;
mod object;
mod pod;
mod policy;
mod read_error;
mod resources;
mod scheduling;
mod selector;
mod span;
mod usage;
mod workload;

use std::rc::Rc;

pub use field_error::*;
pub use node::*;
pub use note::*;
pub use object::*;
pub use pod::*;
pub use policy::*;
pub use read_error::*;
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
    pub errors: Vec<ReadError>,
    pub notes: Vec<InputNote>,
    /// They tell a fix which text is read in more than one place.
    pub aliases: Vec<Alias>,
}

impl Inventory {
    pub fn append(&mut self, more: &Inventory) {
        self.objects.extend_from_slice(&more.objects);
        self.errors.extend_from_slice(&more.errors);
        self.notes.extend_from_slice(&more.notes);
        self.aliases.extend_from_slice(&more.aliases);
    }

    pub fn take_for(&mut self, form: InputFormat, span: Span) {
        self.notes.push(InputNote {
            span,
            kind: NoteKind::TakenFor(form),
        });
    }
}

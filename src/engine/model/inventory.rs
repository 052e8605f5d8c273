//! Everything that was read.

use std::rc::Rc;

use super::{
    Alias, Coverage, Document, Ignore, InputFormat, InputNote, NotCounted, NoteKind, Object,
    ReadError, ReadErrorKind, Span,
};

/// Each list is in input order.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub objects: Vec<Rc<Object>>,
    pub errors: Vec<ReadError>,
    pub notes: Vec<InputNote>,
    pub documents: Vec<Document>,
    /// They tell a fix which text is read in more than one place.
    pub aliases: Vec<Alias>,
    pub ignores: Vec<Ignore>,
}

impl Inventory {
    pub fn append(&mut self, more: &Inventory) {
        self.objects.extend_from_slice(&more.objects);
        self.errors.extend_from_slice(&more.errors);
        self.notes.extend_from_slice(&more.notes);
        self.documents.extend_from_slice(&more.documents);
        self.aliases.extend_from_slice(&more.aliases);
        self.ignores.extend_from_slice(&more.ignores);
    }

    pub fn take_for(&mut self, format: InputFormat, span: Span) {
        self.notes.push(InputNote {
            span,
            kind: NoteKind::TakenFor(format),
        });
    }

    /// Accounts for a document that is no Kubernetes object.
    pub fn account(&mut self, span: Span, coverage: Coverage) {
        self.documents.push(Document {
            span,
            coverage,
            is_object: false,
            count: 1,
        });
    }

    pub fn account_object(&mut self, span: Span, coverage: Coverage) {
        self.documents.push(Document {
            span,
            coverage,
            is_object: true,
            count: 1,
        });
    }

    /// Accounts for a document that cannot be read, and says why.
    pub fn refuse(&mut self, span: Span, kind: ReadErrorKind) {
        self.errors.push(ReadError { span, kind });
        self.account(span, Coverage::NotCounted(NotCounted::Error));
    }

    /// Changes the state of the object at `span`, once other objects have settled it.
    pub fn settle(&mut self, span: Span, coverage: Coverage) {
        if let Some(document) = self
            .documents
            .iter_mut()
            .find(|document| document.span == span)
        {
            document.coverage = coverage;
        }
    }

    /// Something in it that the totals may rest on could not be read.
    pub fn has_unread_values(&self) -> bool {
        self.errors.iter().any(ReadError::hides_resources)
            || self.objects.iter().any(|object| object.has_unread_values())
    }
}

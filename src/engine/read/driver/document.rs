//! One document: read the objects in it, or else find the format that it is in.

use super::joined;
use super::parse::{Parsed, parse_first, syntax_error};
use crate::engine::model::{
    Coverage, Document, Guessed, Inventory, NoPods, NotCounted, ReadError, ReadErrorKind, Span,
};
use crate::engine::read::fields::document_notes::note_duplicates;
use crate::engine::read::formats::{
    Attempt, characters, compose, fragment, paste_cleanup, project_file, signs, template, usage,
    values, variables, wrapped,
};
use crate::engine::read::kinds::object::{self, ItemType};
use crate::engine::read::syntax::{Excerpt, Fault, Node, SyntaxError, Tree};
use crate::engine::source::{Provenance, ReadAs, Source};

/// Text is cleaned up and read again. This many rounds undo any real wrapping, and bound the work.
const MAX_REREADS: u8 = 6;

/// A format takes a document by adding what it holds to the inventory, and returning its state.
type ReadFormat = fn(Excerpt, &Attempt, &mut Inventory) -> Option<Coverage>;

/// Each is offered a document in turn, and takes it only on evidence that it is in that format.
const FORMATS: &[ReadFormat] = &[
    compose::read,
    values::read,
    fragment::read,
    project_file::read,
    usage::symptoms,
];

/// These name the cause of a syntax error better than the parser does.
const DIAGNOSES: &[ReadFormat] = &[characters::tabs, characters::curly_quotes];

/// What the reading of a document depends on, apart from its text.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct DocumentReader {
    read_as: Option<ReadAs>,
    is_in_folder: bool,
}

impl DocumentReader {
    pub fn of(source: &Source) -> DocumentReader {
        DocumentReader {
            read_as: source.read_as,
            is_in_folder: source.provenance == Provenance::InFolder,
        }
    }

    /// Reads every document of a text that has been cut out or cleaned up.
    pub fn read_all(self, text: Excerpt, found: &mut Inventory) {
        let (text, length) = (text.reread(), text.as_str().len());
        let mut start = 0;
        while start < length {
            start += self.read_first(text.slice(start..length), found).max(1);
        }
    }

    /// Reads the first YAML document or JSON value, and returns where the next starts.
    pub fn read_first(self, text: Excerpt, found: &mut Inventory) -> usize {
        let Parsed {
            body,
            outcome,
            bad_separator,
            next,
        } = parse_first(text);
        match &outcome {
            Ok(tree) if tree.root().is_null() => {}
            Ok(tree) => self.read_parsed(body, tree, found),
            Err(error) => self.read_broken(body, error, found),
        }
        if let Some(span) = bad_separator {
            found.refuse(span, ReadErrorKind::BadSeparator);
        }
        next
    }

    fn read_parsed(self, body: Excerpt, tree: &Tree, found: &mut Inventory) {
        let root = tree.root();
        if let Some(format) = self.chosen_format() {
            if !read_format(format, body, &Attempt::NoObject(root), found) {
                found.refuse(root.first_span(), ReadErrorKind::NoObject);
            }
            return note_duplicates(tree, found);
        }
        let mut objects = Inventory::default();
        if !read_objects(tree, root, None, &mut objects) {
            self.read_other(body, root, found);
            return note_duplicates(tree, found);
        }
        if !objects.errors.is_empty() && joined::refuse(tree, found) {
            objects.errors.retain(ReadError::hides_resources);
        }
        let is_refused = objects
            .objects
            .iter()
            .any(|object| !object.field_errors.is_empty());
        let may_have_variables = is_refused || objects.has_unread_values();
        if may_have_variables && self.read_with_defaults(body, found) {
            return;
        }
        if !(is_refused && self.read_any_format(body, &Attempt::Flawed(root), found)) {
            found.append(&objects);
        }
    }

    /// Reads a document that parses, and is no object.
    fn read_other(self, body: Excerpt, root: Node, found: &mut Inventory) {
        let span = root.first_span();
        if signs::is_schema(root) {
            return found.account(span, Coverage::NoPods(NoPods::Unrelated));
        }
        let mut own = Inventory::default();
        let is_taken = self.read_any_format(body, &Attempt::NoObject(root), &mut own);
        let is_guess = |document: &Document| matches!(document.coverage, Coverage::Guessed(_));
        if signs::lacks_only_kind(root) && own.documents.iter().all(is_guess) {
            return found.refuse(span, ReadErrorKind::NoKind);
        }
        if !is_taken {
            if self.is_in_folder || !signs::is_meant(body.as_str()) {
                found.account(span, Coverage::NoPods(NoPods::Unrelated));
            } else {
                found.refuse(span, ReadErrorKind::NoObject);
            }
            return;
        }
        if let [document] = own.documents.as_mut_slice()
            && document.coverage == Coverage::Guessed(Guessed::Fragment)
        {
            // Nobody saves a cut, so in a folder it is damaged, or a patch, or another tool's.
            match (self.is_in_folder, signs::lacks_type(root)) {
                (true, true) => return found.refuse(span, ReadErrorKind::NoKind),
                (true, false) => {
                    return found.account(span, Coverage::NotCounted(NotCounted::PartialObject));
                }
                (false, true) => document.coverage = Coverage::Guessed(Guessed::WithoutType),
                (false, false) => {}
            }
        }
        found.append(&own);
    }

    fn read_broken(self, body: Excerpt, error: &SyntaxError, found: &mut Inventory) {
        let attempt = Attempt::Broken(error);
        let is_taken = match (&error.fault, self.read_as) {
            (Fault::TooDeep | Fault::TooManyAliases, _) => false,
            (_, Some(ReadAs::Fragment)) => {
                read_format(fragment::read_chosen, body, &attempt, found)
            }
            _ => {
                self.read_with_defaults(body, found) || self.read_any_format(body, &attempt, found)
            }
        };
        if is_taken {
            return;
        }
        if self.is_in_folder
            && !signs::is_meant(body.as_str())
            && !body.as_str().contains("services:")
        {
            return found.account(body.rest_of_line(0), Coverage::NoPods(NoPods::Unrelated));
        }
        let ReadError { span, kind } = syntax_error(body, error);
        found.refuse(span, kind);
    }

    fn chosen_format(self) -> Option<ReadFormat> {
        match self.read_as? {
            ReadAs::Manifest => None,
            ReadAs::Fragment => Some(fragment::read_chosen),
            ReadAs::HelmValues => {
                Some(|_, attempt, found| Some(values::read_file(attempt.root()?, found)))
            }
            ReadAs::Compose => {
                Some(|_, attempt, found| Some(compose::read_file(attempt.root()?, found)))
            }
        }
    }

    /// False if no format takes it, so that what kubectl would make of it stands.
    fn read_any_format(self, body: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
        if body.rereads() >= MAX_REREADS {
            return false;
        }
        let read_again = |text: Excerpt, found: &mut Inventory| self.read_all(text, found);
        if self.read_as.is_none() && paste_cleanup::read(body, &read_again, found) {
            return true;
        }
        if read_format(usage::measurements, body, attempt, found)
            || read_format(template::read, body, attempt, found)
        {
            return true;
        }
        if self.read_as.is_none() && wrapped::read(body, attempt, &read_again, found) {
            return true;
        }
        // A saved file is no cut, and a format that was chosen is not in doubt.
        let is_slip = matches!(attempt, Attempt::Broken(_)) && self.is_in_folder;
        let formats = if is_slip || self.read_as.is_some() {
            &[]
        } else {
            FORMATS
        };
        DIAGNOSES
            .iter()
            .chain(formats)
            .any(|format| read_format(*format, body, attempt, found))
    }

    /// Reads a manifest as it is once each `${NAME:=default}` has its default.
    fn read_with_defaults(self, body: Excerpt, found: &mut Inventory) -> bool {
        let text = body.as_str();
        let variables = variables::with_defaults(text);
        if variables.is_empty() || !text.contains("apiVersion") || body.rereads() >= MAX_REREADS {
            return false;
        }
        let filled = body.rewrite(variables.iter().flat_map(variables::Variable::deletions));
        let mut own = Inventory::default();
        self.read_all(filled.excerpt(), &mut own);
        let defaults: Vec<_> = variables
            .iter()
            .map(|own| (own.name.to_owned(), own.default.to_owned()))
            .collect();
        for document in own
            .documents
            .iter_mut()
            .filter(|document| document.coverage == Coverage::Counted)
        {
            document.coverage = Coverage::Guessed(Guessed::VariableDefaults(defaults.clone()));
        }
        found.append(&own);
        true
    }
}

/// Reads the object or list at `node`. False if it is neither.
pub fn read_objects(
    tree: &Tree,
    node: Node,
    implied: Option<&ItemType>,
    found: &mut Inventory,
) -> bool {
    let is_object = object::read(node, implied, found);
    if is_object {
        note_duplicates(tree, found);
    }
    is_object
}

/// Whatever a format says of a document, a value that it could not read leaves that not counted.
fn read_format(
    format: ReadFormat,
    body: Excerpt,
    attempt: &Attempt,
    found: &mut Inventory,
) -> bool {
    let mut own = Inventory::default();
    let Some(mut coverage) = format(body, attempt, &mut own) else {
        return false;
    };
    if own.has_unread_values() && !coverage.is_not_counted() {
        coverage = Coverage::NotCounted(NotCounted::Error);
    }
    own.account(start_of(body, attempt), coverage);
    found.append(&own);
    true
}

fn start_of(body: Excerpt, attempt: &Attempt) -> Span {
    match attempt {
        Attempt::NoObject(root) | Attempt::Flawed(root) => root.first_span(),
        Attempt::Broken(_) => body.rest_of_line(0),
    }
}

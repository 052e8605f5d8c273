//! One document: parse it, read the objects in it, and offer anything else to the other forms.

use crate::engine::model::{Inventory, Limit, ReadError, ReadErrorKind};
use crate::engine::read::formats::{self, Attempt};
use crate::engine::read::kinds::object::{self, ItemType};
use crate::engine::read::syntax::{
    Excerpt, Fault, Node, SyntaxError, Tree, parse_json, parse_yaml, split,
};

/// Forms clean text up and hand it back. This many rounds undo any real wrapping, and bound the work.
const MAX_REREADS: u8 = 6;

/// Reads every document of a text that a form has cut out or cleaned up.
pub fn read_all(text: Excerpt, found: &mut Inventory) {
    let (text, length) = (text.reread(), text.as_str().len());
    let mut at = 0;
    while at < length {
        at += read_first(text.slice(at..length), found).max(1);
    }
}

/// Reads the first YAML document or JSON value, and returns where the next starts.
pub(super) fn read_first(text: Excerpt, found: &mut Inventory) -> usize {
    let first = parse_first(text);
    read_parsed(first.body, &first.outcome, found);
    found.errors.extend(first.bad_separator);
    first.next
}

/// Whether the first document parses.
pub(super) fn first_parses(text: Excerpt) -> bool {
    parse_first(text).outcome.is_ok()
}

struct Parsed<'a> {
    body: Excerpt<'a>,
    outcome: Result<Tree<'a>, SyntaxError>,
    bad_separator: Option<ReadError>,
    next: usize,
}

fn parse_first(text: Excerpt<'_>) -> Parsed<'_> {
    parse_first_as_json(text).unwrap_or_else(|| {
        let document = split::document(text.as_str());
        let body = text.slice(document.body);
        let bad_separator = document.bad_separator.map(|rest| ReadError {
            span: text.span(rest),
            kind: ReadErrorKind::BadSeparator,
        });
        Parsed {
            body,
            outcome: parse_yaml(body),
            bad_separator,
            next: document.next,
        }
    })
}

/// As kubectl does, this takes text that starts like JSON for a stream of it, and tries YAML on what JSON refuses.
fn parse_first_as_json(text: Excerpt<'_>) -> Option<Parsed<'_>> {
    let whole = text.as_str();
    let start = whole.len() - whole.trim_start_matches('\u{feff}').len();
    split::after(whole, split::after(whole, start, "{")?, "\"")?;
    let text = text.slice(start..whole.len());
    let json = text.as_str();
    let (length, outcome) = match parse_json(text) {
        Ok((tree, end)) => {
            let rest = json.get(end..)?.trim_ascii_start();
            // Anything else after it, such as a comment, is for YAML to judge.
            let is_followed_well =
                rest.is_empty() || rest.starts_with(['{', '\u{feff}']) || rest.starts_with("---");
            is_followed_well.then_some((json.len() - rest.len(), Ok(tree)))?
        }
        Err(error) => {
            let end = split::broken_json_end(json, error.at);
            // YAML cannot close what JSON found unclosed, and is slow to find that out.
            let as_yaml = if error.is_at_end(json) {
                None
            } else {
                parse_yaml(text.slice(0..end)).ok()
            };
            (end, as_yaml.ok_or(error))
        }
    };
    Some(Parsed {
        body: text.slice(0..length),
        outcome,
        bad_separator: None,
        next: start + length,
    })
}

fn read_parsed(body: Excerpt, outcome: &Result<Tree, SyntaxError>, found: &mut Inventory) {
    let mut plain = Inventory::default();
    let attempt = match outcome {
        Ok(tree) if tree.root().is_null() => None,
        Ok(tree) if read_tree(tree, tree.root(), None, &mut plain) => plain
            .objects
            .iter()
            .any(|object| !object.field_errors.is_empty())
            .then(|| Attempt::Flawed(tree.root())),
        Ok(tree) => {
            plain.errors.push(ReadError {
                span: tree.root().first_span(),
                kind: ReadErrorKind::NoObject,
            });
            Some(Attempt::NoObject(tree.root()))
        }
        Err(error) => {
            plain.errors.push(read_error(body, error));
            matches!(error.fault, Fault::Yaml(_) | Fault::Json(_)).then_some(Attempt::Broken(error))
        }
    };
    let is_taken = body.rereads() < MAX_REREADS
        && attempt.is_some_and(|attempt| formats::read(body, &attempt, found));
    match outcome {
        _ if !is_taken => found.append(&plain),
        Ok(tree) if !tree.root().get("kind").exists() => note_duplicates(tree, found),
        _ => {}
    }
}

/// Reads the object or list at `node`. False if it is neither.
pub(super) fn read_tree(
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

/// Reports the repeated keys among those that were read from `tree`, and records its aliases.
pub fn note_duplicates(tree: &Tree, found: &mut Inventory) {
    found.aliases.extend(tree.aliases());
    found
        .errors
        .extend(tree.duplicates().into_iter().map(|duplicate| ReadError {
            span: duplicate.kept,
            kind: ReadErrorKind::DuplicateKey {
                key: duplicate.key.to_owned(),
                lost: duplicate.lost,
            },
        }));
}

pub fn read_error(text: Excerpt, error: &SyntaxError) -> ReadError {
    let kind = match &error.fault {
        Fault::Yaml(sentence) => ReadErrorKind::Syntax(sentence.clone()),
        Fault::Json(sentence) => ReadErrorKind::Syntax((*sentence).to_owned()),
        Fault::TooDeep => ReadErrorKind::Limit(Limit::Depth),
        Fault::TooManyAliases => ReadErrorKind::Limit(Limit::Aliases),
    };
    ReadError {
        span: text.rest_of_line(error.at),
        kind,
    }
}

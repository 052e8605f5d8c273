//! Holds each shortcut to the plain way of reading. Both the tests and the fuzzer call this.

use super::document::DocumentReader;
use super::parse::parse_first;
use super::reader::{Reader, is_binary, read};
use super::reading::{Reading, settle};
use crate::engine::model::{
    Body, Coverage, Document, Guessed, Inventory, NoPods, NotCounted, ReadError, ReadErrorKind,
    Span,
};
use crate::engine::read::syntax::Excerpt;
use crate::engine::source::Source;

/// Panics unless rereading after an edit gives what a first reading does.
pub fn rereading_agrees(before: &str, after: &str) {
    let mut reader = Reader::default();
    reader.read(&[Source::new("a", before)]);
    let after = [Source::new("a", after)];
    assert_same(
        &outline_of(&reader.read(&after)),
        &outline_of(&read(&after)),
    );
}

/// Panics unless sound text gives the same, whether its lists are read an item at a time or whole.
pub fn cutting_lists_agrees(text: &str) {
    if is_binary(text) {
        return;
    }
    let mut whole = Inventory::default();
    DocumentReader::default().read_all(Excerpt::new(text, 1), &mut whole);
    settle(&mut whole);
    let mut cut = read(&[Source::new("a", text)]);
    // What a form makes of damaged text depends on how much of it the form is shown.
    let met_a_form = |found: &Inventory| {
        !found.notes.is_empty()
            || found
                .objects
                .iter()
                .any(|object| matches!(object.body, Body::Observed(_)))
    };
    if met_a_form(&whole) || met_a_form(&cut.inventory) {
        return;
    }
    if whole.errors.is_empty()
        && cut.inventory.errors.is_empty()
        && whole
            .objects
            .iter()
            .all(|object| object.field_errors.is_empty())
    {
        // The two ways point at different lines of the list itself.
        let is_list = |document: &Document| {
            matches!(
                document.coverage,
                Coverage::NoPods(NoPods::List | NoPods::Empty)
                    | Coverage::NotCounted(NotCounted::CutOff)
            )
        };
        let is_cut_off = |found: &Inventory| {
            found
                .documents
                .iter()
                .any(|own| own.coverage == Coverage::NotCounted(NotCounted::CutOff))
        };
        assert_eq!(is_cut_off(&cut.inventory), is_cut_off(&whole));
        cut.inventory
            .documents
            .retain(|document| !is_list(document));
        whole.documents.retain(|document| !is_list(document));
        assert_same(&outline_of(&cut), &outline(&whole, &|_| 0));
    }
    // Only the reading of a source makes such a document an error among objects, as kubectl does.
    let has_stray_document = whole.documents.iter().any(|document| {
        matches!(
            document.coverage,
            Coverage::NoPods(NoPods::Unrelated) | Coverage::Guessed(Guessed::WithoutType)
        )
    });
    let is_of_stray_document = |error: &ReadError| {
        use ReadErrorKind::{More, NoKind, NoObject};
        has_stray_document && matches!(error.kind, NoObject | NoKind | More(_))
    };
    if whole.errors.is_empty() && every_document_parses(text) {
        let mut errors = cut.inventory.errors.iter();
        assert!(errors.all(|error| !error.hides_resources() || is_of_stray_document(error)));
    }
}

/// If not, a form has mended it, and may have left no note.
fn every_document_parses(text: &str) -> bool {
    let mut rest = text;
    while !rest.is_empty() && parse_first(Excerpt::new(rest, 1)).outcome.is_ok() {
        let length = parse_first(Excerpt::new(rest, 1)).next;
        rest = rest.get(length.max(1)..).unwrap_or_default();
    }
    rest.is_empty()
}

/// Outlines are long, so this shows only the first fields that differ.
#[track_caller]
fn assert_same(shortcut: &str, plain: &str) {
    let difference = shortcut
        .split(", ")
        .zip(plain.split(", "))
        .find(|(shortcut, plain)| shortcut != plain);
    assert!(shortcut == plain, "{difference:?}");
}

fn outline_of(reading: &Reading) -> String {
    let start = |piece| {
        reading
            .map
            .locate(Span {
                piece,
                start: 0,
                end: 0,
            })
            .map_or(0, |place| place.bytes.start)
    };
    outline(&reading.inventory, &start)
}

/// Everything in an inventory, with spans counted from the start of the source.
fn outline(inventory: &Inventory, start_of: &dyn Fn(u32) -> usize) -> String {
    let place = |part: &str| {
        let (numbers, rest) = part.split_once(" }")?;
        let mut numbers = numbers
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse::<usize>().ok());
        let offset = start_of(numbers.next()? as u32);
        Some(format!(
            "{}..{}{rest}",
            offset + numbers.next()?,
            offset + numbers.next()?
        ))
    };
    format!("{inventory:?}")
        .split("Span { piece: ")
        .map(|part| place(part).unwrap_or(part.to_owned()))
        .collect()
}

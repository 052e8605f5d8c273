//! Manifests among other text: Markdown, a terminal's session, Helm's output.

use std::ops::Range;

use super::line::lines;
use super::sections::{Section, Sections, sections};
use super::{Attempt, kubectl};
use crate::engine::model::{InputFormat, Inventory, NoteKind, ReadError, ReadErrorKind};
use crate::engine::read::driver::document;
use crate::engine::read::syntax::Excerpt;

/// Text with one of these keys was meant as input, so it is an error if it cannot be read. Anything else is prose.
const SIGNS: [&str; 8] = [
    "apiVersion",
    "mem_",
    "resources",
    "requests",
    "limits",
    "containers",
    "replica",
    "spec",
];

const MAX_COMMAND_LENGTH: usize = 512;

pub fn read(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    let Sections {
        list,
        wrapping,
        helm,
    } = sections(text.as_str());
    let is_comments = |section: &Section| {
        lines(text.as_str(), section.range.clone()).all(|line| line.is_comment())
    };
    if wrapping.is_none()
        && helm.is_none()
        && list
            .iter()
            .all(|section| section.is_data || is_comments(section))
    {
        return read_lookalike(text, attempt, found);
    }
    let mut held = Inventory::default();
    let has_output = read_sections(text, list, &mut held);
    match (helm, wrapping) {
        (Some(heading), _) => found.take_for(InputFormat::HelmOutput, text.span(heading)),
        _ if has_output => {}
        (None, None) if held.objects.is_empty() && held.errors.is_empty() => return false,
        (None, line) => found.take_for(InputFormat::Wrapped, text.span(line.unwrap_or_default())),
    }
    found.append(&held);
    true
}

/// The length of a first line that is a command, if `is_dump` holds for the rest, which can then be read in steps.
pub fn command_before(text: Excerpt, is_dump: &dyn Fn(&str) -> bool) -> Option<(usize, Inventory)> {
    let length = 1 + text
        .as_str()
        .bytes()
        .take(MAX_COMMAND_LENGTH)
        .position(|byte| byte == b'\n')?;
    let command = lines(text.as_str(), 0..length)
        .next()
        .filter(|line| line.is_command() && !line.is_comment())?;
    let mut found = Inventory::default();
    found.take_for(InputFormat::Wrapped, text.span(command.range()));
    is_dump(&text.as_str()[length..]).then_some((length, found))
}

/// A line of a log, a condition's `message` and a page's front matter all look like YAML.
fn read_lookalike(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    match attempt {
        Attempt::Flawed(_) => false,
        _ if is_meant(text.as_str()) => false,
        Attempt::NoObject(root) if root.get("title").exists() => {
            found.take_for(InputFormat::Wrapped, root.first_span());
            true
        }
        _ => kubectl::read(text, found),
    }
}

/// Whatever lies between two manifests is read as one stretch of output. True if any of that said something.
fn read_sections(text: Excerpt, sections: Vec<Section>, found: &mut Inventory) -> bool {
    let mut has_output = false;
    let mut read_output = |range: Option<Range<usize>>, found: &mut Inventory| {
        has_output |= range.is_some_and(|range| kubectl::read(text.slice(range), found));
    };
    let mut output: Option<Range<usize>> = None;
    for Section { is_data, range } in sections {
        let (section, mut own) = (text.slice(range.clone()), Inventory::default());
        if is_data {
            document::read_all(section, &mut own);
        }
        let is_form = own
            .notes
            .iter()
            .any(|note| matches!(note.kind, NoteKind::TakenFor(_)));
        if is_form
            || !own.objects.is_empty()
            || (!own.errors.is_empty() && is_meant(section.as_str()))
        {
            read_output(output.take(), found);
            found.append(&own);
        } else {
            output = Some(output.map_or(range.start, |earlier| earlier.start)..range.end);
        }
    }
    read_output(output, found);
    has_output
}

fn is_meant(text: &str) -> bool {
    let is_key = |at: usize, sign: &str| {
        let before = text[..at].trim_end_matches([' ', '\t', '-']);
        (before.is_empty() || before.ends_with(['\n', '{', '"', '“']))
            && !text[at + sign.len()..].starts_with('.')
    };
    SIGNS
        .iter()
        .any(|sign| text.match_indices(sign).any(|(at, _)| is_key(at, sign)))
}

/// Prose may be passed over only where there is something else.
pub fn finish(inventory: &mut Inventory) {
    let is_prose = |kind: &NoteKind| {
        matches!(
            kind,
            NoteKind::TakenFor(InputFormat::Wrapped | InputFormat::HelmOutput)
        )
    };
    if inventory.objects.is_empty()
        && inventory.errors.is_empty()
        && inventory.notes.iter().all(|note| is_prose(&note.kind))
    {
        let first = std::mem::take(&mut inventory.notes).into_iter().next();
        inventory.errors.extend(first.map(|note| ReadError {
            span: note.span,
            kind: ReadErrorKind::NoObject,
        }));
    }
}

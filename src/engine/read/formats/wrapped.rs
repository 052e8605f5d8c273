//! Manifests among other text: Markdown, a terminal's session, Helm's output.

use std::ops::Range;

use super::attempt::Attempt;
use super::line::lines;
use super::sections::{Section, Sections, sections};
use super::signs::is_meant;
use super::{failed_command, kubectl};
use crate::engine::model::{Coverage, InputFormat, Inventory, NoPods, NotCounted};
use crate::engine::read::syntax::Excerpt;

/// How far into a text a dump may start, after a command and its errors.
const MAX_PREAMBLE_LENGTH: usize = 8192;

/// Reads a part of the text as documents of its own, and accounts for each.
pub type ReadAgain<'a> = &'a dyn Fn(Excerpt, &mut Inventory);

/// False if nothing stands around the YAML.
pub fn read(
    text: Excerpt,
    attempt: &Attempt,
    read_again: ReadAgain,
    found: &mut Inventory,
) -> bool {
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
    let mut inner = Inventory::default();
    let has_output = read_sections(text, list, read_again, &mut inner);
    if let Some(heading) = helm {
        pass_over(InputFormat::HelmOutput, text, heading, found);
    } else if !has_output {
        if wrapping.is_none() && inner.documents.is_empty() {
            return false;
        }
        pass_over(
            InputFormat::Wrapped,
            text,
            wrapping.unwrap_or_default(),
            found,
        );
    }
    found.append(&inner);
    true
}

/// Reads a command and its errors if `is_dump` holds for the rest, which can then be read in steps.
/// Returns their length.
pub fn read_lines_before(
    text: Excerpt,
    is_dump: impl Fn(&str) -> bool,
) -> Option<(usize, Inventory)> {
    let whole = text.as_str();
    if whole.starts_with('{') {
        return None;
    }
    let start = whole
        .as_bytes()
        .get(..MAX_PREAMBLE_LENGTH)
        .unwrap_or(whole.as_bytes());
    let mut length = 0;
    while let Some(end) = start[length..].iter().position(|byte| *byte == b'\n') {
        let is_preamble = lines(whole, length..length + end)
            .next()
            .is_some_and(|line| {
                let is_error =
                    failed_command::leaves_gap(line) || failed_command::is_refused_read(line);
                is_error || (line.is_command() && !line.is_comment())
            });
        if !is_preamble {
            break;
        }
        length += end + 1;
    }
    if length == 0 || !is_dump(&whole[length..]) {
        return None;
    }
    let mut found = Inventory::default();
    pass_over(InputFormat::Wrapped, text, 0..0, &mut found);
    failed_command::read(text.slice(0..length), &mut found);
    Some((length, found))
}

fn pass_over(format: InputFormat, text: Excerpt, first_line: Range<usize>, found: &mut Inventory) {
    let span = text.span(first_line);
    found.take_for(format, span);
    found.account(span, Coverage::NoPods(NoPods::Prose));
}

/// A line of a log, a condition's `message` and a page's front matter all look like YAML.
fn read_lookalike(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    match attempt {
        Attempt::Flawed(_) => false,
        _ if is_meant(text.as_str()) => false,
        Attempt::NoObject(root) if root.get("title").exists() => {
            pass_over(InputFormat::Wrapped, text, 0..0, found);
            true
        }
        _ => read_output(text, found),
    }
}

/// Whatever lies between two manifests is read as one stretch of a terminal's output. True if any
/// of that said something.
fn read_sections(
    text: Excerpt,
    sections: Vec<Section>,
    read_again: ReadAgain,
    found: &mut Inventory,
) -> bool {
    let mut has_output = false;
    let mut output_start = None;
    let mut end = 0;
    for Section { is_data, range } in sections {
        let section = text.slice(range.clone());
        let mut own = Inventory::default();
        if is_data {
            read_again(section, &mut own);
        }
        if is_input(&own, section.as_str()) {
            if let Some(start) = output_start.take() {
                has_output |= read_output(text.slice(start..end), found);
            }
            found.append(&own);
        } else {
            output_start.get_or_insert(range.start);
        }
        end = range.end;
    }
    if let Some(start) = output_start {
        has_output |= read_output(text.slice(start..end), found);
    }
    has_output
}

/// An error in a section is the user's only if the section was meant as input.
fn is_input(found: &Inventory, text: &str) -> bool {
    let is_read = found.documents.iter().any(|document| {
        !matches!(
            document.coverage,
            Coverage::NotCounted(NotCounted::Error) | Coverage::NoPods(NoPods::Unrelated)
        )
    });
    is_read || !found.objects.is_empty() || (!found.errors.is_empty() && is_meant(text))
}

fn read_output(text: Excerpt, found: &mut Inventory) -> bool {
    let has_failures = failed_command::read(text, found);
    let mut own = Inventory::default();
    let Some(mut coverage) = kubectl::read(text, &mut own) else {
        return has_failures;
    };
    if own.has_unread_values() {
        coverage = Coverage::NotCounted(NotCounted::Error);
    }
    own.account(text.rest_of_line(0), coverage);
    found.append(&own);
    true
}

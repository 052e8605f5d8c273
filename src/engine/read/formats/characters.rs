//! Tabs and curly quotes, which look right and are not.

use std::ops::Range;

use super::Attempt;
use super::line::{Line, lines};
use crate::engine::model::{Coverage, Inventory, NotCounted, ReadError, ReadErrorKind, Spanned};
use crate::engine::read::syntax::{Excerpt, Node, parse_yaml};

type Edits = Vec<(Range<usize>, String)>;

/// The widths that editors give a tab.
const TAB_WIDTHS: [usize; 3] = [2, 4, 8];

pub fn tabs(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let Attempt::Broken(error) = attempt else {
        return None;
    };
    let margins = tabbed_margins(text.as_str());
    let before_error = text.as_str().get(..error.at)?;
    let line_start = before_error.rfind('\n').map_or(0, |at| at + 1);
    let blamed = margins.iter().find(|margin| margin.start == line_start)?;
    // Where tabs and spaces are mixed, the right width makes the indentation most even.
    let unevenness = |edits: &Edits| {
        mended(text, edits, |text| {
            parse_yaml(text).map_or(usize::MAX, |_| steps(text))
        })
    };
    let candidates = TAB_WIDTHS.map(|width| expand_tabs(text.as_str(), &margins, width));
    let edits = candidates.into_iter().min_by_key(unevenness)?;
    found.errors.push(ReadError {
        span: text.span(blamed.clone()),
        kind: ReadErrorKind::Tabs(placed(text, edits)),
    });
    Some(Coverage::NotCounted(NotCounted::Error))
}

pub fn curly_quotes(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let is_curly = |(key, value): (&str, Node)| {
        let is_type = key == "kind" || key == "apiVersion";
        let word = if is_type {
            value.text().unwrap_or(key)
        } else {
            key
        };
        word.starts_with(['“', '”', '„', '‘'])
    };
    if attempt
        .root()
        .is_some_and(|root| !root.entries().any(is_curly))
    {
        return None;
    }
    let mut edits = Edits::new();
    for (at, quote) in text.as_str().match_indices(['“', '”', '„', '‘', '’']) {
        let straight = if matches!(quote, "‘" | "’") {
            "'"
        } else {
            "\""
        };
        edits.push((at..at + quote.len(), straight.to_owned()));
    }
    let span = text.span(edits.first()?.0.clone());
    if !mended(text, &edits, |text| parse_yaml(text).is_ok()) {
        return None;
    }
    found.errors.push(ReadError {
        span,
        kind: ReadErrorKind::CurlyQuotes(placed(text, edits)),
    });
    Some(Coverage::NotCounted(NotCounted::Error))
}

fn expand_tabs(text: &str, margins: &[Range<usize>], width: usize) -> Edits {
    let advance = |column: usize, byte| {
        if byte == b'\t' {
            (column / width + 1) * width
        } else {
            column + 1
        }
    };
    let spaces = |margin: &Range<usize>| " ".repeat(text[margin.clone()].bytes().fold(0, advance));
    margins
        .iter()
        .map(|margin| (margin.clone(), spaces(margin)))
        .collect()
}

/// Each line's indentation, if it holds a tab. Inside a block of text, tabs after the indentation
/// are the text's own.
fn tabbed_margins(text: &str) -> Vec<Range<usize>> {
    let mut margins = Vec::new();
    let mut text_below = None;
    for line in lines(text, 0..text.len()) {
        let margin = line.start..line.start + line.indent;
        let spaces = text[margin.clone()].find('\t');
        if text_below.is_none_or(|column| spaces.unwrap_or(line.indent) <= column) {
            text_below = (line.opens_text() && spaces.is_none()).then_some(line.indent);
            margins.extend(spaces.map(|_| margin));
        }
    }
    margins
}

/// How far the indentation moves from line to line, with long jumps counting most.
fn steps(text: Excerpt) -> usize {
    let indents = lines(text.as_str(), 0..text.as_str().len()).map(Line::column);
    indents
        .clone()
        .zip(indents.skip(1))
        .map(|(above, below)| above.abs_diff(below).saturating_pow(2))
        .fold(0, usize::saturating_add)
}

fn mended<T>(text: Excerpt, edits: &Edits, judge: impl Fn(Excerpt) -> T) -> T {
    judge(
        text.rewrite(
            edits
                .iter()
                .map(|(range, new)| (range.clone(), new.as_str())),
        )
        .excerpt(),
    )
}

fn placed(text: Excerpt, edits: Edits) -> Vec<Spanned<String>> {
    edits
        .into_iter()
        .map(|(range, value)| Spanned {
            value,
            span: text.span(range),
        })
        .collect()
}

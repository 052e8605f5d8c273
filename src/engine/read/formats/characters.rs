//! Tabs and curly quotes, which look right and are not.

use std::ops::Range;

use super::Attempt;
use super::line::{Line, lines};
use crate::engine::model::{Inventory, ReadError, ReadErrorKind, Spanned};
use crate::engine::read::syntax::{Excerpt, parse_yaml};

type Edits = Vec<(Range<usize>, String)>;

pub fn tabs(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    let Attempt::Broken(error) = attempt else {
        return false;
    };
    let margins = tabbed_margins(text.as_str());
    let line_start = text
        .as_str()
        .get(..error.at)
        .and_then(|before| before.rfind('\n'))
        .map_or(0, |at| at + 1);
    let Some(blamed) = margins.iter().find(|margin| margin.start == line_start) else {
        return false;
    };
    let with_width = |width: usize| -> Edits {
        let advance = |column: usize, byte| {
            if byte == b'\t' {
                (column / width + 1) * width
            } else {
                column + 1
            }
        };
        let spaces = |margin: &Range<usize>| {
            " ".repeat(text.as_str()[margin.clone()].bytes().fold(0, advance))
        };
        margins
            .iter()
            .map(|margin| (margin.clone(), spaces(margin)))
            .collect()
    };
    // Where tabs and spaces are mixed, the right width is the one that makes the indentation most even.
    let unevenness = |edits: &Edits| {
        mended(text, edits, |text| {
            parse_yaml(text).map_or(usize::MAX, |_| steps(text))
        })
    };
    let edits = [2, 4, 8]
        .map(with_width)
        .into_iter()
        .min_by_key(unevenness)
        .unwrap_or_default();
    found.errors.push(ReadError {
        span: text.span(blamed.clone()),
        kind: ReadErrorKind::Tabs(placed(text, edits)),
    });
    true
}

pub fn curly_quotes(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> bool {
    let straight = |quote: &str| {
        if matches!(quote, "‘" | "’") {
            "'"
        } else {
            "\""
        }
    };
    let quotes = text.as_str().match_indices(['“', '”', '„', '‘', '’']);
    let edits: Edits = quotes
        .map(|(at, quote)| (at..at + quote.len(), straight(quote).to_owned()))
        .collect();
    let Some((first, _)) = edits.first() else {
        return false;
    };
    let is_to_blame = match attempt {
        Attempt::Broken(_) => true,
        Attempt::NoObject(root) | Attempt::Flawed(root) => root.entries().any(|(key, value)| {
            let kind = value
                .text()
                .filter(|_| key == "kind" || key == "apiVersion");
            kind.unwrap_or(key).starts_with(['“', '”', '„', '‘'])
        }),
    };
    let is_cure = is_to_blame && mended(text, &edits, |text| parse_yaml(text).is_ok());
    if is_cure {
        let span = text.span(first.clone());
        found.errors.push(ReadError {
            span,
            kind: ReadErrorKind::CurlyQuotes(placed(text, edits)),
        });
    }
    is_cure
}

/// Each line's indentation, if it holds a tab. Inside a block of text, tabs after the indentation are the text's own.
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

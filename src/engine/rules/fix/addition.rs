//! The text that adds to a mapping or to a list, in the style that it is written in.

use std::ops::Range;

use super::entry::{NewEntry, block_items, flow_items};
use super::fragment::Fragment;
use super::indentation::Indentation;

/// The bytes to replace, and their new text.
type Addition = (Range<usize>, String);

/// Adds entries to the mapping or null at `body`. They are given twice: by `inline` for flow
/// style, and as `lines` for block style.
pub fn added_entries(
    body: &Fragment,
    key: Option<Fragment>,
    inline: &dyn Fn(bool) -> String,
    lines: &[String],
) -> Option<Addition> {
    let written = body.written();
    let inline = inline(is_json(body, key.as_ref()));
    if is_null(written) || written == "{}" {
        let step = Indentation::around(body).mapping;
        in_place_of_nothing(body, key, &format!("{{{inline}}}"), lines, step)
    } else if written.starts_with('{') {
        before_closing(body, '}', &inline)
    } else if written.starts_with(['&', '!', '*', '[', '-']) {
        None
    } else {
        Some(after_last_line(body, lines))
    }
}

/// Adds mappings to the list or null at `body`.
pub fn added_items(
    body: &Fragment,
    key: Option<Fragment>,
    items: &[Vec<NewEntry>],
) -> Option<Addition> {
    let (written, indentation) = (body.written(), Indentation::around(body));
    let inline = flow_items(items, is_json(body, key.as_ref()));
    let mut lines = block_items(items, indentation);
    if is_null(written) || written == "[]" {
        in_place_of_nothing(body, key, &format!("[{inline}]"), &lines, indentation.list)
    } else if written.starts_with('[') {
        before_closing(body, ']', &inline)
    } else if written.starts_with('-') {
        if written.starts_with("- {") {
            let one_line = |item| format!("- {}", flow_items(item, false));
            lines = items.chunks(1).map(one_line).collect();
        }
        Some(after_last_line(body, &lines))
    } else {
        None
    }
}

fn is_null(written: &str) -> bool {
    matches!(written, "" | "~" | "null" | "Null" | "NULL")
}

fn is_json(body: &Fragment, key: Option<&Fragment>) -> bool {
    let first_key = body.written().trim_start_matches(['{', ' ', '\n', '\r']);
    key.map_or(first_key, Fragment::written).starts_with('"')
}

/// In a block mapping, `lines` go `step` columns in from the key.
fn in_place_of_nothing(
    body: &Fragment,
    key: Option<Fragment>,
    inline: &str,
    lines: &[String],
    step: usize,
) -> Option<Addition> {
    let Some(key) = key.filter(|key| !key.is_in_flow()) else {
        let space = if body.bytes.is_empty() { " " } else { "" };
        return Some((body.bytes.clone(), format!("{space}{inline}")));
    };
    let after_colon = key.bytes.end + key.text[key.bytes.end..].find(':')? + 1;
    let line_end = body.line_end().max(after_colon);
    let comment = &body.text[body.bytes.end.max(after_colon)..line_end];
    let text = comment.to_owned() + &lines_at(body, key.column() + step, lines);
    Some((after_colon..line_end, text))
}

/// Where each member has a line of its own, as in indented JSON, so does the new one.
fn before_closing(body: &Fragment, closing: char, inline: &str) -> Option<Addition> {
    let unclosed = body.written().strip_suffix(closing)?.trim_end();
    if unclosed.rsplit('\n').next()?.contains('#') {
        return None;
    }
    let inside = unclosed.get(1..)?;
    let before_first = &inside[..inside.len() - inside.trim_start().len()];
    let gap = if before_first.contains('\n') {
        before_first
    } else {
        " "
    };
    let comma = if unclosed.ends_with([',', '{', '[']) {
        ""
    } else {
        ","
    };
    let end = body.bytes.start + unclosed.len();
    Some((end..end, [comma, gap, inline].concat()))
}

fn after_last_line(body: &Fragment, lines: &[String]) -> Addition {
    let end = body.line_end();
    (end..end, lines_at(body, body.column(), lines))
}

fn lines_at(body: &Fragment, column: usize, lines: &[String]) -> String {
    let line_break = body.line_break(column);
    line_break.clone() + &lines.join(&line_break)
}

//! Cuts text into the pieces that are parsed one at a time: documents, and the items of a `List`.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::json::{parse_json, skip_space};
use super::scan::{equal, find, skip_spaces};

/// The first document of some text, cut as kubectl cuts it: at any line that starts with `---`.
pub struct Document {
    /// Without a byte order mark.
    pub body: Range<usize>,
    /// What follows `---` on its line if that is more than a comment, which kubectl refuses.
    pub bad_separator: Option<Range<usize>>,
    /// Where the next document starts.
    pub next: usize,
}

pub fn document(text: &str, from: usize) -> Document {
    let rest = text.get(from..).unwrap_or_default().trim_start_matches('\u{feff}');
    let start = text.len() - rest.len();
    let length =
        if rest.starts_with("---") { Some(0) } else { memmem::find(rest.as_bytes(), b"\n---").map(|at| at + 1) };
    let Some(end) = length.map(|length| start + length) else {
        return Document { body: start..text.len(), bad_separator: None, next: text.len() };
    };
    let next = next_line(text.as_bytes(), end);
    let line = text.get(end..next).unwrap_or_default().trim_end();
    let trailing = line.get(3..).unwrap_or_default().trim_start();
    let is_bad = !trailing.is_empty() && !trailing.starts_with('#');
    let bad_separator = is_bad.then(|| end + line.len() - trailing.len()..end + line.len());
    Document { body: start..end, bad_separator, next }
}

/// A YAML document with a block list under a top-level `items:`.
pub struct YamlList {
    /// The start of the line `items:`.
    pub key: usize,
    /// Each item's lines, dash included, so that it parses as a list of one.
    pub items: Vec<Range<usize>>,
    /// Where the keys after the items start.
    pub end: usize,
}

/// Goes by lines alone. The cut is right if the text before, the text after and each item all parse on their own.
pub fn yaml_list(document: &str) -> Option<YamlList> {
    let bytes = document.as_bytes();
    let key = if bytes.starts_with(b"items:") { 0 } else { memmem::find(bytes, b"\nitems:")? + 1 };
    let first = next_line(bytes, key);
    if !bytes.get(key + "items:".len()..first)?.trim_ascii().is_empty() {
        return None;
    }
    let (mut items, mut start, mut line, mut dash_column) = (Vec::new(), first, first, None);
    while line < bytes.len() {
        let at = skip_spaces(bytes, line);
        let column = at - line;
        if dash_column.is_none_or(|dash| column <= dash) {
            match bytes.get(at..)? {
                [] | [b'\n' | b'\r' | b'#', ..] => {}
                [b'-', b' ' | b'\n' | b'\r', ..] if dash_column.is_none() => dash_column = Some(column),
                [b'-', b' ' | b'\n' | b'\r', ..] if dash_column == Some(column) => {
                    items.push(start..line);
                    start = line;
                }
                _ if column == 0 => break,
                _ => return None,
            }
        }
        line = next_short_line(bytes, at);
    }
    items.push(start..line);
    dash_column.map(|_| YamlList { key, items, end: line })
}

/// The start of a JSON object, up to the first of its `items`.
pub struct JsonList {
    /// The members before `items`, as an object of their own.
    pub head: String,
    pub first_item: usize,
}

/// Looks only at the small members that lead a list: `apiVersion`, `kind` and `metadata`.
pub fn json_list(text: &str) -> Option<JsonList> {
    let mut at = after(text, 0, "{")?;
    let mut head_end = at;
    loop {
        if let Some(colon) = after(text, at, "\"items\"") {
            let first_item = after(text, after(text, colon, ":")?, "[")?;
            return Some(JsonList { head: [text.get(..head_end)?, "}"].concat(), first_item });
        }
        let colon = ["\"apiVersion\"", "\"kind\"", "\"metadata\""].iter().find_map(|key| after(text, at, key))?;
        let value = after(text, colon, ":")?;
        head_end = value + parse_json(text.get(value..)?, 0).ok()?.1;
        at = after(text, head_end, ",")?;
    }
}

/// The position after `token` and the space around it, if it comes next in this JSON.
pub fn after(json: &str, at: usize, token: &str) -> Option<usize> {
    let start = skip_space(json.as_bytes(), at);
    json.get(start..)?.starts_with(token).then(|| skip_space(json.as_bytes(), start + token.len()))
}

fn next_line(bytes: &[u8], at: usize) -> usize {
    memchr(b'\n', bytes.get(at..).unwrap_or_default()).map_or(bytes.len(), |length| at + length + 1)
}

#[inline(always)]
fn next_short_line(bytes: &[u8], at: usize) -> usize {
    let end = find(bytes, at, |word| equal(word, b'\n') | equal(word, 0));
    if bytes.get(end) == Some(&b'\n') { end + 1 } else { next_line(bytes, end) }
}

//! Cuts text into the pieces that are parsed one at a time: documents, and the items of a `List`.

use std::ops::Range;

use super::Excerpt;
use super::json::{parse_json, skip_space};
use super::scan::{next_dash_line, next_line, skip_spaces};

/// The first document of some text, cut as kubectl cuts it: at any line that starts with `---`.
pub struct Document {
    /// Without a byte order mark.
    pub body: Range<usize>,
    /// What follows `---` on its line if that is more than a comment, which kubectl refuses.
    pub bad_separator: Option<Range<usize>>,
    /// Where the next document starts.
    pub next: usize,
}

pub fn document(text: &str) -> Document {
    let rest = text.trim_start_matches('\u{feff}');
    let start = text.len() - rest.len();
    let mut dashes = std::iter::successors(Some(0), |at| next_dash_line(rest.as_bytes(), *at));
    let length = dashes.find(|at| {
        let (before, line) = rest.split_at_checked(*at).unwrap_or_default();
        line.starts_with("---") && !is_table_rule(line) && !is_described_key_rule(before, line)
    });
    let Some(end) = length.map(|length| start + length) else {
        return Document {
            body: start..text.len(),
            bad_separator: None,
            next: text.len(),
        };
    };
    let next = next_line(text.as_bytes(), end);
    let line = text.get(end..next).unwrap_or_default().trim_end();
    let trailing = line.get(3..).unwrap_or_default().trim_start();
    let is_bad = !trailing.is_empty() && !trailing.starts_with('#');
    let bad_separator = is_bad.then(|| end + line.len() - trailing.len()..end + line.len());
    Document {
        body: start..end,
        bad_separator,
        next,
    }
}

/// `kubectl describe` and Markdown underline a table's headings with runs of dashes, which part no documents.
fn is_table_rule(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default().trim_end();
    line.matches('-').nth(4).is_some()
        && line.chars().all(|c| c.is_whitespace() || "-|:".contains(c))
}

/// `kubectl describe configmap` has `====` under `Data`, and `----` under each key.
fn is_described_key_rule(before: &str, line: &str) -> bool {
    line.lines().next() == Some("----")
        && before.trim_end().ends_with(':')
        && before.contains("\n====")
}

/// A list's own keys are few and short, so `items` is looked for only this near the start.
const MAX_HEAD_LENGTH: usize = 1024;

/// The start of a YAML document with a block list under a top-level `items:`.
pub struct YamlList {
    /// The lines before `items:`.
    pub head: Range<usize>,
    pub first_item: usize,
    pub dash_column: usize,
}

pub fn yaml_list(text: &str) -> Option<YamlList> {
    let bytes = text
        .as_bytes()
        .get(..MAX_HEAD_LENGTH)
        .unwrap_or(text.as_bytes());
    let mut key = 0;
    while !bytes.get(key..)?.starts_with(b"items:") {
        if matches!(bytes.get(key..)?, [] | [b'{', ..] | [b'-', b'-', b'-', ..]) {
            return None;
        }
        key = next_line(bytes, key);
    }
    let first_item = next_line(bytes, key);
    let dash = skip_spaces(bytes, first_item);
    let is_block = bytes
        .get(key + "items:".len()..first_item)?
        .trim_ascii()
        .is_empty()
        && is_dash(bytes, dash);
    is_block.then_some(YamlList {
        head: 0..key,
        first_item,
        dash_column: dash - first_item,
    })
}

/// The length of the item that starts `text`, dash included, so that it parses as a list of one.
///
/// It goes by lines alone. The cut is right if each item, and the text around them, parses on its
/// own.
pub fn yaml_item(text: &str, dash_column: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    if skip_spaces(bytes, 0) != dash_column || !is_dash(bytes, dash_column) {
        return None;
    }
    let mut line = next_line(bytes, 0);
    while line < bytes.len() {
        let at = skip_spaces(bytes, line);
        if at - line <= dash_column && !matches!(bytes.get(at), None | Some(b'\n' | b'\r' | b'#')) {
            break;
        }
        line = next_line(bytes, at);
    }
    Some(line)
}

fn is_dash(bytes: &[u8], at: usize) -> bool {
    matches!(bytes.get(at..), Some([b'-', b' ' | b'\n' | b'\r', ..]))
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
            return Some(JsonList {
                head: [text.get(..head_end)?, "}"].concat(),
                first_item,
            });
        }
        let colon = ["\"apiVersion\"", "\"kind\"", "\"metadata\""]
            .iter()
            .find_map(|key| after(text, at, key))?;
        let value = after(text, colon, ":")?;
        head_end = value + parse_json(Excerpt::new(text.get(value..)?, 0)).ok()?.1;
        at = after(text, head_end, ",")?;
    }
}

/// The length of what closes a JSON list after its last item: the bracket, any further members, and
/// the brace.
pub fn json_tail(text: &str) -> Option<usize> {
    let value_end = |at: usize| Some(at + parse_json(Excerpt::new(text.get(at..)?, 0)).ok()?.1);
    let mut at = after(text, 0, "]")?;
    while let Some(key) = after(text, at, ",").filter(|key| after(text, *key, "\"").is_some()) {
        at = value_end(after(text, value_end(key)?, ":")?)?;
    }
    after(text, at, "}")
}

/// Where a JSON value that broke at `error` is taken to end: before the next line that starts
/// another.
pub fn broken_json_end(text: &str, error: usize) -> usize {
    let bytes = text.as_bytes();
    let mut line = next_line(bytes, error.saturating_sub(2));
    while !matches!(
        bytes.get(line..),
        None | Some([] | [b'{', ..] | [b'-', b'-', b'-', ..])
    ) {
        line = next_line(bytes, line);
    }
    line
}

/// The position after `token` and the space around it, if it comes next in this JSON.
pub fn after(json: &str, at: usize, token: &str) -> Option<usize> {
    let start = skip_space(json.as_bytes(), at);
    json.get(start..)?
        .starts_with(token)
        .then(|| skip_space(json.as_bytes(), start + token.len()))
}

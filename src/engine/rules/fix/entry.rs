//! New entries of a mapping, written in block style or in flow style.

pub const INDENT: usize = 2;

/// A key to add, with its value.
#[derive(Clone)]
pub enum NewEntry {
    Amount(String, String),
    Mapping(String, Vec<NewEntry>),
    /// A value written as JSON, which YAML reads too.
    Json(String, String),
}

impl NewEntry {
    pub fn key(&self) -> &str {
        let (NewEntry::Amount(key, _) | NewEntry::Mapping(key, _) | NewEntry::Json(key, _)) = self;
        key
    }
}

/// A number stays a string in JSON, where `.5` would not parse, and needs no quotes in YAML.
pub fn quoted(text: &str, is_json: bool) -> String {
    if is_json {
        format!("\"{text}\"")
    } else {
        text.to_owned()
    }
}

/// The entries on one line, without braces around them.
pub fn flow_style(entries: &[NewEntry], is_json: bool) -> String {
    let mut written = Vec::new();
    for entry in entries {
        let value = match entry {
            NewEntry::Amount(_, value) => quoted(value, is_json),
            NewEntry::Json(_, value) => value.clone(),
            NewEntry::Mapping(_, inner) => format!("{{{}}}", flow_style(inner, is_json)),
        };
        written.push(format!("{}: {value}", quoted(entry.key(), is_json)));
    }
    written.join(", ")
}

/// The entries' lines, starting at column 0.
pub fn block_style(entries: &[NewEntry]) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in entries {
        match entry {
            NewEntry::Amount(key, value) => lines.push(format!("{key}: {value}")),
            NewEntry::Json(key, value) => lines.push(format!("{key}: {value}")),
            NewEntry::Mapping(key, inner) => {
                lines.push(format!("{key}:"));
                lines.extend(block_style(inner).iter().map(|line| indented(line, INDENT)));
            }
        }
    }
    lines
}

pub fn indented(line: &str, columns: usize) -> String {
    " ".repeat(columns) + line
}

//! New entries of a mapping, written in block style or in flow style.

pub const INDENT: usize = 2;

/// A key to add, with its value.
pub enum NewEntry {
    Amount(String, String),
    Mapping(&'static str, Vec<NewEntry>),
    /// A value written as JSON, which YAML reads too.
    Json(&'static str, String),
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
        let (key, value) = match entry {
            NewEntry::Amount(key, value) => (key.as_str(), quoted(value, is_json)),
            NewEntry::Json(key, value) => (*key, value.clone()),
            NewEntry::Mapping(key, inner) => (*key, format!("{{{}}}", flow_style(inner, is_json))),
        };
        written.push(format!("{}: {value}", quoted(key, is_json)));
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

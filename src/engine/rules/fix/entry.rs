//! New entries of a mapping, written in block style or in flow style.

use super::fragment::indented;
use super::indentation::Indentation;
use crate::engine::read::syntax::yaml_string;

/// A key to add, with its value.
#[derive(Clone)]
pub enum NewEntry {
    Amount(String, String),
    /// A string, which gets quotes where it needs them.
    Text(String, String),
    Mapping(String, Vec<NewEntry>),
    /// A list of mappings.
    List(String, Vec<Vec<NewEntry>>),
    /// A value written as JSON, which YAML reads too.
    Json(String, String),
}

impl NewEntry {
    pub fn key(&self) -> &str {
        match self {
            NewEntry::Amount(key, _)
            | NewEntry::Text(key, _)
            | NewEntry::Mapping(key, _)
            | NewEntry::List(key, _)
            | NewEntry::Json(key, _) => key,
        }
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

fn string(text: &str, is_json: bool) -> String {
    let written = yaml_string(text);
    quoted(&written, is_json && !written.starts_with('"'))
}

/// The entries on one line, without braces around them.
pub fn flow_style(entries: &[NewEntry], is_json: bool) -> String {
    let mut written = Vec::new();
    for entry in entries {
        let value = match entry {
            NewEntry::Amount(_, value) => quoted(value, is_json),
            NewEntry::Text(_, value) => string(value, is_json),
            NewEntry::Json(_, value) => value.clone(),
            NewEntry::Mapping(_, inner) => format!("{{{}}}", flow_style(inner, is_json)),
            NewEntry::List(_, items) => format!("[{}]", flow_items(items, is_json)),
        };
        written.push(format!("{}: {value}", string(entry.key(), is_json)));
    }
    written.join(", ")
}

/// A list's items on one line, without brackets around them.
pub fn flow_items(items: &[Vec<NewEntry>], is_json: bool) -> String {
    let in_braces = |item: &Vec<NewEntry>| format!("{{{}}}", flow_style(item, is_json));
    let written: Vec<String> = items.iter().map(in_braces).collect();
    written.join(", ")
}

/// The entries' lines, starting at column 0.
pub fn block_style(entries: &[NewEntry], indentation: Indentation) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in entries {
        let (beneath, columns) = match entry {
            NewEntry::Mapping(_, inner) => (block_style(inner, indentation), indentation.mapping),
            NewEntry::List(_, items) => (block_items(items, indentation), indentation.list),
            _ => {
                lines.push(flow_style(std::slice::from_ref(entry), false));
                continue;
            }
        };
        lines.push(format!("{}:", yaml_string(entry.key())));
        lines.extend(beneath.iter().map(|line| indented(line, columns)));
    }
    lines
}

/// The lines of a list's items, with their dashes at column 0.
pub fn block_items(items: &[Vec<NewEntry>], indentation: Indentation) -> Vec<String> {
    let mut lines = Vec::new();
    for item in items {
        for (index, line) in block_style(item, indentation).iter().enumerate() {
            lines.push(if index == 0 { "- " } else { "  " }.to_owned() + line);
        }
    }
    lines
}

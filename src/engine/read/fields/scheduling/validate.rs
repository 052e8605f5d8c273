//! The API server's checks on labels and on fields with a fixed set of values.

use crate::engine::model::Labels;
use crate::engine::read::fields::decoder::Decoder;
use crate::engine::read::syntax::Node;

const MAX_LABEL_LENGTH: usize = 63;

pub const EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

/// A string that may be absent or empty, and is otherwise one of `allowed`.
pub fn one_of<'a>(d: &mut Decoder<'a>, node: Node<'a>, allowed: &[&str]) -> &'a str {
    let given = d.string(node).unwrap_or_default();
    if !given.is_empty() && !allowed.contains(&given) {
        d.unsupported(node, given, allowed);
    }
    given
}

pub fn checked_labels<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Labels {
    let labels = d.labels(node);
    for (key, value) in &labels.0 {
        check_key(d, node, key);
        check_value(d, node, value);
    }
    labels
}

/// Checks the part of a label's key that follows its prefix.
pub fn check_key<'a>(d: &mut Decoder<'a>, node: Node<'a>, key: &str) {
    let rule = match key.split_once('/').map_or(key, |(_, name)| name) {
        "" => "name part must be non-empty",
        name if name.len() > MAX_LABEL_LENGTH => "name part must be no more than 63 characters",
        name if !is_word(name) => {
            "name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
             alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
             '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')"
        }
        _ => return,
    };
    d.invalid(node, &format!("Invalid value: \"{key}\": {rule}"));
}

pub fn check_value<'a>(d: &mut Decoder<'a>, node: Node<'a>, value: &str) {
    if let Some(rule) = value_fault(value) {
        d.invalid(node, &format!("Invalid value: \"{value}\": {rule}"));
    }
}

pub fn value_fault(value: &str) -> Option<&'static str> {
    if value.len() > MAX_LABEL_LENGTH {
        return Some("must be no more than 63 characters");
    }
    if value.is_empty() || is_word(value) {
        return None;
    }
    Some(
        "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start \
         and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for \
         validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')",
    )
}

fn is_word(text: &str) -> bool {
    const MARKS: [char; 3] = ['-', '_', '.'];
    text.chars()
        .all(|c| c.is_ascii_alphanumeric() || MARKS.contains(&c))
        && text.trim_matches(MARKS) == text
}

//! Recognises a template that has not been rendered.

use std::ops::Range;

use super::Attempt;
use super::line::{Line, lines};
use crate::engine::model::{Coverage, Inventory, NotCounted, ReadError, ReadErrorKind};
use crate::engine::read::syntax::{Excerpt, Node};

pub fn read(text: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let is_action = |node: Node| node.text().is_some_and(|text| text.contains("{{"));
    let action = match attempt {
        Attempt::Broken(_) => first_action(text.as_str(), &breaks_yaml)?,
        // With every action in quotes it parses, but Kubernetes would refuse it.
        Attempt::Flawed(root)
            if is_action(root.at(&["metadata", "name"]))
                || is_action(root.at(&["spec", "replicas"])) =>
        {
            first_action(text.as_str(), &|_| true)?
        }
        _ => return None,
    };
    found.errors.push(ReadError {
        span: text.span(action),
        kind: ReadErrorKind::Template,
    });
    Some(Coverage::NotCounted(NotCounted::Error))
}

/// The first `{{ }}`, if any stands on a telling line. In comments and blocks of text they are only
/// characters.
fn first_action(text: &str, is_telling: &dyn Fn(Line) -> bool) -> Option<Range<usize>> {
    let mut first = None;
    let mut text_below = None;
    for line in lines(text, 0..text.len()) {
        if line.is_comment() || text_below.is_some_and(|column| line.indent > column) {
            continue;
        }
        if line.is_fence() {
            // Each block of a Markdown page is judged on its own.
            return None;
        }
        text_below = line.opens_text().then(|| {
            if line.field().is_some() {
                line.column()
            } else {
                line.indent
            }
        });
        let Some(start) = line.text.find("{{").or_else(|| line.text.find("{%")) else {
            continue;
        };
        let action = &line.text[start..];
        let action = action.find("}}").map_or(action, |end| &action[..end + 2]);
        let first = first.get_or_insert(line.range_of(action));
        if is_telling(line) {
            return Some(first.clone());
        }
    }
    None
}

/// The action stands where YAML expects a key or a value, and not inside a string as in an alerting
/// rule.
fn breaks_yaml(line: Line) -> bool {
    let value = line.entry().map_or(line.content(), |(_, value)| value);
    let is_flow = value.starts_with(['{', '[']);
    let is_action = |start: &str| value.starts_with(start);
    // `"{{ include "name" . }}"` ends its own quotes.
    let nests_quotes =
        value.starts_with('"') && value.matches('"').count() > 2 && !value.contains('\\');
    is_action("{{")
        || is_action("{%")
        || nests_quotes
        || (is_flow && (value.contains(" {{") || value.contains("[{{")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn action(text: &str) -> Option<&str> {
        first_action(text, &breaks_yaml).map(|range| &text[range])
    }

    #[test]
    fn the_first_action_is_found() {
        assert_eq!(
            action("# {{ a }}\nname: x-{{ b }}\n{{- if c }}"),
            Some("{{ b }}")
        );
        assert_eq!(action("requests: {cpu: {{ .cpu }}}"), Some("{{ .cpu }}"));
    }

    #[test]
    fn braces_in_text_are_no_action() {
        assert_eq!(
            action("summary: '{{ $value }}'\nrule: |\n  {{ range . }}\nbroken"),
            None
        );
    }
}

//! Parses the first document of a text, as JSON or as YAML.

use crate::engine::model::{Limit, ReadError, ReadErrorKind, Span};
use crate::engine::read::syntax::{
    Excerpt, Fault, SyntaxError, Tree, parse_json, parse_yaml, split,
};

pub struct Parsed<'a> {
    pub body: Excerpt<'a>,
    pub outcome: Result<Tree<'a>, SyntaxError>,
    /// What follows the `---` after it, if kubectl would refuse that.
    pub bad_separator: Option<Span>,
    /// Where the next document starts.
    pub next: usize,
}

pub fn parse_first(text: Excerpt<'_>) -> Parsed<'_> {
    if let Some(parsed) = parse_first_as_json(text) {
        return parsed;
    }
    let document = split::document(text.as_str());
    let body = text.slice(document.body);
    Parsed {
        body,
        outcome: parse_yaml(body),
        bad_separator: document.bad_separator.map(|rest| text.span(rest)),
        next: document.next,
    }
}

/// As kubectl does, this takes text that starts like JSON for a stream of it, and tries YAML on
/// what JSON refuses.
fn parse_first_as_json(text: Excerpt<'_>) -> Option<Parsed<'_>> {
    let whole = text.as_str();
    let start = whole.len() - whole.trim_start_matches('\u{feff}').len();
    let after_brace = split::after(whole, start, "{")?;
    split::after(whole, after_brace, "\"")?;
    let text = text.slice(start..whole.len());
    let json = text.as_str();
    let (length, outcome) = match parse_json(text) {
        Ok((tree, end)) => {
            let rest = json.get(end..)?.trim_ascii_start();
            let is_at_boundary =
                rest.is_empty() || rest.starts_with(['{', '\u{feff}']) || rest.starts_with("---");
            // Anything else after it, such as a comment, is for YAML to judge.
            if !is_at_boundary {
                return None;
            }
            (json.len() - rest.len(), Ok(tree))
        }
        Err(error) => {
            let end = split::broken_json_end(json, error.at);
            // YAML cannot close what JSON found unclosed, and is slow to find that out.
            if error.is_at_end(json) {
                (end, Err(error))
            } else {
                (end, parse_yaml(text.slice(0..end)).or(Err(error)))
            }
        }
    };
    Some(Parsed {
        body: text.slice(0..length),
        outcome,
        bad_separator: None,
        next: start + length,
    })
}

pub fn syntax_error(text: Excerpt, error: &SyntaxError) -> ReadError {
    let kind = match &error.fault {
        Fault::Yaml(sentence) => ReadErrorKind::Syntax(sentence.clone()),
        Fault::Json(sentence) => ReadErrorKind::Syntax((*sentence).to_owned()),
        Fault::TooDeep => ReadErrorKind::Limit(Limit::Depth),
        Fault::TooManyAliases => ReadErrorKind::Limit(Limit::Aliases),
    };
    ReadError {
        span: text.rest_of_line(error.at),
        kind,
    }
}

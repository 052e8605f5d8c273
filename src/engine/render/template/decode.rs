//! `fromYaml` and `fromJson`. A value keeps the mark of the text that it was read from.

use super::budget::Budget;
use super::error::{Fault, Limit, Result};
use super::text::{Mark, TextRef};
use super::value::{ENTRY_SIZE, MAP_SIZE, Map, Value};
use crate::engine::read::syntax::{
    self, Excerpt, Node, SyntaxError, Tree, parse_json, parse_yaml_in_full,
};

/// Parsing takes about a step for this many bytes.
const BYTES_PER_STEP: usize = 16;

/// The value of the first document, or else the parser's sentence.
pub fn from_yaml(text: TextRef, budget: &Budget) -> Result<std::result::Result<Value, String>> {
    budget.step(text.len() / BYTES_PER_STEP)?;
    match parse_first_document(&text) {
        Ok(tree) => from_node(tree.root(), text, budget).map(Ok),
        Err(error) => Ok(Err(format!(
            "error converting YAML to JSON: yaml: {}",
            sentence(error)?
        ))),
    }
}

/// Go stops where the first document ends: at `---`, or at a line indented less than the first.
fn parse_first_document(text: &str) -> std::result::Result<Tree<'_>, SyntaxError> {
    let whole = Excerpt::new(text, 1);
    let is_after_document = |sentence: &str| {
        sentence.ends_with("<document start>") || sentence.ends_with("end of document")
    };
    match parse_yaml_in_full(whole) {
        Err(SyntaxError {
            at,
            fault: syntax::Fault::Yaml(sentence),
        }) if at > 0 && is_after_document(&sentence) => parse_yaml_in_full(whole.slice(0..at)),
        outcome => outcome,
    }
}

pub fn from_json(text: TextRef, budget: &Budget) -> Result<std::result::Result<Value, String>> {
    budget.step(text.len() / BYTES_PER_STEP)?;
    match parse_json(Excerpt::new(&text, 1)) {
        Ok((_, end)) if !text[end..].trim_ascii().is_empty() => {
            Ok(Err("invalid character after top-level value".into()))
        }
        Ok((tree, _)) if tree.has_unread() => from_yaml(text, budget),
        Ok((tree, _)) => from_node(tree.root(), text, budget).map(Ok),
        Err(error) => Ok(Err(sentence(error)?)),
    }
}

/// The mark of a node that was parsed from `text`.
pub fn mark_of(node: Node, text: TextRef) -> Mark {
    let mark_at = |start: u32, end: u32| text.slice(start as usize..end as usize).mark();
    let span = node.span();
    if !node.is_map() && !node.is_list() {
        return mark_at(span.start, span.end);
    }
    // A block holds many values. Its bracket, dash or first colon speaks for it.
    let sign = if node.is_map() && !node.written().starts_with('{') {
        node.first_span().end
    } else {
        span.start
    };
    match mark_at(sign, sign + 1) {
        value @ Mark::Value(_) => value,
        _ => mark_at(span.start, span.start + 1),
    }
}

/// What Go gets by reading the node into an `any`, by way of JSON.
fn from_node(node: Node, text: TextRef, budget: &Budget) -> Result<Value> {
    let _level = budget.enter()?;
    let value = match node.value() {
        syntax::Value::Null => Value::default(),
        syntax::Value::Bool(truth) => truth.into(),
        syntax::Value::Number(digits) => digits.parse().unwrap_or(0.0).into(),
        syntax::Value::String(string) => string.into(),
        syntax::Value::List => Value::list(
            node.items()
                .map(|item| from_node(item, text, budget))
                .collect::<Result<_>>()?,
        ),
        syntax::Value::Map => {
            budget.allocate(MAP_SIZE)?;
            let map = Map::default();
            for (written, member) in node.entries() {
                // A key such as `on` or `010` is resolved, and then made a string again.
                let key = member.key().sent().unwrap_or(written.into());
                budget.allocate(key.len())?;
                map.insert(key, from_node(member, text, budget)?);
            }
            map.into()
        }
    };
    budget.allocate(ENTRY_SIZE + value.as_str().map_or(0, str::len))?;
    Ok(value.marked(mark_of(node, text)))
}

/// The parser's own limits are no error in Go, so a template must not see them as one.
fn sentence(error: SyntaxError) -> Result<String> {
    match error.fault {
        syntax::Fault::Yaml(sentence) => Ok(sentence),
        syntax::Fault::Json(sentence) => Ok(sentence.into()),
        syntax::Fault::TooDeep => Err(Fault::Limit(Limit::Depth).into()),
        syntax::Fault::TooManyAliases => Err(Fault::Limit(Limit::Bytes).into()),
    }
}

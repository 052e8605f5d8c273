//! A YAML or JSON value that can be changed, and that remembers where each part was written.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::error::RenderError;
use crate::engine::model::{Limit, Span};
use crate::engine::read::syntax::{self, Excerpt, Fault, Node, SyntaxError, parse_yaml, split};
use crate::engine::source::{Origin, Source};
use crate::text::{Language, Phrase};

#[derive(Clone, Debug, Default)]
pub struct Data {
    pub value: Value,
    /// None for what rendering made up.
    pub origin: Option<Origin>,
    /// Where its key was written, if it is in a mapping.
    pub key_origin: Option<Origin>,
}

/// Scalars have the types that kubectl would give them.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    /// As Go writes it in JSON.
    Number(String),
    String(String),
    List(Vec<Data>),
    Map(Map),
}

pub type Map = IndexMap<String, Data, foldhash::fast::RandomState>;

static NULL: Data = Data {
    value: Value::Null,
    origin: None,
    key_origin: None,
};

impl Data {
    /// Every document of a file that is not empty.
    pub fn parse_all(file: &Source) -> Result<Vec<Data>, RenderError> {
        let shared = Arc::new(file.clone());
        let whole = Excerpt::new(&file.text, 1);
        let (mut documents, mut start) = (Vec::new(), 0);
        while start < file.text.len() {
            let rest = whole.slice(start..file.text.len());
            let document = split::document(rest.as_str());
            let body = rest.slice(document.body);
            let tree = parse_yaml(body).map_err(|error| syntax_error(file, body, error))?;
            if !tree.root().is_null() {
                documents.push(Data::from_node(tree.root(), &shared));
            }
            start += document.next.max(1);
        }
        Ok(documents)
    }

    /// The first document of a file; null if it has none.
    pub fn parse(file: &Source) -> Result<Data, RenderError> {
        Ok(Data::parse_all(file)?
            .into_iter()
            .next()
            .unwrap_or_default())
    }

    /// The spans of `node` must count from the start of `file`.
    pub fn from_node(node: Node, file: &Arc<Source>) -> Data {
        let value = match node.value() {
            syntax::Value::Null => Value::Null,
            syntax::Value::Bool(value) => Value::Bool(value),
            syntax::Value::Number(digits) => Value::Number(digits.into_owned()),
            syntax::Value::String(text) => Value::String(text.to_owned()),
            syntax::Value::List => Value::List(
                node.items()
                    .map(|item| Data::from_node(item, file))
                    .collect(),
            ),
            syntax::Value::Map => {
                let entry =
                    |(key, value): (&str, Node)| (key.to_owned(), Data::from_node(value, file));
                Value::Map(node.entries().map(entry).collect())
            }
        };
        let origin_of = |span: Span| {
            (span != Span::NOWHERE).then(|| Origin {
                file: file.clone(),
                bytes: span.start as usize..span.end as usize,
                is_editable: !node.block().shared,
                values_path: None,
            })
        };
        Data {
            value,
            origin: origin_of(node.span()),
            key_origin: origin_of(node.key().span()),
        }
    }

    /// The value of `key`; null if there is none, so that look-ups chain.
    pub fn get(&self, key: &str) -> &Data {
        self.map().and_then(|map| map.get(key)).unwrap_or(&NULL)
    }

    pub fn at(&self, path: &[&str]) -> &Data {
        path.iter().fold(self, |data, key| data.get(key))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn bool(&self) -> Option<bool> {
        match self.value {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// A list's items; none if this is no list.
    pub fn items(&self) -> &[Data] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn map(&self) -> Option<&Map> {
        match &self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    pub fn map_mut(&mut self) -> Option<&mut Map> {
        match &mut self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    /// A scalar as text; none for null, a list or a mapping.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) | Value::Number(text) => Some(text),
            Value::Bool(true) => Some("true"),
            Value::Bool(false) => Some("false"),
            _ => None,
        }
    }

    /// The YAML that this was parsed from.
    pub fn written(&self) -> Option<&str> {
        let origin = self.origin.as_ref()?;
        origin.file.text.get(origin.bytes.clone())
    }

    /// A mapping's keys and values; none if this is no mapping.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Data)> {
        self.map().into_iter().flatten()
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Data> {
        self.map_mut()?.get_mut(key)
    }

    pub fn items_mut(&mut self) -> &mut [Data] {
        match &mut self.value {
            Value::List(items) => items,
            _ => &mut [],
        }
    }

    /// A list's items or a mapping's values.
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Data> {
        let (items, map) = match &mut self.value {
            Value::List(items) => (Some(items), None),
            Value::Map(map) => (None, Some(map)),
            _ => (None, None),
        };
        let values = map.into_iter().flat_map(Map::values_mut);
        items.into_iter().flatten().chain(values)
    }

    /// The value of `key`, which is added as null if need be. What is no mapping becomes one.
    pub fn entry(&mut self, key: &str) -> &mut Data {
        if self.map().is_none() {
            self.value = Value::Map(Map::default());
        }
        let Value::Map(map) = &mut self.value else {
            unreachable!("it has just been made a mapping");
        };
        map.entry(key.to_owned()).or_default()
    }

    /// Adds an item. What is no list becomes one.
    pub fn push(&mut self, item: Data) {
        match &mut self.value {
            Value::List(items) => items.push(item),
            other => *other = Value::List(vec![item]),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Data> {
        self.map_mut()?.shift_remove(key)
    }

    /// A value that was worked out from this one. Findings point here, but no fix can edit it.
    pub fn derive(&self, value: Value) -> Data {
        let read_only = |origin: &Origin| Origin {
            is_editable: false,
            ..origin.clone()
        };
        Data {
            value,
            origin: self.origin.as_ref().map(read_only),
            key_origin: self.key_origin.clone(),
        }
    }

    /// About how many bytes of memory a copy takes.
    pub fn size(&self) -> usize {
        let held = match &self.value {
            Value::Null | Value::Bool(_) => 0,
            Value::Number(text) | Value::String(text) => text.len(),
            Value::List(items) => items.iter().map(Data::size).sum(),
            Value::Map(map) => map.iter().map(|(key, item)| key.len() + item.size()).sum(),
        };
        size_of::<Data>() + held
    }

    /// How many levels of lists and mappings it has.
    pub fn depth(&self) -> usize {
        let deepest = match &self.value {
            Value::List(items) => items.iter().map(Data::depth).max(),
            Value::Map(map) => map.values().map(Data::depth).max(),
            _ => return 0,
        };
        1 + deepest.unwrap_or(0)
    }

    /// The documents of the YAML that this string holds, such as an inline patch. Their origins
    /// are in the file that holds the string.
    pub fn parse_embedded(&self) -> Result<Vec<Data>, RenderError> {
        let text = self.str().unwrap_or_default();
        let embedding = Embedding::new(text, self.origin.as_ref());
        let mut documents = Data::parse_all(&Source::new("", text)).map_err(|mut error| {
            embedding.relocate(&mut error.origin);
            error
        })?;
        for document in &mut documents {
            embedding.relocate_all(document);
        }
        Ok(documents)
    }

    /// An error at this value, whose message names one thing.
    pub fn error(&self, message: fn(Language, &str) -> Phrase, subject: &str) -> RenderError {
        let subject = subject.to_owned();
        let origin = self.origin.as_ref().or(self.key_origin.as_ref());
        RenderError::new(origin, move |language| message(language, &subject))
    }
}

/// Where the lines of a string stand in the file that holds it.
struct Embedding<'a> {
    outer: Option<&'a Origin>,
    /// Each line's start in the string and in the file. Empty unless all are there word for word,
    /// as in a `|` block.
    line_starts: Vec<(usize, usize)>,
}

impl<'a> Embedding<'a> {
    fn new(text: &str, outer: Option<&'a Origin>) -> Embedding<'a> {
        let line_starts = outer.and_then(|outer| Embedding::align(text, outer));
        Embedding {
            outer,
            line_starts: line_starts.unwrap_or_default(),
        }
    }

    fn align(text: &str, outer: &Origin) -> Option<Vec<(usize, usize)>> {
        let written = outer.file.text.get(outer.bytes.start..)?;
        let mut outer_lines = written.split_inclusive('\n');
        let (mut inner_start, mut outer_start) = (0, outer.bytes.start);
        if written.starts_with('|') {
            outer_start += outer_lines.next()?.len();
        }
        let mut line_starts = Vec::new();
        for line in text.split_inclusive('\n') {
            let outer_line = outer_lines.next()?;
            let indentation = outer_line.trim_end().strip_suffix(line.trim_end())?;
            line_starts.push((inner_start, outer_start + indentation.len()));
            inner_start += line.len();
            outer_start += outer_line.len();
        }
        Some(line_starts)
    }

    fn offset(&self, inner: usize) -> Option<usize> {
        let started = self.line_starts.partition_point(|line| line.0 <= inner);
        let (inner_start, outer_start) = self.line_starts[..started].last()?;
        Some(outer_start + inner - inner_start)
    }

    fn relocate(&self, origin: &mut Option<Origin>) {
        let (Some(inner), Some(outer)) = (origin.take(), self.outer) else {
            return;
        };
        let mut moved = outer.clone();
        match (self.offset(inner.bytes.start), self.offset(inner.bytes.end)) {
            (Some(start), Some(end)) if outer.file.text.get(start..end).is_some() => {
                moved.bytes = start..end;
                moved.is_editable &= inner.is_editable;
            }
            _ => moved.is_editable = false,
        }
        *origin = Some(moved);
    }

    fn relocate_all(&self, data: &mut Data) {
        self.relocate(&mut data.origin);
        self.relocate(&mut data.key_origin);
        for child in data.children_mut() {
            self.relocate_all(child);
        }
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Number(digits) => match digits.parse::<serde_json::Number>() {
                Ok(number) => number.serialize(serializer),
                Err(_) => serializer.serialize_str(digits),
            },
            Value::String(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Map(map) => serializer.collect_map(map),
        }
    }
}

/// Where a value was written is no part of it.
impl PartialEq for Data {
    fn eq(&self, other: &Data) -> bool {
        self.value == other.value
    }
}

impl From<Value> for Data {
    fn from(value: Value) -> Data {
        Data {
            value,
            origin: None,
            key_origin: None,
        }
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Data {
        Value::String(text.to_owned()).into()
    }
}

fn syntax_error(file: &Source, text: Excerpt, error: SyntaxError) -> RenderError {
    let span = text.rest_of_line(error.at);
    RenderError::in_file(
        file,
        span.start as usize..span.end as usize,
        move |language| match &error.fault {
            Fault::Yaml(sentence) => language.syntax_other(sentence),
            Fault::Json(sentence) => language.syntax_other(sentence),
            Fault::TooDeep => language.input_limit_depth(Limit::Depth.max() as u64),
            Fault::TooManyAliases => language.input_limit_aliases(Limit::Aliases.max() as u64),
        },
    )
}

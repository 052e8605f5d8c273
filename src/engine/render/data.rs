//! A YAML or JSON value that can be changed, and that remembers where each part was written.

use std::sync::Arc;

use indexmap::IndexMap;

use super::error::RenderError;
use crate::engine::model::{Limit, Span};
use crate::engine::read::syntax::{self, Excerpt, Fault, Node, SyntaxError, parse_yaml, split};
use crate::engine::source::{Origin, Source};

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

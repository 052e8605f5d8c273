//! From the marks on rendered text to places in the user's files.

use std::rc::Rc;
use std::sync::Arc;

use crate::engine::read::syntax::Node;
use crate::engine::render::archive;
use crate::engine::render::data::{self, Data};
use crate::engine::render::template::{Mark, TextRef, mark_of};
use crate::engine::source::{Origin, Source, ValuesPath};

/// What the numbers in a [`Mark`] stand for.
pub struct OriginTable<'a> {
    files: &'a [Arc<Source>],
    values: Vec<Entry<'a>>,
    /// Where a fix adds the keys that override defaults.
    layer: Option<&'a Origin>,
}

struct Entry<'a> {
    written: Written<'a>,
    path: KeyPath,
}

#[derive(Clone, Copy)]
pub enum Written<'a> {
    InFile(&'a Data),
    BySet(Option<&'a Origin>),
}

/// The keys under which the user's values would override a default, as a list linked from its end.
#[derive(Clone)]
pub enum KeyPath {
    /// It is no default, or it is in a list, which can only be replaced whole.
    None,
    Top,
    Below(Rc<(KeyPath, Rc<str>)>),
}

impl KeyPath {
    pub fn join(&self, key: &Rc<str>) -> KeyPath {
        match self {
            KeyPath::None => KeyPath::None,
            _ => KeyPath::Below(Rc::new((self.clone(), key.clone()))),
        }
    }

    fn keys(&self) -> Option<Vec<String>> {
        let mut keys = Vec::new();
        let mut path = self;
        while let KeyPath::Below(step) = path {
            keys.push(step.1.to_string());
            path = &step.0;
        }
        if keys.is_empty() {
            None
        } else {
            Some(keys.into_iter().rev().collect())
        }
    }
}

impl<'a> OriginTable<'a> {
    pub fn new(files: &'a [Arc<Source>], given: &'a [Data]) -> OriginTable<'a> {
        let mut layers = given.iter().filter_map(|layer| layer.origin.as_ref());
        let layer = layers.rfind(|layer| layer.is_editable && !archive::holds(&layer.file.name));
        OriginTable {
            files,
            values: Vec::new(),
            layer,
        }
    }

    pub fn add(&mut self, written: Written<'a>, path: KeyPath) -> Mark {
        self.values.push(Entry { written, path });
        Mark::Value(self.values.len() as u32 - 1)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// A mark for the same written value under another path.
    pub fn moved(&mut self, mark: Mark, path: KeyPath) -> Mark {
        match self.entry(mark) {
            Some(entry) => self.add(entry.written, path),
            None => mark,
        }
    }

    /// Where to point for a mark. It is no place to edit.
    pub fn place(&self, mark: Mark) -> Option<Origin> {
        let (file, bytes) = match mark {
            Mark::None => return None,
            Mark::Copied { file, start } => (
                self.files.get(file as usize)?,
                start as usize..start as usize,
            ),
            Mark::Computed { file, start, end } => {
                (self.files.get(file as usize)?, start as usize..end as usize)
            }
            Mark::Value(_) | Mark::Key(_) => {
                let origin = match self.entry(mark)?.written {
                    Written::InFile(data) if matches!(mark, Mark::Key(_)) => {
                        data.key_origin.as_ref()
                    }
                    Written::InFile(data) => data.origin.as_ref(),
                    Written::BySet(origin) => origin,
                }?;
                (&origin.file, origin.bytes.clone())
            }
        };
        let bytes =
            whole_characters(&file.text, bytes.start)..whole_characters(&file.text, bytes.end);
        Some(Origin {
            file: file.clone(),
            bytes,
            is_editable: false,
            values_path: None,
        })
    }

    /// The origin of a key or value that was parsed from `text`.
    ///
    /// A fix may act on it only if it was rendered just as it is written: `512` in the values is
    /// not the `512Mi` that a template makes of it.
    pub fn of_node(&self, node: Node, text: TextRef) -> Option<Origin> {
        let mark = mark_of(node, text);
        let mut origin = self.place(mark)?;
        if let Some(Entry {
            written: Written::InFile(data),
            path,
        }) = self.entry(mark)
        {
            let (written, is_unchanged) = match mark {
                Mark::Key(_) => (
                    &data.key_origin,
                    node.text() == origin.file.text.get(origin.bytes.clone()),
                ),
                _ => (&data.origin, is_same(node, data)),
            };
            if is_unchanged {
                origin.is_editable = written.as_ref().is_some_and(|written| written.is_editable);
                let layer = self.layer.cloned();
                origin.values_path = path.keys().map(|keys| Arc::new(ValuesPath { keys, layer }));
                // Another key in the user's values would not take this one away.
                if matches!(mark, Mark::Key(_))
                    && origin.values_path.take().is_some()
                    && self.layer.is_some()
                {
                    origin.is_editable = false;
                }
            }
        } else if let Some((copied, Mark::Copied { start, .. })) =
            text.slice(range_of(node)).runs().next()
            && copied.len() == range_of(node).len()
            && origin
                .file
                .text
                .get(start as usize..start as usize + copied.len())
                == Some(copied)
        {
            origin.bytes = start as usize..start as usize + copied.len();
            origin.is_editable = !node.block().shared;
        }
        origin.is_editable = origin.is_editable && !archive::holds(&origin.file.name);
        Some(origin)
    }

    fn entry(&self, mark: Mark) -> Option<&Entry<'a>> {
        match mark {
            Mark::Value(id) | Mark::Key(id) => self.values.get(id as usize),
            _ => None,
        }
    }
}

pub fn range_of(node: Node) -> std::ops::Range<usize> {
    node.span().start as usize..node.span().end as usize
}

/// A map may have gained keys from other layers of values, and is the same map all the same.
fn is_same(node: Node, data: &Data) -> bool {
    match &data.value {
        data::Value::Null => node.is_null(),
        data::Value::Bool(truth) => node.sent().is_some_and(|sent| sent == truth.to_string()),
        data::Value::Number(text) | data::Value::String(text) => {
            node.sent().is_some_and(|sent| sent == *text)
        }
        data::Value::List(_) => node.is_list(),
        data::Value::Map(_) => node.is_map(),
    }
}

/// An offset at or before `at` that cuts no character.
fn whole_characters(text: &str, at: usize) -> usize {
    (0..=at.min(text.len()))
        .rfind(|at| text.is_char_boundary(*at))
        .unwrap_or(0)
}

//! The indented fields that `kubectl describe` prints.

use crate::engine::model::{Labels, Reference, is_mesh_annotation};
use crate::engine::read::fields::in_force::is_injector_annotation;
use crate::engine::read::formats::line::Line;
use crate::engine::read::syntax::record;

/// A line and those indented beneath it. One that is absent has no lines, so that look-ups chain.
#[derive(Clone, Copy, Default)]
pub struct Field<'a> {
    pub line: Line<'a>,
    pub beneath: &'a [Line<'a>],
}

impl<'a> Field<'a> {
    /// A field with no name, which holds all of `lines`.
    pub fn holding(lines: &'a [Line<'a>]) -> Field<'a> {
        Field {
            line: Line::default(),
            beneath: lines,
        }
    }

    pub fn exists(self) -> bool {
        !self.line.text.is_empty()
    }

    pub fn has(self, name: &str) -> bool {
        self.get(name).exists()
    }

    pub fn name(self) -> &'a str {
        self.line.field().map_or(self.line.text, |(name, _)| name)
    }

    /// What follows its name, unless that is `<none>` or the like.
    pub fn value(self) -> Option<&'a str> {
        let (_, value) = self.line.field()?;
        if value.is_empty() || value.starts_with('<') {
            return None;
        }
        Some(value)
    }

    /// Its value, and those that continue it on further lines.
    pub fn values(self) -> impl Iterator<Item = &'a str> {
        self.value()
            .into_iter()
            .chain(self.beneath.iter().map(|line| line.text))
    }

    /// The number that its value starts with.
    pub fn number(self) -> Option<i64> {
        self.value()?.split(' ').next()?.parse().ok()
    }

    /// kubectl writes a boolean in three ways.
    pub fn is_true(self) -> bool {
        matches!(self.value(), Some("true" | "True" | "Yes"))
    }

    /// The word before `label`, in a value such as `3 desired | 2 total`.
    pub fn word_before(self, label: &str) -> Option<&'a str> {
        let (before, _) = self.value()?.split_once(label)?;
        before.split_ascii_whitespace().next_back()
    }

    /// A value such as `ReplicaSet/web`.
    pub fn reference(self) -> Option<Reference> {
        let (kind, name) = self.value()?.split_once('/')?;
        Some(Reference {
            kind: kind.to_owned(),
            name: name.to_owned(),
        })
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        let mut rest = self.beneath;
        std::iter::from_fn(move || {
            let (line, after) = rest.split_first()?;
            let count = after
                .iter()
                .take_while(|inner| inner.indent > line.indent)
                .count();
            rest = &after[count..];
            Some(Field {
                line: *line,
                beneath: &after[..count],
            })
        })
    }

    pub fn get(self, name: &str) -> Field<'a> {
        record::described_field(name);
        self.fields()
            .find(|field| field.name() == name)
            .unwrap_or_default()
    }

    /// Every field of this name, such as a Service's ports.
    pub fn all(self, name: &str) -> impl Iterator<Item = Field<'a>> {
        record::described_field(name);
        self.fields().filter(move |field| field.name() == name)
    }

    /// The first field of this name at any depth, since a copy may have lost its first line's
    /// indentation.
    pub fn find(self, name: &str) -> Field<'a> {
        record::described_field(name);
        let has_name = |line: &Line| line.field().is_some_and(|(own, _)| own == name);
        let Some(start) = self.beneath.iter().position(has_name) else {
            return Field::default();
        };
        Field::holding(&self.beneath[start..])
            .fields()
            .next()
            .unwrap_or_default()
    }

    /// Its values as `key=value`, or as `key: value` for annotations.
    pub fn labels(self) -> Labels {
        let mut labels = Labels::default();
        for pair in self.values() {
            if let Some((key, value)) = pair.split_once(": ").or_else(|| pair.split_once('=')) {
                labels.0.push((key.to_owned(), value.to_owned()));
            }
        }
        labels
    }

    pub fn mesh_annotations(self) -> Labels {
        let mut annotations = self.labels();
        annotations
            .0
            .retain(|(key, _)| is_mesh_annotation(key) || is_injector_annotation(key));
        annotations
    }
}

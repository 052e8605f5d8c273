//! The indented fields that `kubectl describe` prints.

use crate::engine::model::{Labels, is_mesh_annotation};
use crate::engine::read::formats::line::Line;
use crate::engine::read::syntax::record;

/// A line and those indented beneath it. One that is absent has no lines, so that look-ups chain.
#[derive(Clone, Copy, Default)]
pub struct Field<'a> {
    pub line: Line<'a>,
    pub beneath: &'a [Line<'a>],
}

impl<'a> Field<'a> {
    pub fn exists(self) -> bool {
        !self.line.text.is_empty()
    }

    pub fn name(self) -> &'a str {
        self.line.field().map_or(self.line.text, |(name, _)| name)
    }

    /// What follows its name, unless that is `<none>` or the like.
    pub fn value(self) -> Option<&'a str> {
        self.line
            .field()
            .map(|(_, value)| value)
            .filter(|value| !value.is_empty() && !value.starts_with('<'))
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

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        let mut rest = self.beneath;
        std::iter::from_fn(move || {
            let (line, after) = rest.split_first()?;
            let (beneath, after) = after.split_at(
                after
                    .iter()
                    .take_while(|own| own.indent > line.indent)
                    .count(),
            );
            rest = after;
            Some(Field {
                line: *line,
                beneath,
            })
        })
    }

    pub fn get(self, name: &str) -> Field<'a> {
        record::described_field(name);
        self.fields()
            .find(|field| field.name() == name)
            .unwrap_or_default()
    }

    /// The first field of this name at any depth, since a copy may have lost its first line's indentation.
    pub fn find(self, name: &str) -> Field<'a> {
        record::described_field(name);
        let at = self
            .beneath
            .iter()
            .position(|line| line.field().is_some_and(|field| field.0 == name));
        at.and_then(|at| {
            Field {
                beneath: &self.beneath[at..],
                ..self
            }
            .fields()
            .next()
        })
        .unwrap_or_default()
    }

    /// Its values as `key=value`, or as `key: value` for annotations.
    pub fn labels(self) -> Labels {
        let pairs = self
            .values()
            .filter_map(|pair| pair.split_once(": ").or_else(|| pair.split_once('=')));
        Labels(
            pairs
                .map(|(key, value)| (key.to_owned(), value.to_owned()))
                .collect(),
        )
    }

    pub fn mesh_annotations(self) -> Labels {
        Labels(
            self.labels()
                .0
                .into_iter()
                .filter(|(key, _)| is_mesh_annotation(key))
                .collect(),
        )
    }
}

//! What rendering gives: YAML text, and where each part of it came from.

use std::ops::Range;
use std::sync::Arc;

use super::data::{Data, Value};
use super::error::RenderError;
use crate::engine::read::syntax::yaml_string;
use crate::engine::source::{Origin, Origins, Provenance, Source};

const INDENT: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Rendered {
    pub text: String,
    pub origins: Origins,
}

impl Rendered {
    pub fn from_documents<'a>(documents: impl IntoIterator<Item = &'a Data>) -> Rendered {
        let mut rendered = Rendered::default();
        for document in documents {
            rendered.push_document(document);
        }
        rendered
    }

    pub fn push_document(&mut self, document: &Data) {
        self.text.push_str("---\n");
        self.write(document, 0);
        self.text.push('\n');
    }

    pub fn append(&mut self, other: Rendered) {
        let offset = self.text.len();
        self.text.push_str(&other.text);
        for (range, origin) in other.origins.0 {
            self.origins
                .0
                .push((offset + range.start..offset + range.end, origin));
        }
    }

    pub fn into_source(self, name: &str) -> Source {
        Source {
            provenance: Provenance::Rendered(Arc::new(self.origins)),
            ..Source::new(name, self.text)
        }
    }

    /// The documents of the text, with the origins of what they were rendered from.
    pub fn documents(&self) -> Result<Vec<Data>, RenderError> {
        let parsed = Data::parse_all(&Source::new("", self.text.as_str()));
        let mut documents = parsed.map_err(|mut error| {
            self.trace(&mut error.origin);
            error
        })?;
        for document in &mut documents {
            self.trace_all(document);
        }
        Ok(documents)
    }

    fn trace_all(&self, data: &mut Data) {
        self.trace(&mut data.origin);
        self.trace(&mut data.key_origin);
        for child in data.children_mut() {
            self.trace_all(child);
        }
    }

    /// From a place in the text to the origin of what starts there.
    fn trace(&self, place: &mut Option<Origin>) {
        let Some(Origin { bytes, .. }) = place.take() else {
            return;
        };
        let origins = &self.origins.0;
        let started = origins.partition_point(|(range, _)| range.start <= bytes.start);
        let starts_there = |entry: &&(Range<usize>, Origin)| entry.0.start == bytes.start;
        let mut candidates = origins[..started].iter().rev().take_while(starts_there);
        *place = match candidates.find(|(range, _)| *range == bytes) {
            Some((_, origin)) => Some(origin.clone()),
            None => origins[..started].last().map(|(_, nearest)| Origin {
                is_editable: false,
                values_path: None,
                ..nearest.clone()
            }),
        };
    }

    /// Writes a value whose first line has been started up to `column`.
    fn write(&mut self, data: &Data, column: usize) {
        let opened = self.open(data.origin.as_ref());
        match &data.value {
            Value::Null => self.text.push_str("null"),
            Value::Bool(value) => self.text.push_str(if *value { "true" } else { "false" }),
            Value::Number(digits) => self.text.push_str(digits),
            Value::String(text) => self.text.push_str(&yaml_string(text)),
            Value::List(items) if items.is_empty() => self.text.push_str("[]"),
            Value::Map(map) if map.is_empty() => self.text.push_str("{}"),
            Value::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.start_line(column);
                    }
                    self.text.push_str("- ");
                    self.write(item, column + INDENT);
                }
            }
            Value::Map(map) => {
                for (index, (key, value)) in map.iter().enumerate() {
                    if index > 0 {
                        self.start_line(column);
                    }
                    self.write_entry(key, value, column);
                }
            }
        }
        self.close(opened);
    }

    fn write_entry(&mut self, key: &str, value: &Data, column: usize) {
        let opened = self.open(value.key_origin.as_ref());
        self.text.push_str(&yaml_string(key));
        self.close(opened);
        self.text.push(':');
        let is_block = !value.items().is_empty() || value.map().is_some_and(|map| !map.is_empty());
        if is_block {
            self.start_line(column + INDENT);
        } else {
            self.text.push(' ');
        }
        self.write(value, column + INDENT);
    }

    fn start_line(&mut self, column: usize) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(' ', column));
    }

    fn open(&mut self, origin: Option<&Origin>) -> Option<usize> {
        let start = self.text.len();
        self.origins.0.push((start..start, origin?.clone()));
        Some(self.origins.0.len() - 1)
    }

    fn close(&mut self, opened: Option<usize>) {
        if let Some(index) = opened {
            self.origins.0[index].0.end = self.text.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn written_data_reads_back_and_points_at_its_source() {
        let file = Source::new(
            "a.yaml",
            "a: 1\n---\nb: [{c: 'no', d: [[x], {}]}]\nmemory: 512m\n",
        );
        let documents = Data::parse_all(&file).unwrap();
        let rendered = Rendered::from_documents(&documents);
        assert_eq!(
            Data::parse_all(&Source::new("b", &rendered.text)).unwrap(),
            documents
        );

        let start = rendered.text.find("512m").unwrap();
        let (_, origin) = rendered.origins.find(&(start..start + 4)).unwrap();
        assert_eq!(&file.text[origin.bytes.clone()], "512m");
    }
}

//! Where a value can be changed. For rendered text, that is in the file that it came from.

use std::ops::Range;

use super::fragment::Fragment;
use crate::engine::facts::Facts;
use crate::engine::model::Span;
use crate::engine::read::Location;
use crate::engine::source::{Origin, Provenance};

/// Whether a fix may change text that other values come from too.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    OnePlace,
    Everywhere,
}

pub enum Place<'a> {
    Written(Fragment<'a>),
    /// A chart's default, which is overridden under `keys` in the user's values.
    Default {
        layer: &'a Origin,
        keys: &'a [String],
    },
}

/// A span of the text that was read, and the place to change it.
pub struct Trace<'a> {
    /// The whole rendered value that the span is in, or the span itself if nothing was rendered.
    pub read: Fragment<'a>,
    /// The span's part of `read`.
    pub part: Range<usize>,
    pub place: Place<'a>,
    /// A template may print the value alone, and then without the quotes that it is written in.
    pub may_lose_quotes: bool,
}

impl<'a> Trace<'a> {
    /// None if the span is nowhere, or if no text that may be edited gave it.
    pub fn of(facts: &'a Facts, span: Span, reach: Reach) -> Option<Trace<'a>> {
        let map = &facts.reading.map;
        let location = map.locate(span)?;
        let source = map.sources().get(location.source)?;
        if !matches!(source.provenance, Provenance::Rendered(_)) {
            let read = Fragment::of(source, location.bytes)?;
            let (part, place) = (0..read.bytes.len(), Place::Written(read.clone()));
            return Some(Trace {
                read,
                part,
                place,
                may_lose_quotes: false,
            });
        }

        let (range, origin) = map.origin(&location)?;
        let part = location.bytes.start - range.start..location.bytes.end - range.start;
        if part.end > range.len() || (reach == Reach::OnePlace && map.is_rendered_twice(origin)) {
            return None;
        }
        let place = match origin.overridden_in() {
            Some((layer, keys)) => Place::Default { layer, keys },
            None if origin.is_editable => {
                Place::Written(Fragment::of(&origin.file, origin.bytes.clone())?)
            }
            None => return None,
        };
        // An entry that was copied whole has its key from the same file.
        let key_end = range.start.saturating_sub(": ".len());
        let key = map.origin(&Location {
            bytes: key_end.saturating_sub(1)..key_end,
            ..location
        });
        let may_lose_quotes = key.is_none_or(|(_, key)| key.file.name != origin.file.name);
        Some(Trace {
            read: Fragment::of(source, range.clone())?,
            part,
            place,
            may_lose_quotes,
        })
    }

    /// The span is a whole key or value, and not a part of one.
    pub fn is_whole(&self) -> bool {
        self.part.len() == self.read.bytes.len()
    }

    pub fn old_text(&self) -> &'a str {
        self.read
            .written()
            .get(self.part.clone())
            .unwrap_or_default()
    }

    /// The bytes of `written` that gave the span. Rendering may have changed the quotes around
    /// them.
    pub fn part_of(&self, written: &Fragment) -> Option<Range<usize>> {
        if self.is_whole() {
            return Some(written.bytes.clone());
        }
        let mut start = self.part.start;
        if written.written() != self.read.written() {
            let mut matches = written.written().match_indices(self.old_text());
            start = matches.next()?.0;
            if matches.next().is_some() || !self.is_one_line_scalar() {
                return None;
            }
        }
        Some(written.bytes.start + start..written.bytes.start + start + self.part.len())
    }

    /// The string that the rendered value is once `text` stands for the span.
    pub fn string_with(&self, text: &str) -> Option<String> {
        let old = self.read.written();
        let new = [old.get(..self.part.start)?, text, old.get(self.part.end..)?].concat();
        let unquoted = new.trim_matches(['"', '\'']);
        if !self.is_one_line_scalar() || unquoted.contains(['"', '\'', '\\']) {
            return None;
        }
        Some(unquoted.to_owned())
    }

    fn is_one_line_scalar(&self) -> bool {
        let written = self.read.written();
        let is_block =
            written.contains(": ") || written.starts_with(['{', '[']) || written.starts_with("- ");
        !written.contains('\n') && (written.starts_with(['"', '\'']) || !is_block)
    }
}

//! Keys that a fix adds to the user's Helm values, in place of editing a chart's defaults.

use std::ops::Range;

use super::entry::NewEntry;
use crate::engine::read::syntax::yaml_string;
use crate::engine::render::Data;
use crate::engine::source::Origin;

/// The new entries for each mapping of values, with all their parent keys.
#[derive(Clone, Default)]
pub struct Overrides<'a>(Vec<(&'a Origin, Vec<NewEntry>)>);

/// Entries that go at the end of one mapping.
pub struct Insertion<'a> {
    pub layer: &'a Origin,
    /// None if the file holds nothing yet.
    pub mapping: Option<Range<usize>>,
    pub entries: Vec<NewEntry>,
}

impl<'a> Overrides<'a> {
    /// None if a key would need quotes, or is set twice.
    pub fn add(
        &mut self,
        layer: &'a Origin,
        parents: &[String],
        mut entries: Vec<NewEntry>,
    ) -> Option<()> {
        for key in parents.iter().rev() {
            entries = vec![NewEntry::Mapping(key.clone(), entries)];
        }
        if !entries.iter().all(has_plain_keys) {
            return None;
        }
        self.add_to_layer(layer, entries)
    }

    pub fn extend(&mut self, other: Overrides<'a>) -> Option<()> {
        other
            .0
            .into_iter()
            .try_for_each(|(layer, entries)| self.add_to_layer(layer, entries))
    }

    /// Each entry goes below the last of its parent keys that the values have already.
    pub fn into_insertions(self) -> Option<Vec<Insertion<'a>>> {
        let mut insertions = Vec::new();
        for (layer, entries) in self.0 {
            let documents = Data::parse_all(&layer.file).ok()?;
            if documents.is_empty() {
                insertions.push(Insertion {
                    layer,
                    mapping: None,
                    entries,
                });
                continue;
            }
            let values = documents
                .iter()
                .find_map(|document| written_at(document, &layer.bytes))?;
            place(layer, values, entries, &mut insertions)?;
        }
        Some(insertions)
    }

    fn add_to_layer(&mut self, layer: &'a Origin, entries: Vec<NewEntry>) -> Option<()> {
        let is_same =
            |known: &Origin| known.file.name == layer.file.name && known.bytes == layer.bytes;
        match self.0.iter_mut().find(|(known, _)| is_same(known)) {
            Some((_, earlier)) => merge(earlier, entries),
            None => {
                self.0.push((layer, entries));
                Some(())
            }
        }
    }
}

fn has_plain_keys(entry: &NewEntry) -> bool {
    let inner_are_plain = match entry {
        NewEntry::Mapping(_, inner) => inner.iter().all(has_plain_keys),
        _ => true,
    };
    inner_are_plain && yaml_string(entry.key()) == entry.key()
}

fn merge(earlier: &mut Vec<NewEntry>, entries: Vec<NewEntry>) -> Option<()> {
    for entry in entries {
        match (
            earlier.iter_mut().find(|known| known.key() == entry.key()),
            entry,
        ) {
            (None, entry) => earlier.push(entry),
            (Some(NewEntry::Mapping(_, known)), NewEntry::Mapping(_, inner)) => {
                merge(known, inner)?
            }
            (Some(_), _) => return None,
        }
    }
    Some(())
}

fn written_at<'d>(data: &'d Data, bytes: &Range<usize>) -> Option<&'d Data> {
    if data
        .origin
        .as_ref()
        .is_some_and(|origin| origin.bytes == *bytes)
    {
        return Some(data);
    }
    let members = data.map().into_iter().flat_map(|map| map.values());
    members
        .chain(data.items())
        .find_map(|member| written_at(member, bytes))
}

fn place<'a>(
    layer: &'a Origin,
    mapping: &Data,
    entries: Vec<NewEntry>,
    insertions: &mut Vec<Insertion<'a>>,
) -> Option<()> {
    let origin = mapping.origin.as_ref()?;
    if !origin.is_editable || !(mapping.is_null() || mapping.map().is_some()) {
        return None;
    }
    let mut missing = Vec::new();
    for entry in entries {
        match (mapping.map().and_then(|map| map.get(entry.key())), entry) {
            (None, entry) => missing.push(entry),
            (Some(inner), NewEntry::Mapping(_, entries)) => {
                place(layer, inner, entries, insertions)?
            }
            (Some(_), _) => return None,
        }
    }
    if !missing.is_empty() {
        insertions.push(Insertion {
            layer,
            mapping: Some(origin.bytes.clone()),
            entries: missing,
        });
    }
    Some(())
}

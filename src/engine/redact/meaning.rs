//! What a text means to podfit, as a number that can be compared.

use std::hash::BuildHasher;
use std::mem::discriminant;

use foldhash::quality::FixedState;

use crate::engine::model::NoteKind;
use crate::engine::read::read;
use crate::engine::source::Source;

/// The most text that one redaction may read in all its trials. It takes some seconds.
const MAX_BYTES_TRIED: usize = 400_000_000;

/// Hashes of what is read. They do not depend on where it is written, and those of two texts add up.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Meaning {
    /// With any error sentences of a cluster's. Which form they came in is of no account.
    pub objects: u64,
    errors: u64,
    pub is_incomplete: bool,
}

impl Meaning {
    pub fn is_empty(self) -> bool {
        self == Meaning::default()
    }
}

/// Tells what the texts of one file mean, until its patience runs out.
#[derive(Default)]
pub struct Judge {
    pub file: String,
    bytes_tried: usize,
}

impl Judge {
    pub fn meaning(&mut self, text: String) -> Meaning {
        self.bytes_tried = self.bytes_tried.saturating_add(text.len());
        let inventory = read(&[Source::new(&self.file, text)]).inventory;
        let hasher = FixedState::default();
        let mut meaning = Meaning::default();
        for object in &inventory.objects {
            meaning.objects = meaning.objects.wrapping_add(hasher.hash_one(object));
        }
        for note in inventory
            .notes
            .iter()
            .filter(|note| !matches!(note.kind, NoteKind::TakenFor(_)))
        {
            meaning.objects = meaning.objects.wrapping_add(hasher.hash_one(note));
        }
        // What a error says may quote the text, which is no reason to keep that text.
        for read_error in &inventory.errors {
            let gist =
                hasher.hash_one((discriminant(&read_error.kind), read_error.hides_resources()));
            meaning.errors = meaning.errors.wrapping_add(gist);
            meaning.is_incomplete |= read_error.hides_resources();
        }
        meaning
    }

    pub fn is_exhausted(&self) -> bool {
        self.bytes_tried > MAX_BYTES_TRIED
    }
}

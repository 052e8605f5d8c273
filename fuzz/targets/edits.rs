//! Rereading after an edit against a first reading, and lists read by the item against lists read
//! whole.
#![no_main]

use podfit::fuzzing::{cutting_lists_agrees, rereading_agrees};

libfuzzer_sys::fuzz_target!(|text: &str| {
    cutting_lists_agrees(text);
    // The edit cuts out a few bytes, at a place that the text's length picks.
    let at = text.len() * (text.len() % 61) / 61;
    if let (Some(start), Some(end)) = (text.get(..at), text.get(at + 1 + text.len() % 7..)) {
        let edited = [start, end].concat();
        rereading_agrees(text, &edited);
        rereading_agrees(&edited, text);
    }
});

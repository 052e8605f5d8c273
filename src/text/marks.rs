//! The control characters that give templates and phrases their structure. Users' text never holds
//! one.

/// Starts a name, or other text that stands out.
pub const NAME: char = '\u{1}';
/// Starts text that belongs in a manifest or a terminal.
pub const CODE: char = '\u{2}';
/// Ends either.
pub const END: char = '\u{3}';

/// Stands for an argument, whose index follows as a letter from `a`.
pub const ARGUMENT: char = '\u{4}';
/// Starts a choice by number: a count's index, the singular, `OTHER`, the plural, `PLURAL_END`.
pub const PLURAL: char = '\u{5}';
pub const OTHER: char = '\u{6}';
pub const PLURAL_END: char = '\u{7}';

/// Stands between two templates in a catalogue.
pub const NEXT_MESSAGE: char = '\u{8}';

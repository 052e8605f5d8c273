//! From text to report. The engine does no I/O and never panics.

pub mod model;
pub mod quantity;
pub mod read;
pub mod source;

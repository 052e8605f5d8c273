//! From text to report. The engine does no I/O and never panics.

pub mod model;
pub mod read;

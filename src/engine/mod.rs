//! From text to report. The engine does no I/O and never panics.

pub mod advise;
pub mod analysis;
pub mod facts;
pub mod input;
pub mod kube;
pub mod model;
pub mod quantity;
pub mod query;
pub mod read;
pub mod redact;
pub mod render;
pub mod report;
pub mod rules;
pub mod session;
pub mod settings;
pub mod source;
pub mod targets;

//! Text to model, a file per input form.

pub mod syntax;

//! What the page says about input that is no plain manifest.

mod commands;
mod errors;

pub use commands::Commands;
pub use errors::pasted_errors;

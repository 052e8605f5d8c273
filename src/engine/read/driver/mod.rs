//! Walks the sources a piece at a time, and hands each piece to the kind or format that reads it.

#[cfg(any(fuzzing, all(test, not(target_arch = "wasm32"))))]
pub mod differential;
pub mod document;
mod list;
pub mod map;
mod pieces;
pub mod reader;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

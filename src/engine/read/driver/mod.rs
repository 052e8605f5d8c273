//! Walks the sources a piece at a time, and hands each piece to the kind or format that reads it.

mod cursor;
#[cfg(any(fuzzing, all(test, not(target_arch = "wasm32"))))]
pub mod differential;
mod document;
mod joined;
mod lines;
mod list;
pub mod map;
mod parse;
mod piece;
pub mod reader;
pub mod reading;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

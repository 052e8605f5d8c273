//! The engine, through its public API and the JSON of its report.
#![cfg(not(target_arch = "wasm32"))]

mod bad_input;
mod layout;

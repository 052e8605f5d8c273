//! podfit answers, before anything is applied: how much does this ask for, and will it fit?

// The page uses the whole engine and the CLI a part of it, so the wasm32 build is the judge of dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod engine;
mod text;
#[cfg(target_arch = "wasm32")]
mod web;

pub use engine::quantity::{ParseQuantityError, Quantity};
pub use engine::source::Source;
pub use text::Language;

/// The entry point of the `podfit` binary: the page in a browser, the CLI elsewhere. Not a stable API.
#[doc(hidden)]
pub fn run() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return cli::run();
    #[cfg(target_arch = "wasm32")]
    {
        web::start();
        std::process::ExitCode::SUCCESS
    }
}

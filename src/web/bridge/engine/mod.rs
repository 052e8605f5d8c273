//! The engine, which runs in a worker so that typing never waits for it and a failure never costs
//! the user's text.

mod client;
mod hooks;
mod memory;
mod worker;

pub(super) use client::analyse_message;
pub use hooks::{Analysed, use_answer, use_report};
pub use worker::is_worker;

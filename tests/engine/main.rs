//! The engine, through its public API and the JSON of its report.
#![cfg(not(target_arch = "wasm32"))]

mod admission;
mod advice;
mod bad_input;
mod cases;
mod checks;
mod cli;
mod coverage;
mod damage;
mod disruptions;
mod fixes;
mod generate;
mod layers;
mod layout;
mod messages;
mod pastes;
mod plan;
mod projects;
mod promises;
mod runtime;
mod suggestions;
mod support;
mod terminal;
mod versions;

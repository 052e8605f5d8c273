//! Fixes: edits to the user's text that leave comments and layout alone.

mod addition;
mod edit;
mod editor;
mod entry;
mod fragment;
mod indentation;
mod overrides;
mod pending;
mod place;
mod resources;

#[cfg(not(target_arch = "wasm32"))]
pub use edit::Edit;
pub use edit::Fix;
pub use editor::Editor;
pub use entry::NewEntry;
pub use pending::{leaving_pending, tried_on_nodes};
pub use resources::{change_all_resources, change_resources, correct_resources};

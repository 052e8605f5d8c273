//! Fixes: edits to the user's text that leave comments and layout alone.

mod edit;
mod editor;
mod entry;
mod fragment;
mod overrides;
mod place;
mod resources;

pub use edit::Fix;
pub use editor::Editor;
pub use entry::NewEntry;
pub use resources::{change_all_resources, change_resources, correct_resources};

//! All that the user has typed and chosen, and the one reducer that changes it.

mod action;
mod files;
mod following;
pub mod form;
mod form_manifest;
mod history;
mod page;
mod reducer;
mod route;
mod settings_file;
mod store;
mod tab;
#[cfg(test)]
mod tests;
pub mod values;

pub use action::{Action, Dispatched};
pub use files::Files;
pub use history::Change;
pub use page::{Page, TabProps};
pub use route::{Route, View};
pub use store::State;
pub use tab::Side;

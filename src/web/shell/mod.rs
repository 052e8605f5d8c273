//! What is the same on every tab.

mod header;
mod headline;
mod intake;
mod navigation;
mod undo;

pub use header::Header;
pub use headline::PhoneHeadline;
pub use intake::use_intake;
pub use navigation::use_navigation;
pub use undo::{UndoButtons, use_undo_keys};

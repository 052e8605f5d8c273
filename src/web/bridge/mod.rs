//! Everything that the page asks of the browser beyond drawing. The JavaScript halves are in `static/bridge`.

mod clipboard;
mod editor;
mod files;
mod promise;
mod storage;

pub use clipboard::copy;
pub use editor::{Editor, EditorHandle, Mark};
pub use files::{FileError, OpenedFile, download, read_chosen, read_dropped};
pub use storage::Preference;

//! Everything that the page asks of the browser beyond drawing. The JavaScript halves are in
//! `static/bridge`.

mod clipboard;
mod editor;
mod engine;
mod files;
mod host;
mod patch;
mod storage;
mod window;

pub use clipboard::copy;
pub use editor::{Annotations, EditKind, Editor, EditorHandle, Mark};
pub use engine::{Analysed, is_worker, use_answer, use_report};
pub use files::{download, read_chosen, read_dropped};
pub use host::{HostCommand, await_handover, open_full_page, serve_host};
pub use storage::Preference;
pub use window::{address, fragment, is_in_frame, matches_media, print, today, use_media};

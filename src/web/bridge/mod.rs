//! Everything that the page asks of the browser beyond drawing. The JavaScript halves are in `static/bridge`.

mod editor;

pub use editor::{Editor, EditorHandle, Mark};

//! Text to model, in five layers. Each imports only those before it.
//!
//! [`syntax`] parses, [`fields`] decodes what several kinds share, [`kinds`] reads objects,
//! [`formats`] reads whatever else people paste, and [`driver`] walks the sources.

mod driver;
pub mod fields;
mod formats;
mod kinds;
pub mod syntax;

#[cfg(fuzzing)]
pub use driver::differential;
pub use driver::map::SourceMap;
pub use driver::reader::{Reader, Reading, Step, read};
pub use kinds::{incidents, pasted_errors};

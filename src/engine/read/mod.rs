//! Text to model, in five layers. Each imports only those before it.
//!
//! [`syntax`] parses, [`fields`] decodes what several kinds share, [`kinds`] reads objects,
//! [`formats`] reads whatever else people paste, and [`driver`] walks the sources.

mod driver;
pub mod fields;
pub mod formats;
mod kinds;
pub mod syntax;

#[cfg(fuzzing)]
pub use driver::differential;
pub use driver::map::{Location, Written};
pub use driver::reader::{Reader, Step, read};
pub use driver::reading::Reading;
pub use kinds::defined::catalog::{built_in_definition, built_in_injectors};
pub use kinds::{incidents, pasted_errors};

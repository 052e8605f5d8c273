//! Whatever is not a plain Kubernetes object, a file for each format.
//!
//! Only a document that kubectl would refuse gets here, so sound input pays nothing.

mod attempt;
pub mod characters;
pub mod compose;
mod cut_evidence;
mod failed_command;
pub mod fragment;
mod kubectl;
mod line;
pub mod paste_cleanup;
pub mod project_file;
mod sections;
pub mod signs;
mod split_fragment;
pub mod template;
pub mod usage;
pub mod values;
pub mod variables;
pub mod wrapped;

pub use attempt::Attempt;

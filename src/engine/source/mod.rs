//! The input: a tree of text files, each with where it came from.

mod file;
pub mod folder;
pub mod path;
mod same_ends;
mod tree;

pub use file::{HOUSE_RULES, Origin, Origins, Provenance, ReadAs, Source, Unreadable, ValuesPath};
pub use same_ends::same_ends;
pub use tree::{FileTree, MemoryTree};

//! Helm values whose chart is not in the input: which files belong together, and their merge.

mod charts;
mod layer;
mod targets;

pub use targets::targets;

//! Objects, by their kind.

pub mod built_in;
pub mod defined;
pub mod incidents;
mod karpenter;
mod metrics;
pub mod object;
pub mod operators;
pub mod pasted_errors;
pub mod release;

//! Workloads, pods, policies and nodes, in Kubernetes' words.

mod span;

pub use span::*;

//! Kinds and webhooks that are described as data: podfit's own `WorkloadKind` and `Injector`.

pub mod catalog;
mod containers;
pub mod injector;
mod lookup;
pub mod pods;
pub mod workload_kind;

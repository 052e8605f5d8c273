//! Kinds and webhooks that are described as data: podfit's own `WorkloadKind` and `Injector`.

pub mod catalog;
pub mod containers;
pub mod injector;
pub mod lookup;
pub mod mismatch;
pub mod pods;
pub mod template;
pub mod values;
pub mod workload_kind;

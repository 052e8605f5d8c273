//! What the API server, the controllers, the scheduler and the kubelet would do. It has no
//! opinions and no wording. `simulate` gives the order of the steps.

pub mod admission;
mod builder;
pub mod charge;
pub mod classes;
mod cluster;
pub mod count;
pub mod create;
pub mod disruption;
pub mod karpenter;
pub mod limit_range;
mod namespace;
pub mod nodes;
mod object_index;
mod place;
pub mod placement;
pub mod pod;
pub mod quota;
pub mod refusal;
mod resource_names;
pub mod rollout;
pub mod runtime;
pub mod scheduler;
mod simulate;
mod storage;
mod validate;
pub mod version;
pub mod workload_state;

pub use cluster::Cluster;
pub use namespace::Namespace;
pub use object_index::Duplicate;
pub use workload_state::WorkloadState;

//! kube-scheduler with its default filters and scores, and without retries. Preemption is a
//! separate step.
//!
//! It places groups of identical pods, so that selectors are matched once for each workload.
//!
//! | Upstream | Here |
//! |---|---|
//! | `schedule_one.go` | `schedule` |
//! | `CycleState`, `RunFilterPlugins` | `cycle` |
//! | `RunScorePlugins`, `LeastAllocated`, `BalancedAllocation` | `score` |
//! | `Snapshot` | `snapshot` |
//! | `NodeUnschedulable`, `TaintToleration`, `NodeAffinity` | `node_filters` |
//! | `NodeResourcesFit` | `resources` |
//! | `VolumeBinding`, `VolumeZone` | `volumes` |
//! | `PodTopologySpread` | `spread` |
//! | `InterPodAffinity` | `pod_affinity` |
//! | `DefaultPreemption` | `preemption` |

mod cordon;
mod counts;
mod cycle;
mod eligible;
mod fit_error;
mod framework;
mod node_filters;
mod normalize;
mod pod_affinity;
mod pod_group;
mod pod_matcher;
mod preemption;
mod resources;
mod schedule;
mod score;
mod snapshot;
mod spread;
#[cfg(test)]
mod tests;
mod topology;
mod volume_rules;
mod volumes;

pub use cycle::CycleState;
pub use eligible::Eligible;
pub use fit_error::{Filter, Reason};
pub use framework::Scheduler;
pub use node_filters::{daemon_runs_on, matches_node_affinity, untolerated_taints};
pub use pod_group::PodGroup;
pub use preemption::{Candidate, PendingPod, Standing};
pub use resources::{DEFAULT_REQUESTS, scheduler_units};
pub use snapshot::{GroupStatus, Snapshot};
pub use volume_rules::{Tie, VolumeRule, VolumeRules, Volumes};

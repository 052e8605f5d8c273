//! Kubernetes' own kinds, a file for each.

mod autoscaler;
mod budget;
pub mod counted;
mod cron_job;
mod daemon_set;
pub mod deployment;
pub mod job;
pub mod limit_range;
pub mod node;
mod pod;
mod priority_class;
mod quota;
mod replica_set;
mod runtime_class;
mod service;
mod stateful_set;
mod storage_class;
mod volume;

use crate::engine::model::Body;
use crate::engine::read::fields::{Decoder, claim};
use crate::engine::read::syntax::Node;

pub type ReadKind = for<'a> fn(&mut Decoder<'a>, Node<'a>) -> Body;

/// Each kind that podfit reads, with the versions that are served.
pub const KINDS: &[(&str, &[&str], ReadKind)] = &[
    ("Pod", &["v1"], pod::read),
    ("Deployment", &["apps/v1"], deployment::read),
    ("StatefulSet", &["apps/v1"], stateful_set::read),
    ("DaemonSet", &["apps/v1"], daemon_set::read),
    ("ReplicaSet", &["apps/v1"], replica_set::read),
    ("ReplicationController", &["v1"], replica_set::read),
    ("Job", &["batch/v1"], job::read),
    ("CronJob", &["batch/v1"], cron_job::read),
    (
        "HorizontalPodAutoscaler",
        &["autoscaling/v2", "autoscaling/v1"],
        autoscaler::read,
    ),
    ("PodDisruptionBudget", &["policy/v1"], budget::read),
    ("LimitRange", &["v1"], limit_range::read),
    ("ResourceQuota", &["v1"], quota::read),
    ("PersistentVolumeClaim", &["v1"], claim::read),
    ("PersistentVolume", &["v1"], volume::read),
    ("Service", &["v1"], service::read),
    ("RuntimeClass", &["node.k8s.io/v1"], runtime_class::read),
    (
        "PriorityClass",
        &["scheduling.k8s.io/v1"],
        priority_class::read,
    ),
    ("StorageClass", &["storage.k8s.io/v1"], storage_class::read),
    ("Node", &["v1"], node::read),
    ("NodePool", &["podfit/v1"], node::read_pool),
    ("Namespace", &["v1"], |_, _| Body::Namespace),
];

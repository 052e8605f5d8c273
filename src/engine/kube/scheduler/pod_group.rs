//! What the scheduler is asked to place.

use std::borrow::Cow;

use super::volume_rules::Volumes;
use crate::engine::model::{Labels, Scheduling};
use crate::engine::quantity::Amounts;

/// Some number of identical pods, as admission left them.
#[derive(Clone)]
pub struct PodGroup<'a> {
    pub namespace: &'a str,
    pub namespace_labels: &'a Labels,
    pub labels: &'a Labels,
    /// With what its RuntimeClass adds.
    pub scheduling: Cow<'a, Scheduling>,
    /// The `nodeName` that its pods are created with, and so can never leave.
    pub pinned_to: Option<&'a str>,
    /// For a DaemonSet: its template's own fields, which decide the nodes that it makes pods for.
    pub daemon: Option<&'a Scheduling>,
    /// A ReplicaSet or a StatefulSet owns the pods, so the default spread constraints apply.
    pub is_replicated: bool,
    pub requests: Cow<'a, Amounts>,
    /// The requests that scoring counts, where a missing one stands for 100m or 200Mi.
    pub non_zero_requests: Cow<'a, Amounts>,
    pub count: u64,
    /// The node of each of its pods that runs already.
    pub running_on: Vec<&'a str>,
    /// What its claims tie its pods to, if it has any.
    pub volumes: Option<&'a Volumes>,
}

impl PodGroup<'_> {
    /// Its `nodeName`, unless that is left over from another cluster.
    pub fn node_name(&self) -> Option<&str> {
        if self.running_on.is_empty() {
            self.pinned_to
        } else {
            self.scheduling.node_name.as_deref()
        }
    }
}

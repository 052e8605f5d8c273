//! What the scheduler is asked to place.

use std::borrow::Cow;

use super::room::whole;
use crate::engine::model::{Labels, Scheduling};
use crate::engine::quantity::Amounts;

/// Some number of identical pods, as admission left them.
#[derive(Clone)]
pub struct Subject<'a> {
    pub namespace: &'a str,
    pub namespace_labels: &'a Labels,
    pub labels: &'a Labels,
    /// With what its RuntimeClass adds.
    pub scheduling: Cow<'a, Scheduling>,
    /// The node that its pods are tied to, for good.
    pub pinned_to: Option<&'a str>,
    /// For a DaemonSet: its template's own fields, which decide the nodes that it makes pods for.
    pub daemon: Option<&'a Scheduling>,
    /// A ReplicaSet or a StatefulSet owns the pods, so the scheduler spreads them unasked.
    pub replicated: bool,
    pub requests: Cow<'a, Amounts>,
    /// The CPU and memory that scoring counts, where a container without a request counts as 100m and 200Mi.
    pub assumed: Cow<'a, Amounts>,
    pub count: u64,
    /// The node of each of its pods that runs already.
    pub running: Vec<&'a str>,
}

/// One pod's CPU and memory, as scoring sees them.
pub(super) struct Weights {
    pub requested: [i64; 2],
    pub assumed: [i64; 2],
}

impl Subject<'_> {
    /// Its `nodeName`, unless that is left over from another cluster.
    pub(super) fn named_node(&self) -> Option<&str> {
        self.pinned_to.or(self
            .scheduling
            .node_name
            .as_deref()
            .filter(|_| !self.running.is_empty()))
    }

    pub(super) fn weights(&self) -> Weights {
        let pair = |amounts: &Amounts| ["cpu", "memory"].map(|name| whole(name, amounts.of(name)));
        Weights {
            requested: pair(&self.requests),
            assumed: pair(&self.assumed),
        }
    }
}

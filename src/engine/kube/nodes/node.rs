//! One node, as the scheduler sees it.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::model::{Agent, Labels, Span, Taint};
use crate::engine::quantity::{Amounts, Quantity};

pub const HOSTNAME: &str = "kubernetes.io/hostname";
pub const ZONE: &str = "topology.kubernetes.io/zone";
pub const INSTANCE_TYPE: &str = "node.kubernetes.io/instance-type";
pub const ARCHITECTURE: &str = "kubernetes.io/arch";

#[derive(Clone, Debug, Default)]
pub struct NodeInfo {
    pub name: Arc<str>,
    pub labels: Labels,
    pub taints: Vec<Taint>,
    pub unschedulable: bool,
    pub size: Size,
    /// They are on it before any workload is. A pasted Node has none, as its pods are workloads.
    pub agents: Rc<[Agent]>,
    /// By their groups, the pods that were placed on it while Karpenter's nodes were worked out.
    pub nominated: Vec<(usize, u64)>,
    /// podfit made it up, from the description of a pool.
    pub is_described: bool,
    pub pool: usize,
    pub span: Span,
}

/// A node's resources before and after what is reserved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub capacity: Amounts,
    pub allocatable: Amounts,
}

impl NodeInfo {
    pub fn zone(&self) -> Option<&str> {
        self.labels.get(ZONE)
    }

    /// What its agents take together, with their slots under `pods`.
    pub fn agent_requests(&self) -> Amounts {
        let mut sum = Amounts::default();
        for agent in self.agents.iter() {
            sum.add_all(&agent.requests, 1);
            sum.add("pods", Quantity::from_units(1));
        }
        sum
    }

    /// What is allocatable, less what its agents take.
    pub fn room(&self) -> Amounts {
        let taken = self.agent_requests();
        let mut room = Amounts::default();
        for (resource, amount) in self.size.allocatable.iter() {
            room.set(
                resource.clone(),
                (amount - taken.of(resource)).max(Quantity::ZERO),
            );
        }
        room
    }

    /// Of two labels with one key the first is found, so these go in front.
    pub(super) fn override_labels(&mut self, labels: &[(&str, &str)]) {
        let owned = labels
            .iter()
            .map(|&(key, value)| (key.to_owned(), value.to_owned()));
        self.labels.0.splice(..0, owned);
    }
}

/// A taint that tells of a node's condition today, and not of what its pool is for.
pub fn is_transient(taint: &Taint) -> bool {
    const PREFIXES: [&str; 5] = [
        "node.kubernetes.io/",
        "node.cloudprovider.kubernetes.io/",
        "ToBeDeletedByClusterAutoscaler",
        "DeletionCandidateOfClusterAutoscaler",
        "karpenter.sh/disrupt",
    ];
    PREFIXES.iter().any(|prefix| taint.key.starts_with(prefix))
}

//! One node, as the scheduler sees it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::model::{Labels, Span, Taint};
use crate::engine::quantity::Amounts;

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

//! Where volumes can be attached.

use super::NodeTerm;

/// How far a pod can move and keep its disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reach {
    Node,
    Zone,
    #[default]
    Anywhere,
}

/// A PersistentVolume.
#[derive(Clone, Debug, Default, Hash)]
pub struct Volume {
    /// Its required node affinity.
    pub node_terms: Option<Vec<NodeTerm>>,
    /// The namespace and the name in its `claimRef`.
    pub claim: Option<(String, String)>,
}

/// What a StorageClass says of the volumes that it makes.
#[derive(Clone, Debug, Default, Hash)]
pub struct Provisioning {
    pub provisioner: String,
    /// Its parameters ask for a copy in another zone.
    pub is_replicated: bool,
    /// Empty if it may make them anywhere.
    pub allowed_topologies: Vec<NodeTerm>,
}

impl Provisioning {
    /// The parameters that Google's and Azure's disk drivers are asked for such copies with.
    pub const REPLICATION_KEYS: [&str; 6] = [
        "replication-type",
        "type",
        "skuName",
        "skuname",
        "storageaccounttype",
        "storageAccountType",
    ];

    pub fn asks_for_replication(value: &str) -> bool {
        value == "regional-pd" || value.ends_with("-high-availability") || value.ends_with("_ZRS")
    }
}

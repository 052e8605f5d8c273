//! What a resource's amounts measure.

/// It decides how amounts are shown, and which mistakes are likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Cores,
    Bytes,
    Count,
}

impl Dimension {
    /// Takes a resource's name or a quota's key: `cpu` and `limits.cpu` alike.
    pub fn of(resource: &str) -> Dimension {
        let name = resource
            .strip_prefix("requests.")
            .or(resource.strip_prefix("limits."))
            .unwrap_or(resource);
        match name {
            "cpu" => Dimension::Cores,
            "memory" | "storage" | "ephemeral-storage" => Dimension::Bytes,
            _ if name.starts_with("hugepages-") || name.ends_with("/requests.storage") => {
                Dimension::Bytes
            }
            _ => Dimension::Count,
        }
    }
}

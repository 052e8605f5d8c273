//! Where a pod may run.

#[derive(Clone, Debug, Default)]
pub struct Scheduling {
    pub node_name: Option<String>,
}

impl Scheduling {
    /// A pod affinity or anti-affinity term names other namespaces, which a quota's scope looks for.
    pub fn looks_across_namespaces(&self) -> bool {
        false
    }
}

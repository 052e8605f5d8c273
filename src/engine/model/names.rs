//! What a workload is called: `api`, or `Prometheus/k8s` and `prod/api` where that would not do.

use foldhash::HashMap;

/// The kinds whose name says enough. An operator's objects are often called `main` or `k8s`.
const PLAIN_KINDS: [&str; 11] = [
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "ReplicaSet",
    "ReplicationController",
    "Job",
    "CronJob",
    "Pod",
    "Compose",
    "Values",
    "Fragment",
];

#[derive(Clone, Copy)]
pub struct WorkloadName<'a> {
    pub kind: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
}

/// The names that several workloads share, and what tells those apart.
pub struct SharedNames(HashMap<String, Differences>);

#[derive(Clone, Copy, Default)]
struct Differences {
    kind: bool,
    namespace: bool,
}

impl SharedNames {
    pub fn among<'a>(workloads: impl Iterator<Item = WorkloadName<'a>>) -> SharedNames {
        let mut by_name: HashMap<&str, (WorkloadName, Differences)> = HashMap::default();
        for workload in workloads {
            let entry = by_name.entry(workload.name);
            let (first, differences) = entry.or_insert((workload, Differences::default()));
            differences.kind |= workload.kind != first.kind;
            differences.namespace |= workload.namespace != first.namespace;
        }
        let mut shared = HashMap::default();
        for (name, (_, differences)) in by_name {
            if differences.kind || differences.namespace {
                shared.insert(name.to_owned(), differences);
            }
        }
        SharedNames(shared)
    }

    /// Its name, with what it takes to tell it from all others.
    pub fn label(&self, workload: WorkloadName) -> String {
        let label = self.label_within_namespace(workload);
        if self.differences(workload).namespace {
            format!("{}/{label}", workload.namespace)
        } else {
            label
        }
    }

    /// The same, for where its namespace is already said.
    pub fn label_within_namespace(&self, workload: WorkloadName) -> String {
        if self.differences(workload).kind || !PLAIN_KINDS.contains(&workload.kind) {
            format!("{}/{}", workload.kind, workload.name)
        } else {
            workload.name.to_owned()
        }
    }

    fn differences(&self, workload: WorkloadName) -> Differences {
        self.0.get(workload.name).copied().unwrap_or_default()
    }
}

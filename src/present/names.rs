//! What a workload is called: `api`, or `Prometheus/k8s` and `prod/api` where that would not do.

use foldhash::HashMap;

use crate::engine::report::{Report, WorkloadReport};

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

/// For each workload of a report, which of its kind and its namespace must go with its name.
pub(super) struct Names(Vec<Qualifiers>);

#[derive(Clone, Copy, Default)]
struct Qualifiers {
    kind: bool,
    namespace: bool,
}

impl Names {
    pub fn new(report: &Report) -> Names {
        let mut by_name: HashMap<&str, (&WorkloadReport, Qualifiers)> = HashMap::default();
        for workload in &report.workloads {
            let entry = by_name.entry(&workload.name);
            let (first, needed) = entry.or_insert((workload, Qualifiers::default()));
            needed.kind |= workload.kind != first.kind;
            needed.namespace |= workload.namespace != first.namespace;
        }
        let qualifiers = |workload: &WorkloadReport| {
            let (_, needed) = by_name[workload.name.as_str()];
            Qualifiers {
                kind: needed.kind || !PLAIN_KINDS.contains(&workload.kind.as_str()),
                ..needed
            }
        };
        Names(report.workloads.iter().map(qualifiers).collect())
    }

    /// The name of the workload at `index`, which tells it from all others.
    pub fn of(&self, report: &Report, index: usize) -> String {
        let name = self.within_namespace(report, index);
        if self.0[index].namespace {
            format!("{}/{name}", report.workloads[index].namespace)
        } else {
            name
        }
    }

    /// The same, for where its namespace is already said.
    pub fn within_namespace(&self, report: &Report, index: usize) -> String {
        let workload = &report.workloads[index];
        if self.0[index].kind {
            format!("{}/{}", workload.kind, workload.name)
        } else {
            workload.name.clone()
        }
    }
}

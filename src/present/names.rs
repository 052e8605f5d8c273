//! What the workloads of a report are called.

use crate::engine::model::{SharedNames, WorkloadName};
use crate::engine::report::{Report, WorkloadReport};

pub(super) struct Names(SharedNames);

impl Names {
    pub fn new(report: &Report) -> Names {
        Names(SharedNames::among(report.workloads.iter().map(name)))
    }

    /// The name of the workload at `index`, which tells it from all others.
    pub fn of(&self, report: &Report, index: usize) -> String {
        self.0.label(name(&report.workloads[index]))
    }

    /// The same, for where its namespace is already said.
    pub fn within_namespace(&self, report: &Report, index: usize) -> String {
        self.0
            .label_within_namespace(name(&report.workloads[index]))
    }
}

fn name(workload: &WorkloadReport) -> WorkloadName<'_> {
    WorkloadName {
        kind: &workload.kind,
        namespace: &workload.namespace,
        name: &workload.name,
    }
}

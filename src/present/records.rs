//! A report as plain numbers, for programs and spreadsheets.

use crate::engine::kube::count::{Level, Replicas};
use crate::engine::report::{CoverageState, Report, Value, WorkloadReport};

/// The keys of a record's amounts, in their order.
const KEYS: [&str; 4] = [
    "requests.cpu",
    "limits.cpu",
    "requests.memory",
    "limits.memory",
];

/// One workload, or one part of the input that is guessed or not counted.
pub struct Record<'a> {
    pub namespace: &'a str,
    /// `(guessed)` or `(not counted)` for a part of the input, which has no pods of its own.
    pub kind: &'a str,
    pub name: String,
    pub qos: &'static str,
    pub replicas: Replicas,
    pub admitted: u64,
    /// The request and limit of CPU, then of memory.
    pub per_pod: [Value; 4],
    /// The same in steady state.
    pub total: [Value; 4],
    pub storage: Value,
}

pub fn records(report: &Report) -> Vec<Record<'_>> {
    let mut records: Vec<Record> = report.workloads.iter().map(workload).collect();
    for entry in &report.input.coverage {
        let kind = match entry.state {
            CoverageState::Guessed => "(guessed)",
            CoverageState::NotCounted => "(not counted)",
            CoverageState::Counted | CoverageState::NoPods => continue,
        };
        let place = match (&entry.file, entry.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        records.push(Record {
            namespace: "",
            kind,
            name: format!("{place}{}", entry.message),
            qos: "",
            replicas: Replicas::default(),
            admitted: 0,
            per_pod: [Value::NotSet; 4],
            total: [Value::NotSet; 4],
            storage: Value::NotSet,
        });
    }
    records
}

fn workload(workload: &WorkloadReport) -> Record<'_> {
    let pod = &workload.pod;
    let amounts = |pods: u64| {
        KEYS.map(|key| {
            let amount = match key.split_once('.') {
                Some(("requests", resource)) => pod.requests.get(resource),
                Some((_, resource)) => pod.limits.get(resource),
                None => None,
            };
            Value::of(key, amount.map(|each| each * pods), &pod.unbounded)
        })
    };
    let storage = workload.total(Level::Steady, "requests.storage");
    Record {
        namespace: &workload.namespace,
        kind: &workload.kind,
        name: workload.name.clone(),
        qos: workload.qos.name(),
        replicas: workload.replicas,
        admitted: workload.admission.admitted,
        per_pod: amounts(1),
        total: amounts(workload.replicas.steady),
        storage: Value::of("requests.storage", storage, &[]),
    }
}

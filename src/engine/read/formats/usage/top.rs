//! The tables of `kubectl top`, with their headers or without.

use crate::engine::model::{Observation, Subject, Usage};
use crate::engine::read::fields::command::{Command, is_name};
use crate::engine::read::fields::measured::{bytes, millicores};

/// None if there is no row to read.
pub fn read(text: &str) -> Option<Vec<Observation>> {
    let mut observations = Vec::new();
    let mut table = Table::default();
    for line in text.lines() {
        if line.contains("CPU(cores)") {
            table.starts_with_namespace = Some(line.trim_start().starts_with("NAMESPACE"));
        } else if let Some(row) = table.row(line) {
            observations.push(row);
        } else if let Some(command) = Command::parse(line) {
            table = Table {
                namespace: command.namespace,
                starts_with_namespace: Some(command.all_namespaces),
            };
        }
    }
    (!observations.is_empty()).then_some(observations)
}

/// What the last command and header tell about the rows that follow.
#[derive(Default)]
struct Table<'a> {
    namespace: &'a str,
    starts_with_namespace: Option<bool>,
}

impl Table<'_> {
    fn row(&self, line: &str) -> Option<Observation> {
        let cells: Vec<&str> = line.split_whitespace().take(8).collect();
        let is_cpu = |cell: &&str| cell.ends_with('m') && millicores(cell).is_some();
        let (names, figures) = cells.split_at(cells.iter().rposition(is_cpu)?);
        if let ([node], [_, share, memory, ..]) = (names, figures)
            && share.ends_with('%')
        {
            return Some(Observation::NodeMemory {
                node: (*node).into(),
                bytes: memory_cell(memory)?,
            });
        }
        let [cpu, memory, ..] = figures else {
            return None;
        };
        Some(Observation::Usage(Usage {
            subject: self.subject(names)?,
            millicores: vec![millicores(cpu)?],
            bytes: vec![memory_cell(memory)?],
            seconds: 0,
        }))
    }

    fn subject(&self, names: &[&str]) -> Option<Subject> {
        if !names.iter().all(|name| is_name(name)) {
            return None;
        }
        let (namespace, pod, container) = match *names {
            [pod] => (self.namespace, pod, ""),
            // With nothing else to go by, the longer name is the pod's.
            [first, second]
                if self
                    .starts_with_namespace
                    .unwrap_or(second.len() > first.len()) =>
            {
                (first, second, "")
            }
            [pod, container] => (self.namespace, pod, container),
            [namespace, pod, container] => (namespace, pod, container),
            _ => return None,
        };
        Some(Subject {
            namespace: namespace.into(),
            pod: pod.into(),
            container: container.into(),
        })
    }
}

fn memory_cell(cell: &str) -> Option<u64> {
    if cell.ends_with('i') {
        bytes(cell)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let shown = |observation| match observation {
            Observation::Usage(Usage {
                subject,
                millicores,
                bytes,
                ..
            }) => {
                format!(
                    "{}/{}/{} {} {}",
                    subject.namespace,
                    subject.pod,
                    subject.container,
                    millicores[0],
                    bytes[0] >> 20
                )
            }
            Observation::NodeMemory { node, bytes } => format!("{node} {}", bytes >> 20),
            other => panic!("{other:?}"),
        };
        read(text).unwrap().into_iter().map(shown).collect()
    }

    #[test]
    fn a_header_over_unreadable_rows_is_no_table() {
        assert!(read("NAME CPU(cores) MEMORY(bytes)\napi lots more").is_none());
    }

    #[test]
    fn the_header_tells_a_namespace_from_a_pod() {
        assert_eq!(
            rows("POD NAME CPU(cores) MEMORY(bytes)\ndb postgres 12m 50Mi"),
            ["/db/postgres 12 50"]
        );
        assert_eq!(
            rows("NAMESPACE NAME CPU(cores) MEMORY(bytes)\npayments db 12m 50Mi"),
            ["payments/db/ 12 50"]
        );
    }

    #[test]
    fn rows_are_read_without_a_header() {
        let text = "api-x2k4q 1m 2Mi\napi-x2k4q app 3m 0Mi\nshop api-x2k4q 5m 6Mi\nshop api-x2k4q app 7m 8Mi";
        assert_eq!(
            rows(text),
            [
                "/api-x2k4q/ 1 2",
                "/api-x2k4q/app 3 0",
                "shop/api-x2k4q/ 5 6",
                "shop/api-x2k4q/app 7 8"
            ]
        );
    }

    #[test]
    fn unknown_nodes_sums_and_other_text_are_passed_over() {
        let text = "n1 412m 5% 5120Mi 16%\nn2 <unknown> <unknown> <unknown> <unknown>\n  1237m 2052Mi\nLimits: 500m 1Gi";
        assert_eq!(rows(text), ["n1 5120"]);
    }
}

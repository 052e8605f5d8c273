//! The tables of `kubectl top`, with their headers or without.

use crate::engine::model::{Observation, Subject, Usage};
use crate::engine::read::fields::measured::{bytes, millicores};

const CPU: &str = "CPU(cores)";

/// None if there is no row to read.
pub fn read(text: &str) -> Option<Vec<Observation>> {
    let mut observations = Vec::new();
    let mut starts_with_namespace = None;
    for line in text.lines() {
        if line.contains(CPU) {
            starts_with_namespace = Some(line.trim_start().starts_with("NAMESPACE"));
        }
        observations.extend(row(line, starts_with_namespace));
    }
    (!observations.is_empty()).then_some(observations)
}

fn row(line: &str, starts_with_namespace: Option<bool>) -> Option<Observation> {
    let cells: Vec<&str> = line.split_whitespace().take(8).collect();
    let is_cpu = |cell: &&str| cell.ends_with('m') && millicores(cell).is_some();
    let (names, figures) = cells.split_at_checked(cells.iter().rposition(is_cpu)?)?;
    let size = |cell: &str| bytes(cell).filter(|_| cell.ends_with('i'));
    let (namespace, pod, container) = match (names, figures) {
        ([node], [_, share, memory, ..]) if share.ends_with('%') => {
            return Some(Observation::NodeMemory {
                node: (*node).into(),
                bytes: size(memory)?,
            });
        }
        (&[pod], _) => ("", pod, ""),
        // With no header to go by, the longer name is the pod's.
        (&[namespace, pod], _) if starts_with_namespace.unwrap_or(pod.len() > namespace.len()) => {
            (namespace, pod, "")
        }
        (&[pod, container], _) => ("", pod, container),
        (&[namespace, pod, container], _) => (namespace, pod, container),
        _ => return None,
    };
    let is_name = |name: &&str| {
        !name.starts_with('-')
            && name
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
    };
    let usage = Usage {
        subject: Subject {
            namespace: namespace.into(),
            pod: pod.into(),
            container: container.into(),
        },
        millicores: vec![millicores(figures.first()?)?],
        bytes: vec![size(figures.get(1)?)?],
        seconds: 0,
    };
    names
        .iter()
        .all(is_name)
        .then_some(Observation::Usage(usage))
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

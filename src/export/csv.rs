//! A row for each workload. Headings are English and numbers plain, in cores and bytes, since programs read this too.

use crate::engine::kube::count::Level;
use crate::engine::quantity::{Decimal, Quantity};
use crate::engine::report::{Report, WorkloadReport};

const HEADINGS: &str = "namespace,kind,name,qos,replicas,max_replicas,rollout_pods,admitted,\
    pod_cpu_request,pod_cpu_limit,pod_memory_request,pod_memory_limit,\
    cpu_request,cpu_limit,memory_request,memory_limit,storage,complete";

pub fn workloads(report: &Report) -> String {
    let rows = report
        .workloads
        .iter()
        .map(|workload| row(workload, report.complete));
    std::iter::once(HEADINGS.to_owned())
        .chain(rows)
        .map(|row| row + "\r\n")
        .collect()
}

fn row(workload: &WorkloadReport, complete: bool) -> String {
    let WorkloadReport {
        namespace,
        kind,
        name,
        replicas,
        pod,
        ..
    } = workload;
    let number = |amount: Option<Quantity>| {
        amount
            .map(|amount| Decimal::exact(amount).to_string())
            .unwrap_or_default()
    };
    let mut cells = vec![
        text(namespace),
        text(kind),
        text(name),
        workload.qos.name().to_owned(),
    ];
    cells.extend(
        [
            replicas.steady,
            replicas.max,
            replicas.draining,
            workload.admission.admitted,
        ]
        .map(|n| n.to_string()),
    );
    for pods in [1, replicas.steady] {
        for resource in ["cpu", "memory"] {
            let is_unbounded = pod.unbounded.iter().any(|own| own == resource);
            let [request, limit] =
                [&pod.requests, &pod.limits].map(|side| side.get(resource).map(|each| each * pods));
            cells.extend([
                number(request),
                if is_unbounded {
                    "unbounded".to_owned()
                } else {
                    number(limit)
                },
            ]);
        }
    }
    cells.extend([
        number(workload.total(Level::Steady, "requests.storage")),
        complete.to_string(),
    ]);
    cells.join(",")
}

/// A cell that no spreadsheet takes for a formula, whether it splits at commas or at semicolons.
fn text(name: &str) -> String {
    let mut cell = String::from('"');
    let mut may_start_cell = true;
    for character in name.chars().map(|c| if c.is_control() { ' ' } else { c }) {
        if may_start_cell && "=+-@＝＋－＠".contains(character) {
            cell.push('\'');
        }
        cell.extend(std::iter::repeat_n(
            character,
            if character == '"' { 2 } else { 1 },
        ));
        may_start_cell = ",;".contains(character)
            || (may_start_cell && (character.is_whitespace() || character == '"'));
    }
    cell + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_becomes_a_formula() {
        for (name, cell) in [
            ("web-1", r#""web-1""#),
            ("=1+1", r#""'=1+1""#),
            ("\t@SUM(A1)", r#"" '@SUM(A1)""#),
            ("a;-2", r#""a;'-2""#),
            ("a\",+b", r#""a"",'+b""#),
        ] {
            assert_eq!(super::text(name), cell);
        }
    }
}

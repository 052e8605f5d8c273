//! A row for each workload, and for each part of the input that is guessed or not counted.
//! Headings are English and numbers plain, in cores and bytes, since programs read this too.

use crate::engine::quantity::Decimal;
use crate::engine::report::{Report, Value};
use crate::present::{Record, records};

const HEADINGS: &str = "namespace,kind,name,qos,replicas,max_replicas,rollout_pods,admitted,\
    pod_cpu_request,pod_cpu_limit,pod_memory_request,pod_memory_limit,\
    cpu_request,cpu_limit,memory_request,memory_limit,storage,complete";

pub fn workloads(report: &Report) -> String {
    let mut csv = format!("{HEADINGS}\r\n");
    for record in records(report) {
        csv += &format!("{},{}\r\n", cells(&record).join(","), report.complete);
    }
    csv
}

fn cells(record: &Record) -> Vec<String> {
    let replicas = record.replicas;
    let counts = [
        replicas.steady,
        replicas.max,
        replicas.draining,
        record.admitted,
    ];
    let mut cells = vec![
        text(record.namespace),
        text(record.kind),
        text(&record.name),
        record.qos.to_owned(),
    ];
    cells.extend(counts.map(|count| count.to_string()));
    cells.extend(record.per_pod.map(number));
    cells.extend(record.total.map(number));
    cells.push(number(record.storage));
    cells
}

fn number(value: Value) -> String {
    match value {
        Value::Amount(amount) => Decimal::exact(amount).to_string(),
        Value::NoLimit => "unbounded".to_owned(),
        Value::NotSet => String::new(),
    }
}

/// A cell that no spreadsheet takes for a formula, whether it splits at commas or at semicolons.
fn text(name: &str) -> String {
    let mut cell = String::from('"');
    let mut may_start_cell = true;
    for character in name.chars() {
        let character = if character.is_control() {
            ' '
        } else {
            character
        };
        if may_start_cell && "=+-@＝＋－＠".contains(character) {
            cell.push('\'');
        }
        if character == '"' {
            cell.push('"');
        }
        cell.push(character);
        let is_skipped = character.is_whitespace() || character == '"';
        may_start_cell = ",;".contains(character) || (may_start_cell && is_skipped);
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

//! GitLab's code quality report.

use serde_json::{Value, json};

use super::Annotation;
use crate::engine::rules::Severity;

pub fn report(annotations: &[Annotation]) -> String {
    let issues = annotations.iter().map(issue);
    format!("{:#}\n", Value::from_iter(issues))
}

fn issue(annotation: &Annotation) -> Value {
    let Annotation {
        finding,
        place,
        fingerprint,
        ..
    } = annotation;
    let severity = match finding.severity {
        Severity::Error => "major",
        Severity::Warning => "minor",
        Severity::Info => "info",
    };
    json!({
        "check_name": finding.rule,
        "description": annotation.text(),
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": place.path, "lines": {"begin": place.line}},
    })
}

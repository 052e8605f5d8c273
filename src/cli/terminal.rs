//! The report for a terminal.

use crate::engine::report::Report;
use crate::text::Language;

pub fn text(report: &Report, _: Language) -> String {
    let findings = report.findings.iter().map(|f| format!("{:?} {}:{:?} {}\n", f.severity, f.rule, f.line, f.message));
    format!("{}\n{}", report.summary, findings.collect::<String>())
}

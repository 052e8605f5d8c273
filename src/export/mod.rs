//! A report as a file, the same from the page and from the CLI.

mod csv;
pub mod document;
mod markdown;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod pools;

use crate::engine::report::Report;
use crate::text::{Language, Phrase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Markdown,
    Csv,
    Json,
    /// The suggested ResourceQuota and LimitRange of every namespace, to apply.
    Policy,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Markdown, Format::Csv, Format::Json, Format::Policy];

    pub fn write(self, report: &Report, language: Language) -> String {
        match self {
            Format::Markdown => document::document(report, language, &markdown::MARKDOWN),
            Format::Csv => csv::workloads(report),
            Format::Json => serde_json::to_string(report).unwrap_or_default() + "\n",
            Format::Policy => policies(report, language),
        }
    }

    pub fn title(self, language: Language) -> Phrase {
        match self {
            Format::Markdown => language.export_markdown(),
            Format::Csv => language.export_csv(),
            Format::Json => language.export_json(),
            Format::Policy => language.export_policy(),
        }
    }

    /// The name to save it under, and its media type.
    pub fn file(self) -> (&'static str, &'static str) {
        match self {
            Format::Markdown => ("podfit.md", "text/markdown"),
            Format::Csv => ("podfit.csv", "text/csv"),
            Format::Json => ("podfit.json", "application/json"),
            Format::Policy => ("policy.yaml", "application/yaml"),
        }
    }
}

fn policies(report: &Report, language: Language) -> String {
    let policies = report
        .namespaces
        .iter()
        .map(|namespace| namespace.suggested_policy.as_str());
    let yaml = policies
        .filter(|policy| !policy.is_empty())
        .collect::<Vec<_>>()
        .join("---\n");
    if report.complete {
        yaml
    } else {
        format!("# {}\n{yaml}", language.export_policy_incomplete())
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

//! A report as a file, the same from the page and from the CLI.

#[cfg(not(target_arch = "wasm32"))]
pub mod annotations;
mod csv;
pub mod markdown;

use crate::engine::report::Report;
use crate::engine::settings::Settings;
use crate::present::{Block, Choices, Presenter};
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

    /// The answer, even where the report has an older input too.
    pub fn write(self, report: &Report, language: Language) -> String {
        match self {
            Format::Markdown => as_markdown(report, language, |it| it.document(markdown::LENGTH)),
            Format::Csv => csv::workloads(report),
            Format::Json => serde_json::to_string(report).unwrap_or_default() + "\n",
            Format::Policy => policies(report, language),
        }
    }

    /// What changes from the older input, in a format that has a place for that.
    pub fn write_changes(self, report: &Report, language: Language) -> String {
        if self == Format::Markdown && report.review.is_some() {
            return as_markdown(report, language, |it| it.changes(markdown::LENGTH));
        }
        self.write(report, language)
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

fn as_markdown(report: &Report, language: Language, blocks: fn(Presenter) -> Vec<Block>) -> String {
    let (settings, choices) = (Settings::default(), Choices::default());
    let presenter = Presenter::new(report, &settings, &choices).in_language(language);
    markdown::document(&blocks(presenter), language)
}

fn policies(report: &Report, language: Language) -> String {
    let mut policies = Vec::new();
    for namespace in &report.namespaces {
        if !namespace.suggested_policy.is_empty() {
            policies.push(namespace.suggested_policy.as_str());
        }
    }
    let yaml = policies.join("---\n");
    if report.complete {
        yaml
    } else {
        format!("# {}\n{yaml}", language.export_policy_incomplete())
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

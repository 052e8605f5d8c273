//! What is printed, in the format that was asked for.

use std::env;
use std::fs::OpenOptions;
use std::io::Write;

use super::check::{Check, Found};
use super::options::{Format, Options};
use super::places::Places;
use super::streams::{print, print_styled, warn};
use super::terminal;
use crate::engine::analysis::Analysis;
use crate::engine::report::Report;
use crate::engine::rules::{Finding, Severity};
use crate::engine::settings::Settings;
use crate::export::annotations::{Annotation, github, gitlab, sarif};
use crate::export::{self, markdown};
use crate::present::{Block, Choices, Length, Presenter};
use crate::text::Phrase;

/// GitHub Actions names a file in this variable, and shows what a step adds to it.
const STEP_SUMMARY: &str = "GITHUB_STEP_SUMMARY";

pub struct Output<'a> {
    pub options: &'a Options,
    pub settings: &'a Settings,
    pub analysis: &'a Analysis,
    pub check: &'a Check<'a>,
    pub places: Places<'a>,
}

impl Output<'_> {
    pub fn print(&self) -> Result<(), String> {
        let (report, language) = (&self.analysis.report, self.settings.language);
        match self.options.output {
            Format::Text => print_styled(&self.text()),
            Format::Markdown => print(&self.markdown()),
            Format::Json => print(&export::Format::Json.write(report, language)),
            Format::Csv => self.print_without_findings(export::Format::Csv),
            Format::Policy => self.print_without_findings(export::Format::Policy),
            Format::Sarif => print(&sarif::log(&self.annotations(), &self.notes(), language)),
            Format::Gitlab => {
                self.notes().iter().for_each(warn);
                print(&gitlab::report(&self.annotations()))
            }
            Format::Github => {
                let mut annotations = self.annotations();
                annotations
                    .retain(|own| own.finding.severity != Severity::Info || self.options.verbose);
                print(&github::commands(&annotations, &self.notes()))?;
                self.add_step_summary()
            }
        }
    }

    fn text(&self) -> String {
        let (settings, length) = (self.settings, terminal::length(self.options.verbose));
        let draw = |blocks: &[Block]| terminal::blocks(blocks, settings.language);
        self.for_people(
            &|report| terminal::text(report, settings, length),
            &draw,
            "\n",
            length,
        )
    }

    fn markdown(&self) -> String {
        let language = self.settings.language;
        let write = |report: &Report| export::Format::Markdown.write_changes(report, language);
        let draw = |blocks: &[Block]| markdown::document(blocks, language);
        self.for_people(&write, &draw, "\n---\n\n", markdown::LENGTH)
    }

    /// The report, each alternative in turn, and after a review what fails the check.
    fn for_people(
        &self,
        write: &dyn Fn(&Report) -> String,
        draw: &dyn Fn(&[Block]) -> String,
        separator: &str,
        length: Length,
    ) -> String {
        let mut parts = vec![write(&self.analysis.report)];
        for (name, report) in &self.analysis.alternatives {
            let title = draw(&[Block::Title(self.settings.language.cli_target(name))]);
            parts.push(format!("{title}\n{}", write(report)));
        }
        if self.analysis.report.review.is_some() {
            let outcome = self.outcome(length);
            parts.extend((!outcome.is_empty()).then(|| draw(&outcome)));
        }
        parts.join(separator)
    }

    /// A review tells only what changes, and so not always why the exit code is 1.
    fn outcome(&self, length: Length) -> Vec<Block> {
        let language = self.settings.language;
        let named = |&Found { finding, target }: &Found| {
            let mut finding = finding.clone();
            if let Some(target) = target {
                finding.message = language.about(target, &finding.message);
            }
            finding
        };
        let failing = Report {
            findings: self.check.failing().map(named).collect(),
            ignored: Vec::new(),
            ..self.analysis.report.clone()
        };
        let title = if self.check.only_new {
            language.cli_failing_new()
        } else {
            language.cli_failing()
        };
        let choices = Choices::default();
        let mut blocks =
            Presenter::new(&failing, self.settings, &choices).findings_under(title, length);
        blocks.extend(self.check.spared(language).map(Block::Note));
        blocks
    }

    /// These formats have no place for findings, and must not pass for the whole input's.
    fn print_without_findings(&self, format: export::Format) -> Result<(), String> {
        for &Found { finding, .. } in self.check.all() {
            let is_serious = finding.severity == Severity::Error || finding.rule == "not-counted";
            if is_serious || self.check.fails_on(finding) {
                warn(&in_one_line(finding, &finding.message));
            }
        }
        self.notes().iter().for_each(warn);
        print(&format.write(&self.analysis.report, self.settings.language))
    }

    fn annotations(&self) -> Vec<Annotation<'_>> {
        let mut annotations = Vec::new();
        for &Found { finding, target } in self.check.all() {
            let place = self.places.of(finding);
            annotations.push(Annotation {
                finding,
                target,
                place,
                fingerprint: String::new(),
            });
        }
        // A fingerprint is the same with `--only-new` as without.
        export::annotations::add_fingerprints(&mut annotations);
        annotations.retain(|own| own.finding.new || !self.check.only_new);
        annotations
    }

    /// What is counted, and not listed.
    fn notes(&self) -> Vec<Phrase> {
        let language = self.settings.language;
        let notes = [self.check.ignored(language), self.check.spared(language)];
        notes.into_iter().flatten().collect()
    }

    fn add_step_summary(&self) -> Result<(), String> {
        let Some(path) = env::var_os(STEP_SUMMARY).filter(|path| !path.is_empty()) else {
            return Ok(());
        };
        let file = OpenOptions::new().create(true).append(true).open(&path);
        file.and_then(|mut file| writeln!(file, "{}", self.markdown()))
            .map_err(|error| {
                format!(
                    "cannot write the step's summary to {}: {error}",
                    path.display()
                )
            })
    }
}

/// `file:line: message (rule)`
pub fn in_one_line(finding: &Finding, message: &Phrase) -> String {
    let place = finding
        .place()
        .map(|place| format!("{}:{}: ", place.file, place.line));
    format!("{}{message} ({})", place.unwrap_or_default(), finding.rule)
}

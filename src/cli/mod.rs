//! The command line: a thin front for pipelines.

mod disk;
mod inputs;
mod options;
mod terminal;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::engine::analysis::Analysis;
use crate::engine::read::read;
use crate::engine::rules::{Finding, Severity};
use crate::export;
use crate::text::{Phrase, Style};
use disk::Disk;
use options::{Format, Options};

const FOUND_FAULT: u8 = 1;
const BAD_CALL: u8 = 2;

pub fn run() -> ExitCode {
    match report(&Options::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FOUND_FAULT),
        Err(message) => {
            warn(&Phrase::styled(Style::Plain, &message).to_string());
            ExitCode::from(BAD_CALL)
        }
    }
}

/// Prints the report, and tells whether the input passes.
fn report(options: &Options) -> Result<bool, String> {
    let settings = options.settings();
    let reads_standard_input = |paths: &[PathBuf]| {
        paths.is_empty() || paths.iter().any(|path| inputs::is_standard_input(path))
    };
    let before = match &options.before[..] {
        [] => None,
        paths if reads_standard_input(paths) && reads_standard_input(&options.paths) => {
            return Err("only one of the two versions can come from standard input".into());
        }
        paths => Some(Analysis::before(
            read(&inputs::load(paths, &Disk::default())?),
            &settings,
        )),
    };
    let analysis = Analysis::new(
        read(&inputs::load(&options.paths, &Disk::default())?),
        &settings,
        before.as_ref(),
    );
    let report = &analysis.report;
    let text = match options.output {
        Format::Text => terminal::text(report, &settings, options.verbose),
        Format::Json => export::Format::Json.write(report, settings.language),
        Format::Markdown => export::Format::Markdown.write_changes(report, settings.language),
        Format::Csv => export::Format::Csv.write(report, settings.language),
        Format::Policy => export::Format::Policy.write(report, settings.language),
    };
    // These two have no place for findings, and must not pass for the whole input's.
    if matches!(options.output, Format::Csv | Format::Policy) {
        report
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
            .for_each(complain);
    }
    let written = match options.output {
        // This stream drops the colours unless it is a terminal and NO_COLOR is unset.
        Format::Text => anstream::stdout().write_all(text.as_bytes()),
        _ => io::stdout().write_all(text.as_bytes()),
    };
    match written {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the report: {error}"))
        }
        _ => Ok(!report
            .findings
            .iter()
            .any(|finding| options.fail_on.includes(finding.severity))),
    }
}

fn complain(finding: &Finding) {
    let place = finding.place().map(|place| {
        format!(
            "{}:{}: ",
            Phrase::styled(Style::Plain, &place.file),
            place.line
        )
    });
    warn(&format!(
        "{}{} ({})",
        place.unwrap_or_default(),
        finding.message,
        finding.rule
    ));
}

/// If standard error is closed there is nobody to tell, and the exit code still says it.
fn warn(message: &str) {
    writeln!(io::stderr(), "podfit: {message}").ok();
}

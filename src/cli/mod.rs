//! The command line: a thin front for pipelines.

mod disk;
mod inputs;
mod options;
mod output;
mod plan_options;
mod terminal;

use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::engine::analysis::{Analysis, Version};
use crate::engine::report::Report;
use crate::engine::rules::{Finding, Severity};
use crate::engine::source::{ReadAs, folder};

use crate::text::{Phrase, Style};
use disk::{Disk, path_name};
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
        paths => Some(analyse(paths, options, Version::Before)?),
    };
    let analysis = analyse(&options.paths, options, Version::Current(before.as_ref()))?;
    check_target_names(&settings.targets, &analysis.report)?;
    let text = output::text(&analysis, options);
    let reports = || {
        iter::once(&analysis.report).chain(analysis.alternatives.iter().map(|(_, report)| report))
    };
    let findings = || reports().flat_map(|report| &report.findings);
    // These two have no place for findings, and must not pass for the whole input's.
    if matches!(options.output, Format::Csv | Format::Policy) {
        let is_told = |finding: &&Finding| {
            finding.severity == Severity::Error || finding.rule == "not-counted"
        };
        findings().filter(is_told).for_each(complain);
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
        _ => Ok(!findings().any(|finding| options.fail_on.includes(finding.severity))),
    }
}

fn analyse(paths: &[PathBuf], options: &Options, version: Version) -> Result<Analysis, String> {
    let disk = Disk::default();
    let mut sources = inputs::load(paths, &disk)?;
    for path in &options.values {
        let mut files = inputs::load(std::slice::from_ref(path), &disk)?;
        for file in &mut files {
            file.read_as = Some(ReadAs::HelmValues);
        }
        sources.append(&mut files);
    }
    let mut settings = options.settings();
    let folders = paths
        .iter()
        .filter(|path| path.is_dir() || folder::is_archive(&path_name(path)));
    settings.render.folders = folders.map(|path| path_name(path)).collect();
    let mut analysis = Analysis::of_files(&sources, &disk, &settings, version);
    if !matches!(version, Version::Before) {
        analysis.search_nodes(options.verbose);
    }
    Ok(analysis)
}

fn check_target_names(wanted: &[String], report: &Report) -> Result<(), String> {
    let names: Vec<&str> = report
        .targets
        .iter()
        .map(|target| target.name.as_str())
        .collect();
    match wanted.iter().find(|name| !names.contains(&name.as_str())) {
        Some(name) if names.is_empty() => Err(format!(
            "there is no target {name}: the input has no chart or overlay"
        )),
        Some(name) => Err(format!(
            "there is no target {name}; choose from {}",
            names.join(", ")
        )),
        None => Ok(()),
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

//! The command line: a thin front for pipelines.

mod about;
mod check;
mod checkout;
mod config;
mod disk;
mod fix;
mod inputs;
mod options;
mod output;
mod paths;
mod places;
mod plan_options;
mod streams;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::engine::analysis::{Analysis, Version};
use crate::engine::model::Span;
use crate::engine::report::Report;
use crate::engine::rules::pool_error;
use check::Check;
use checkout::Checkout;
use config::Config;
use fix::{Fixes, Purpose};
use options::Options;
use output::Output;
use places::Places;

const FOUND_FAULT: u8 = 1;
const BAD_CALL: u8 = 2;

pub fn run() -> ExitCode {
    let options = Options::parse();
    let outcome = match about::print_if_asked(&options) {
        Some(printed) => printed.map(|()| true),
        None if options.paths.is_empty() && io::stdin().is_terminal() => {
            write!(
                anstream::stderr(),
                "{}",
                Options::command().render_help().ansi()
            )
            .ok();
            return ExitCode::from(BAD_CALL);
        }
        None => check(&options),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FOUND_FAULT),
        Err(message) => {
            streams::warn(&message);
            ExitCode::from(BAD_CALL)
        }
    }
}

/// Prints the report, and tells whether the input passes.
fn check(options: &Options) -> Result<bool, String> {
    check_standard_input(options)?;
    let config = Config::load(options)?;
    options.plan.check(&config.settings)?;
    let language = config.settings.language;
    let mut current = Checkout::current(options, &config)?;
    if options.diff {
        let fixes = Fixes::make(&mut current, Purpose::Show);
        streams::print(&fixes.diff())?;
        fixes.tell(Purpose::Show, language);
        return Ok(fixes.is_empty());
    }
    let before = match options.before[..] {
        [] => None,
        _ => Some(Checkout::older(options, &config)?.analyse(Version::Before)),
    };
    let fixes = options
        .fix
        .then(|| Fixes::make(&mut current, Purpose::Write));
    let mut analysis = current.analyse(Version::Current(before.as_ref()));
    check_settings(options, &config, &analysis)?;
    analysis.search_nodes(options.verbose);
    if let Some(fixes) = fixes {
        fixes.write()?;
        fixes.tell(Purpose::Write, language);
    }
    let check = Check::new(&analysis, config.fail_on, options.only_new);
    let output = Output {
        options,
        settings: &config.settings,
        analysis: &analysis,
        check: &check,
        places: Places::new(&current.sources, config.file.as_deref()),
    };
    output.print()?;
    Ok(check.passes())
}

fn check_standard_input(options: &Options) -> Result<(), String> {
    let is_piped = inputs::reads_standard_input(&options.paths);
    if is_piped && !options.before.is_empty() && inputs::reads_standard_input(&options.before) {
        return Err("only one of the two versions can come from standard input".into());
    }
    let has_files = options
        .paths
        .iter()
        .any(|path| !inputs::is_standard_input(path));
    if options.fix && !options.diff && !has_files {
        return Err(
            "--fix needs files or folders; --diff shows the fixes for standard input".into(),
        );
    }
    Ok(())
}

/// Refuses the settings whose faults only an analysis shows.
fn check_settings(options: &Options, config: &Config, analysis: &Analysis) -> Result<(), String> {
    let file = config.file.as_deref().unwrap_or_default();
    check_target_names(&options.target_names(), &analysis.report)?;
    if config.is_about(&options.paths) {
        check_target_names(&config.settings.targets, &analysis.report)
            .map_err(|message| format!("{file}: targets: {message}"))?;
    }
    let mut faults = analysis.facts.cluster.cluster_nodes.faults.iter();
    match faults.find(|fault| fault.span == Span::NOWHERE && !config.settings.pools.is_empty()) {
        Some(fault) => Err(format!(
            "{file}: pools: {}",
            pool_error(config.settings.language, fault)
        )),
        None => Ok(()),
    }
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

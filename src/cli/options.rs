//! The flags. Each is promised for good.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum, ValueHint};
use clap_complete::Shell;

use super::plan_options::PlanOptions;
use crate::engine::model::KubeVersion;
use crate::engine::rules::{self, Severity};
use crate::engine::source::path;
use crate::{Language, Settings};

const TARGETS: &str = "Charts and overlays";
const FIXES: &str = "Fixes";
const ABOUT: &str = "About podfit";

const EXIT_CODES: &str = "Exit codes: 0 if the input passes, 1 for a finding at the --fail-on level or worse, 2 for a bad call.";

/// How much do these Kubernetes manifests ask for, and will they fit?
#[derive(Parser)]
#[command(name = "podfit", version, after_help = EXIT_CODES)]
pub struct Options {
    /// Files, folders, or - for standard input, which is the default
    #[arg(value_name = "FILE|DIR|-", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Where objects with no namespace go
    #[arg(short, long)]
    namespace: Option<String>,

    /// Review the change from this older version; repeat it for several files
    #[arg(long, value_name = "FILE|DIR|-")]
    pub before: Vec<PathBuf>,

    /// Fail only on findings that the older version does not have
    #[arg(long, requires = "before")]
    pub only_new: bool,

    /// The settings file [default: the nearest .podfit.yaml, here or above]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Read no settings file
    #[arg(long, conflicts_with = "config")]
    pub no_config: bool,

    /// A values file for charts; repeat it, and a later one wins
    #[arg(short = 'f', long, value_name = "FILE", help_heading = TARGETS)]
    pub values: Vec<PathBuf>,

    /// Set a chart's values, as Helm does: a=1,b.c=2
    #[arg(long, value_name = "KEY=VALUE", help_heading = TARGETS)]
    set: Vec<String>,

    /// The same, with every value a string
    #[arg(long, value_name = "KEY=VALUE", help_heading = TARGETS)]
    set_string: Vec<String>,

    /// The name of a chart's release [default: release-name]
    #[arg(long, value_name = "NAME", help_heading = TARGETS)]
    release: Option<String>,

    /// The Kubernetes version [default: 1.34]
    #[arg(long, value_name = "VERSION", value_parser = kube_version)]
    kube_version: Option<String>,

    /// Take ReadWriteOnce disks to follow their pods to any zone
    #[arg(long)]
    regional_disks: bool,

    /// Count only this chart or overlay; repeat it for several
    #[arg(long, value_name = "NAME", help_heading = TARGETS)]
    pub target: Vec<String>,

    #[command(flatten)]
    pub plan: PlanOptions,

    /// What to print
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    pub output: Format,

    /// In text, list the notes too, and cut no list short
    #[arg(short, long)]
    pub verbose: bool,

    /// The mildest finding that makes the exit code 1 [default: error]
    #[arg(long, value_enum, value_name = "LEVEL")]
    pub fail_on: Option<FailOn>,

    /// Leave out a rule's findings; repeat it, or separate rules with commas
    #[arg(
        long,
        value_name = "RULE",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(value_parser = rule_names())]
    ignore: Vec<String>,

    /// The language of the messages [default: en]
    #[arg(long)]
    #[arg(value_parser = PossibleValuesParser::new(Language::ALL.map(Language::code)).map(|code| Language::from_tag(&code).unwrap_or_default()))]
    pub lang: Option<Language>,

    /// Make the fixes that have only one reading, and report on the result
    #[arg(long, help_heading = FIXES)]
    pub fix: bool,

    /// Print those fixes as a diff, change nothing, and exit with 1 if there are any
    #[arg(long, conflicts_with_all = ["output", "before"], help_heading = FIXES)]
    pub diff: bool,

    /// Print what a rule checks and why
    #[arg(long, value_name = "RULE", value_parser = rule_names())]
    #[arg(hide_possible_values = true, help_heading = ABOUT)]
    pub explain: Option<String>,

    /// Print a shell's completion script
    #[arg(long, value_name = "SHELL", exclusive = true, help_heading = ABOUT)]
    pub completions: Option<Shell>,

    /// Print the manual page, in roff
    #[arg(long, exclusive = true, help_heading = ABOUT)]
    pub man: bool,

    /// Print the JSON Schema of .podfit.yaml
    #[arg(long, exclusive = true, help_heading = ABOUT)]
    pub config_schema: bool,
}

/// Charts are given it as it is written.
fn kube_version(text: &str) -> Result<String, &'static str> {
    match KubeVersion::parse(text) {
        Some(_) => Ok(text.to_owned()),
        None => Err("expected a version such as 1.33 or v1.33.4"),
    }
}

fn rule_names() -> PossibleValuesParser {
    PossibleValuesParser::new(rules::all().map(|rule| rule.name))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    /// A row for each workload, in cores and bytes
    Csv,
    /// The suggested ResourceQuota and LimitRange, to apply
    Policy,
    /// Findings as a SARIF 2.1.0 log, for code scanning
    Sarif,
    /// Findings as GitHub Actions annotations, and Markdown in the step's summary
    Github,
    /// Findings as a GitLab code quality report
    Gitlab,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    Error,
    Warning,
    Never,
}

impl Options {
    /// Puts the flags that were given on top of the settings file's settings.
    pub fn apply(&self, settings: &mut Settings) {
        let render = &mut settings.render;
        settings.language = self.lang.unwrap_or(settings.language);
        settings.ignore.extend_from_slice(&self.ignore);
        replace(&mut settings.namespace, &self.namespace);
        replace(&mut render.release, &self.release);
        replace(&mut render.kube_version, &self.kube_version);
        render.set.extend_from_slice(&self.set);
        render.set_string.extend_from_slice(&self.set_string);
        for chart in &mut render.charts {
            replace(&mut chart.namespace, &self.namespace);
            replace(&mut chart.release, &self.release);
            chart.set.extend_from_slice(&self.set);
            chart.set_string.extend_from_slice(&self.set_string);
        }
        settings.regional_disks |= self.regional_disks;
        self.plan.apply(settings);
        if !self.target.is_empty() {
            settings.targets = self.target_names();
        }
    }

    pub fn target_names(&self) -> Vec<String> {
        let clean = |name: &String| match name.as_str() {
            "." => name.clone(),
            _ => path::clean(name),
        };
        self.target.iter().map(clean).collect()
    }
}

fn replace(setting: &mut Option<String>, flag: &Option<String>) {
    if flag.is_some() {
        setting.clone_from(flag);
    }
}

impl FailOn {
    pub fn includes(self, severity: Severity) -> bool {
        match self {
            FailOn::Error => severity <= Severity::Error,
            FailOn::Warning => severity <= Severity::Warning,
            FailOn::Never => false,
        }
    }
}

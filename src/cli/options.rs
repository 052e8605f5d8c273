//! The flags. Each is promised for good.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};

use super::plan_options::PlanOptions;
use crate::engine::rules::{self, Severity};
use crate::engine::settings::RenderSettings;
use crate::engine::source::path;
use crate::{Language, Settings};

const TARGETS: &str = "Charts and overlays";

const EXIT_CODES: &str = "Exit codes: 0 if the input passes, 1 for a finding at the --fail-on level or worse, 2 for a bad call.";

/// How much do these Kubernetes manifests ask for, and will they fit?
#[derive(Parser)]
#[command(name = "podfit", version, after_help = EXIT_CODES)]
pub struct Options {
    /// Files, folders, or - for standard input, which is the default
    #[arg(value_name = "FILE|DIR|-")]
    pub paths: Vec<PathBuf>,

    /// Where objects with no namespace go
    #[arg(short, long)]
    namespace: Option<String>,

    /// Review the change from this older version; repeat it for several files
    #[arg(long, value_name = "FILE|DIR|-")]
    pub before: Vec<PathBuf>,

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
    #[arg(long, value_name = "VERSION")]
    kube_version: Option<String>,

    /// Count only this chart or overlay; repeat it for several
    #[arg(long, value_name = "NAME", help_heading = TARGETS)]
    pub target: Vec<String>,

    #[command(flatten)]
    plan: PlanOptions,

    /// What to print
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    pub output: Format,

    /// In text, list the notes too, and cut no list short
    #[arg(short, long)]
    pub verbose: bool,

    /// The mildest finding that makes the exit code 1
    #[arg(long, value_enum, default_value_t = FailOn::Error)]
    pub fail_on: FailOn,

    /// Leave out a rule's findings; repeat it, or separate rules with commas
    #[arg(
        long,
        value_name = "RULE",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(value_parser = PossibleValuesParser::new(rules::all().map(|rule| rule.name)))]
    ignore: Vec<String>,

    /// The language of the messages
    #[arg(long, default_value = "en")]
    #[arg(value_parser = PossibleValuesParser::new(Language::ALL.map(Language::code)).map(|code| Language::from_tag(&code).unwrap_or_default()))]
    lang: Language,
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
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    Error,
    Warning,
    Never,
}

impl Options {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings {
            namespace: self.namespace.clone(),
            language: self.lang,
            ignore: self.ignore.clone(),
            targets: self
                .target
                .iter()
                .map(|name| {
                    if name == "." {
                        name.clone()
                    } else {
                        path::clean(name)
                    }
                })
                .collect(),
            render: RenderSettings {
                set: self.set.clone(),
                set_string: self.set_string.clone(),
                release: self.release.clone(),
                kube_version: self.kube_version.clone(),
                ..RenderSettings::default()
            },
            ..Settings::default()
        };
        self.plan.apply(&mut settings);
        settings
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

//! The flags. Each is promised for good.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};

use crate::engine::rules::{self, Severity};
use crate::{Language, Settings};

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
        Settings {
            namespace: self.namespace.clone(),
            language: self.lang,
            ignore: self.ignore.clone(),
            ..Settings::default()
        }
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

//! Good news and bad.

use crate::engine::report;
use crate::engine::rules::Severity;

/// What a thing means for the user. Each tone has a colour and a sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Neutral,
    Good,
    Info,
    Warning,
    Error,
}

impl Tone {
    /// The value of `data-tone`, which sets the CSS variables `--tone`, `--tone-soft` and `--sign`.
    pub fn name(self) -> &'static str {
        match self {
            Tone::Neutral => "neutral",
            Tone::Good => "good",
            Tone::Info => "info",
            Tone::Warning => "warning",
            Tone::Error => "error",
        }
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Tone {
        match severity {
            Severity::Error => Tone::Error,
            Severity::Warning => Tone::Warning,
            Severity::Info => Tone::Info,
        }
    }
}

impl From<report::Tone> for Tone {
    fn from(tone: report::Tone) -> Tone {
        match tone {
            report::Tone::Good => Tone::Good,
            report::Tone::Neutral => Tone::Neutral,
            report::Tone::Warning => Tone::Warning,
            report::Tone::Bad => Tone::Error,
        }
    }
}

//! Sentences that carry a judgement.

use crate::engine::report;
use crate::engine::rules::Severity;
use crate::text::Phrase;

/// What a thing means for the user, worst first. Each tone has a colour and a sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Error,
    Warning,
    Good,
    Info,
    #[default]
    Neutral,
}

impl Tone {
    /// The page's `data-tone`, which sets the CSS variables `--tone`, `--tone-soft` and `--sign`.
    pub fn name(self) -> &'static str {
        match self {
            Tone::Error => "error",
            Tone::Warning => "warning",
            Tone::Good => "good",
            Tone::Info => "info",
            Tone::Neutral => "neutral",
        }
    }

    /// For text, where colour may be missing.
    pub fn sign(self) -> &'static str {
        match self {
            Tone::Error => "✖",
            Tone::Warning => "▲",
            Tone::Good => "✔",
            Tone::Info | Tone::Neutral => "•",
        }
    }

    pub(super) fn says(self, message: Phrase) -> Statement {
        Statement {
            tone: self,
            message,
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

/// A sentence, or the word on a badge.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub tone: Tone,
    pub message: Phrase,
}

impl From<&report::Statement> for Statement {
    fn from(statement: &report::Statement) -> Statement {
        Tone::from(statement.tone).says(statement.message.clone())
    }
}

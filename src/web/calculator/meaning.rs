//! What a typed amount means, or what is wrong with it.

use yew::prelude::*;

use crate::engine::quantity::{
    Decimal, Dimension, MistakeKind, Quantity, SuffixGap, diagnose, foreign_size,
};
use crate::text::{Language, Phrase};
use crate::web::ui::{self, Content, Tag, Tone, el};

pub struct Meaning {
    pub tone: Tone,
    pub sentence: Phrase,
    /// Texts to put in its place, the likeliest first.
    pub corrections: Vec<String>,
}

impl Meaning {
    pub fn plain(sentence: Phrase) -> Meaning {
        Meaning {
            tone: Tone::Neutral,
            sentence,
            corrections: Vec::new(),
        }
    }

    pub fn of(language: Language, text: &str, dimension: Dimension) -> Meaning {
        let amount = text.parse::<Quantity>().unwrap_or_default();
        if amount.is_negative() {
            return Meaning {
                tone: Tone::Error,
                ..Meaning::plain(language.calculator_negative())
            };
        }
        let Some(slip) = diagnose(text, dimension) else {
            return Meaning::plain(restated(language, text, amount, dimension));
        };
        let foreign = foreign_size(text).filter(|_| dimension == Dimension::Bytes);
        let (tone, sentence) = match (slip.kind, foreign, SuffixGap::of(text)) {
            (MistakeKind::DecimalSuffix, _, Some(gap)) => (
                Tone::Warning,
                language.calculator_decimal_suffix(amount, gap.percent(), &gap.binary_text),
            ),
            (MistakeKind::Invalid, Some(size), _) => {
                (Tone::Error, language.calculator_foreign_size(text, size))
            }
            (MistakeKind::Invalid | MistakeKind::DecimalSuffix, ..) => (
                Tone::Error,
                language.calculator_invalid(text, example(dimension)),
            ),
            (MistakeKind::Overflow, ..) => (Tone::Error, language.calculator_overflow()),
            (MistakeKind::Millibytes, ..) => (
                Tone::Error,
                language.calculator_millibytes(text, Decimal::exact(amount)),
            ),
            (MistakeKind::BareBytes, ..) => (
                Tone::Error,
                language.calculator_bare_bytes(Decimal::exact(amount)),
            ),
            (MistakeKind::Fractional, ..) => (
                Tone::Info,
                language.calculator_fractional(Decimal::exact(amount)),
            ),
            (MistakeKind::CpuSizeSuffix, ..) => (
                Tone::Error,
                language.calculator_cpu_size_suffix(text, amount),
            ),
            (MistakeKind::BareCores, ..) => (Tone::Warning, language.calculator_bare_cores(amount)),
        };
        let mut corrections = slip.corrections;
        if corrections.is_empty() {
            corrections.extend(foreign.map(|size| size.for_manifest(dimension)));
        }
        Meaning {
            tone,
            sentence,
            corrections,
        }
    }

    /// The sentence, and a button for each correction.
    pub fn view(self, language: Language, oncorrect: &Callback<String>) -> Tag {
        let button = |text: String| {
            ui::button(
                language.calculator_use(&text),
                oncorrect.reform(move |()| text.clone()),
            )
            .html()
        };
        let buttons: Vec<_> = self.corrections.into_iter().map(button).collect();
        el("div", "meaning")
            .tone(self.tone)
            .with(el("span", "").with(self.sentence))
            .with(buttons)
    }
}

/// A sound amount, said in the unit that it was not typed in.
fn restated(language: Language, text: &str, amount: Quantity, dimension: Dimension) -> Phrase {
    let is_bare = text.ends_with(|c: char| c.is_ascii_digit());
    match dimension {
        Dimension::Cores if is_bare => {
            language.calculator_is_millicores(Decimal::exact(amount.stored() * 1000))
        }
        Dimension::Cores => language.calculator_is_cores(amount.stored()),
        Dimension::Bytes if is_bare => language.calculator_is_size(amount),
        Dimension::Bytes => language.calculator_is_bytes(Decimal::exact(amount)),
        Dimension::Count => Phrase::default(),
    }
}

fn example(dimension: Dimension) -> &'static str {
    match dimension {
        Dimension::Cores => "250m",
        Dimension::Bytes => "512Mi",
        Dimension::Count => "10",
    }
}

//! What a typed amount means, or what is wrong with it.

use yew::prelude::*;

use super::{Button, Tone, parse_amount, text};
use crate::engine::quantity::{
    Decimal, Dimension, MistakeKind, Quantity, SuffixGap, diagnose, foreign_size,
};
use crate::text::{Language, Phrase};

#[derive(Clone, Default, PartialEq)]
pub struct Meaning {
    pub tone: Tone,
    pub sentence: Phrase,
    /// Texts to put in its place, the likeliest first.
    pub corrections: Vec<String>,
}

impl Meaning {
    pub fn new(tone: Tone, sentence: Phrase) -> Meaning {
        Meaning {
            tone,
            sentence,
            corrections: Vec::new(),
        }
    }

    /// Of a text that is not empty. A sound amount has the neutral tone.
    pub fn of(language: Language, text: &str, dimension: Dimension) -> Meaning {
        let text = text.trim();
        let amount = text.parse::<Quantity>().unwrap_or_default();
        if amount.is_negative() {
            return Meaning::new(Tone::Error, language.calculator_negative());
        }
        let invalid = || language.calculator_invalid(text, example(dimension));
        let Some(mistake) = diagnose(text, dimension) else {
            return match parse_amount(text) {
                Ok(_) => Meaning::new(Tone::Neutral, restated(language, text, amount, dimension)),
                Err(_) => Meaning::new(Tone::Error, language.ui_not_an_amount(example(dimension))),
            };
        };
        let foreign = match dimension {
            Dimension::Bytes => foreign_size(text),
            _ => None,
        };
        let bytes = Decimal::exact(amount);
        let (tone, sentence) = match (mistake.kind, foreign, SuffixGap::of(text)) {
            (MistakeKind::DecimalSuffix, _, Some(gap)) => (
                Tone::Warning,
                language.calculator_decimal_suffix(amount, gap.percent(), &gap.binary_text),
            ),
            (MistakeKind::Invalid, Some(size), _) => {
                (Tone::Error, language.calculator_foreign_size(text, size))
            }
            (MistakeKind::Invalid | MistakeKind::DecimalSuffix, ..) => (Tone::Error, invalid()),
            (MistakeKind::Overflow, ..) => (Tone::Error, language.calculator_overflow()),
            (MistakeKind::Millibytes, ..) => {
                (Tone::Error, language.calculator_millibytes(text, bytes))
            }
            (MistakeKind::BareBytes, ..) => (Tone::Error, language.calculator_bare_bytes(bytes)),
            (MistakeKind::Fractional, ..) => (Tone::Info, language.calculator_fractional(bytes)),
            (MistakeKind::CpuSizeSuffix, ..) => (
                Tone::Error,
                language.calculator_cpu_size_suffix(text, amount),
            ),
            (MistakeKind::BareCores, ..) => (Tone::Warning, language.calculator_bare_cores(amount)),
        };
        let mut corrections = mistake.corrections;
        if corrections.is_empty() {
            corrections.extend(foreign.map(|size| size.for_manifest(dimension)));
        }
        Meaning {
            tone,
            sentence,
            corrections,
        }
    }
}

/// A sound amount, said in the unit that it was not typed in.
fn restated(language: Language, text: &str, amount: Quantity, dimension: Dimension) -> Phrase {
    let is_bare = text.ends_with(|character: char| character.is_ascii_digit());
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

#[derive(PartialEq, Properties)]
pub struct ExplanationProps {
    pub language: Language,
    pub meaning: Meaning,
    pub oncorrect: Callback<String>,
    #[prop_or_default]
    pub id: Option<AttrValue>,
}

/// A meaning's sentence, and a button for each correction.
#[component]
pub fn Explanation(props: &ExplanationProps) -> Html {
    let correct = |correction: String| props.oncorrect.reform(move |()| correction.clone());
    html! {
        <div class="meaning" data-tone={props.meaning.tone.name()}>
            <span id={&props.id}>{text(&props.meaning.sentence)}</span>
            for correction in &props.meaning.corrections {
                <Button
                    label={props.language.calculator_use(correction)}
                    onclick={correct(correction.clone())}
                />
            }
        </div>
    }
}

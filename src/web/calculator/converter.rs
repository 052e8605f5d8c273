//! One value in every unit.

use yew::prelude::*;

use crate::engine::quantity::{
    BINARY_UNITS, DECIMAL_UNITS, Decimal, Dimension, InUnit, Quantity, SuffixGap, foreign_size,
    likely_dimension, without_marks,
};
use crate::text::{Language, Phrase};
use crate::web::ui::{self, Explanation, Facts, Meaning, Note, TextField, parse_amount};

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub language: Language,
    pub typed: String,
    pub oninput: Callback<String>,
}

#[component]
pub fn Converter(props: &Props) -> Html {
    let language = props.language;
    html! {
        <section class="card converter">
            <TextField
                {language}
                label={language.converter_title()}
                placeholder={language.converter_placeholder().to_string()}
                value={props.typed.clone()}
                oninput={&props.oninput}
            />
            <div class="stack" role="status">
                if !props.typed.trim().is_empty() {
                    <Readings ..props.clone() />
                }
            </div>
        </section>
    }
}

/// Kubernetes' reading, and Docker's and the JVM's where that is another.
#[component]
fn Readings(
    Props {
        language,
        typed,
        oninput,
    }: &Props,
) -> Html {
    let language = *language;
    let decimal_mark = if language == Language::French {
        ','
    } else {
        '.'
    };
    let text = &without_marks(typed, decimal_mark);
    let dimension = likely_dimension(text);
    let foreign = foreign_size(text);
    let exact = |size: Quantity| size.for_manifest(Dimension::Bytes);
    match (parse_amount(text), foreign) {
        (Ok(Some(amount)), _) => html! {
            <>
                if dimension == Dimension::Cores {
                    <Facts facts={cpu_facts(language, amount)} />
                } else {
                    if let Some(gap) = gap(language, text, amount) {
                        <p>{ui::text(&gap)}</p>
                    }
                    <Facts facts={size_facts(language, amount)} />
                }
                if text != typed.trim() {
                    <Note text={language.form_write_plainly(text)} />
                }
                if let Some(size) = foreign.filter(|size| *size != amount) {
                    <Note text={language.converter_foreign_aside(text, &exact(size))} />
                }
            </>
        },
        // `1.5g` can only be Docker's or the JVM's, while `1GB` may have been meant either way.
        (_, Some(size)) if !text.ends_with('B') => html! {
            <>
                <p>{ui::text(&language.converter_foreign(text, &exact(size)))}</p>
                <Facts facts={size_facts(language, size)} />
            </>
        },
        _ => html! {
            <Explanation {language} meaning={Meaning::of(language, typed, dimension)} oncorrect={oninput} />
        },
    }
}

/// How the size differs from the same number under the other kind of suffix.
fn gap(language: Language, text: &str, size: Quantity) -> Option<Phrase> {
    let gap = SuffixGap::of(text)?;
    Some(if gap.decimal == size {
        language.converter_gap(text, size, gap.percent(), &gap.binary_text)
    } else {
        language.form_gap_of_binary(text, gap.percent(), &gap.decimal_text, gap.decimal)
    })
}

fn cpu_facts(language: Language, cpu: Quantity) -> Vec<(Phrase, Html)> {
    let time = language.converter_time_share(Decimal::exact(cpu * 100));
    vec![
        (language.converter_cores(), exact_figure(language, cpu, "")),
        (
            language.converter_millicores(),
            exact_figure(language, cpu * 1000, "m"),
        ),
        (language.converter_time(), ui::text(&time)),
    ]
}

fn size_facts(language: Language, size: Quantity) -> Vec<(Phrase, Html)> {
    let mut facts = Vec::new();
    for (title, units) in [
        (language.converter_binary(), &BINARY_UNITS),
        (language.converter_decimal(), &DECIMAL_UNITS),
    ] {
        let sizes = size.in_units(units);
        if !sizes.is_empty() {
            let figures = sizes.iter().rev().map(|size| figure(language, size));
            facts.push((title, html! { <div class="row">{for figures}</div> }));
        }
    }
    facts.push((language.converter_bytes(), exact_figure(language, size, "")));
    facts
}

fn exact_figure(language: Language, number: Quantity, suffix: &'static str) -> Html {
    let amount = InUnit {
        number: Decimal::exact(number),
        suffix,
        is_exact: true,
    };
    figure(language, &amount)
}

fn figure(language: Language, amount: &InUnit) -> Html {
    html! { <b class="amount">{written(language, amount)}</b> }
}

pub fn written(language: Language, amount: &InUnit) -> String {
    let number = match amount.suffix {
        "" => language.decimal(amount.number),
        _ => language.ungrouped(amount.number),
    };
    let about = if amount.is_exact { "" } else { "≈" };
    format!("{about}{number}{}", amount.suffix)
}

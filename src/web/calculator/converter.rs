//! One value in every unit.

use yew::prelude::*;

use super::meaning::Meaning;
use crate::engine::quantity::{
    BINARY_UNITS, DECIMAL_UNITS, Decimal, Dimension, InUnit, Quantity, SuffixGap, foreign_size,
    likely_dimension,
};
use crate::text::{Language, Phrase};
use crate::web::ui::{self, Content, Input, el};

pub fn view(language: Language, typed: &str, oninput: Callback<String>) -> Html {
    let input = Input::new(language.converter_title(), typed, oninput.clone());
    let input = input.placeholder(language.converter_placeholder().to_string());
    let text = typed.trim();
    let readings = (!text.is_empty()).then(|| readings(language, text, &oninput));
    el("section", "card converter")
        .with(ui::field(language.converter_title(), input))
        .with(el("div", "stack").attr("role", "status").with(readings))
        .html()
}

/// Kubernetes' reading, and Docker's and the JVM's where that is another.
fn readings(language: Language, text: &str, oncorrect: &Callback<String>) -> Vec<Html> {
    let dimension = likely_dimension(text);
    let own = text
        .parse::<Quantity>()
        .ok()
        .filter(|amount| !amount.is_negative() && !amount.overflows_kubernetes());
    let foreign = foreign_size(text).filter(|size| own != Some(*size));
    let exact = |size: Quantity| size.for_manifest(Dimension::Bytes);
    let aside = foreign
        .map(|size| ui::note(language.converter_foreign_aside(text, &exact(size))))
        .html();
    match (own, foreign) {
        (Some(cpu), _) if dimension == Dimension::Cores => vec![cpu_facts(language, cpu), aside],
        (Some(size), _) => {
            let gap = SuffixGap::of(text).filter(|gap| gap.decimal == size);
            let gap = gap.map(|gap| {
                ui::p(language.converter_gap(text, size, gap.percent(), &gap.binary_text))
            });
            vec![gap.html(), size_facts(language, size), aside]
        }
        // `1.5g` can only be Docker's or the JVM's, while `1GB` may have been meant either way.
        (None, Some(size)) if !text.ends_with('B') => {
            vec![
                ui::p(language.converter_foreign(text, &exact(size))).html(),
                size_facts(language, size),
            ]
        }
        (None, _) => vec![
            Meaning::of(language, text, dimension)
                .view(language, oncorrect)
                .html(),
        ],
    }
}

fn cpu_facts(language: Language, cpu: Quantity) -> Html {
    let figure = |number: Quantity, suffix| {
        figure(
            language,
            &InUnit {
                number: Decimal::exact(number),
                suffix,
                is_exact: true,
            },
        )
    };
    let facts = vec![
        (language.converter_cores(), figure(cpu, "")),
        (language.converter_millicores(), figure(cpu * 1000, "m")),
        (
            language.converter_time(),
            language
                .converter_time_share(Decimal::exact(cpu * 100))
                .html(),
        ),
    ];
    ui::facts(facts).html()
}

fn size_facts(language: Language, size: Quantity) -> Html {
    let in_units = |title: Phrase, units| {
        let figures: Vec<_> = size
            .in_units(units)
            .iter()
            .rev()
            .map(|it| figure(language, it))
            .collect();
        (!figures.is_empty()).then(|| (title, ui::row().with(figures).html()))
    };
    let bytes = figure(
        language,
        &InUnit {
            number: Decimal::exact(size),
            suffix: "",
            is_exact: true,
        },
    );
    let facts = [
        in_units(language.converter_binary(), &BINARY_UNITS),
        in_units(language.converter_decimal(), &DECIMAL_UNITS),
        Some((language.converter_bytes(), bytes)),
    ];
    ui::facts(facts.into_iter().flatten().collect()).html()
}

fn figure(language: Language, it: &InUnit) -> Html {
    el("b", "amount").with(written(language, it)).html()
}

pub fn written(language: Language, it: &InUnit) -> String {
    let number = if it.suffix.is_empty() {
        language.decimal(it.number)
    } else {
        language.ungrouped(it.number)
    };
    format!(
        "{}{number}{}",
        if it.is_exact { "" } else { "≈" },
        it.suffix
    )
}

//! "Mi is not M": binary suffixes against decimal ones, and what the difference comes to for the form's own memory.

use yew::prelude::*;

use super::converter::written;
use super::form::{FIELDS, Form};
use crate::engine::quantity::{BINARY_UNITS, Decimal, SuffixGap};
use crate::text::{Language, Phrase};
use crate::web::state::Page;
use crate::web::ui::{self, Column, Content, el};

pub fn fold(page: &Page) -> Html {
    let (form, language) = (page.state.form.clone(), page.language());
    let hint = own_gaps(&form)
        .next()
        .map(|gap| language.suffixes_hint(&gap.decimal_text, gap.percent(), &gap.binary_text));
    ui::fold_with_hint(language.suffixes_title(), hint, move || {
        let own: Vec<_> = own_gaps(&form)
            .map(|gap| ui::p(across_replicas(language, &form, &gap)).html())
            .collect();
        vec![
            ui::p(language.suffixes_explanation()).html(),
            table(language),
            own.html(),
        ]
        .html()
    })
}

/// For the main container's memory request and limit, once if they are the same.
fn own_gaps(form: &Form) -> impl Iterator<Item = SuffixGap> {
    let sizes = FIELDS
        .iter()
        .zip(&form.containers[0].amounts)
        .filter(|(field, _)| field.resource == "memory");
    let mut texts: Vec<&str> = sizes.map(|(_, text)| text.trim()).collect();
    texts.dedup();
    texts.into_iter().filter_map(SuffixGap::of)
}

fn across_replicas(language: Language, form: &Form, gap: &SuffixGap) -> Phrase {
    let replicas = form.replicas.unwrap_or(1);
    let [each, all] = [1, replicas].map(|times| written(language, &gap.lost(times).roughly()));
    language.suffixes_own(&gap.decimal_text, &each, &gap.binary_text, &all, replicas)
}

fn table(language: Language) -> Html {
    let columns = [
        Column::text(language.converter_binary()),
        Column::number(language.converter_bytes()),
        Column::number(language.converter_decimal()),
        Column::number(language.converter_bytes()),
        Column::number(language.suffixes_smaller_by()),
    ];
    let row = |gap: SuffixGap| {
        let bytes = |size| language.decimal(Decimal::exact(size)).html();
        let code = |text: &str| el("code", "").with(text).html();
        let percent = language.suffixes_percent(gap.percent()).html();
        vec![
            code(&gap.binary_text),
            bytes(gap.binary),
            code(&gap.decimal_text),
            bytes(gap.decimal),
            percent,
        ]
    };
    let gaps = BINARY_UNITS
        .iter()
        .take(4)
        .filter_map(|(suffix, _)| SuffixGap::of(&format!("1{suffix}")));
    ui::grid(
        &language.suffixes_title(),
        &columns,
        gaps.map(row).collect(),
    )
    .html()
}

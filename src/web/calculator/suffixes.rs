//! "Mi is not M": binary suffixes against decimal ones, and what the gap comes to for the form.

use yew::prelude::*;

use super::converter::written;
use crate::engine::quantity::{BINARY_UNITS, Decimal, Dimension, SuffixGap};
use crate::text::{Language, Phrase};
use crate::web::state::Page;
use crate::web::state::form::{AMOUNTS, Form};
use crate::web::ui::{self, Card, Fold, parse_amount};

#[component]
pub fn Suffixes(page: &Page) -> Html {
    let (form, language) = (page.form(), page.language());
    let sentence = match own_gap(form) {
        Some(gap) if page.state.has_answer() => across_replicas(language, form, &gap),
        _ => language.suffixes_explanation(),
    };
    html! {
        <Card title={language.suffixes_title()}>
            <p>{ui::text(&sentence)}</p>
            <Fold title={language.form_suffix_table()}>
                <p>{ui::text(&language.suffixes_explanation())}</p>
                {table(language)}
            </Fold>
        </Card>
    }
}

/// For the main container's memory request, or else its limit.
fn own_gap(form: &Form) -> Option<SuffixGap> {
    let amounts = AMOUNTS.iter().zip(&form.containers[0].amounts);
    let mut sizes = amounts.filter(|(amount, _)| amount.resource == "memory");
    sizes.find_map(|(_, text)| {
        let size = parse_amount(text).ok()??;
        SuffixGap::of(text.trim()).or_else(|| SuffixGap::of(&size.for_manifest(Dimension::Bytes)))
    })
}

fn across_replicas(language: Language, form: &Form, gap: &SuffixGap) -> Phrase {
    let replicas = form.steady_replicas();
    let [each, all] = [1, replicas].map(|times| written(language, &gap.lost(times).roughly()));
    language.form_gap(
        &gap.decimal_text,
        gap.percent(),
        &gap.binary_text,
        &each,
        &all,
        replicas,
    )
}

fn table(language: Language) -> Html {
    let units = BINARY_UNITS.iter().take(4);
    let gaps = units.filter_map(|(suffix, _)| SuffixGap::of(&format!("1{suffix}")));
    let bytes = |size| language.decimal(Decimal::exact(size));
    html! {
        <div class="table" role="group" tabindex="0" aria-label={language.form_suffix_table().to_string()}>
            <table>
                <thead>
                    <tr>
                        <th scope="col">{language.converter_binary()}</th>
                        <th scope="col" class="number">{language.converter_bytes()}</th>
                        <th scope="col" class="number">{language.converter_decimal()}</th>
                        <th scope="col" class="number">{language.converter_bytes()}</th>
                        <th scope="col" class="number">{language.suffixes_smaller_by()}</th>
                    </tr>
                </thead>
                <tbody>
                    for gap in gaps {
                        <tr>
                            <th scope="row"><code>{&gap.binary_text}</code></th>
                            <td class="number">{bytes(gap.binary)}</td>
                            <td class="number"><code>{&gap.decimal_text}</code></td>
                            <td class="number">{bytes(gap.decimal)}</td>
                            <td class="number">{language.suffixes_percent(gap.percent())}</td>
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

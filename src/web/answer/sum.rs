//! A figure, term by term.

use yew::prelude::*;

use super::Answer;
use crate::engine::quantity::Dimension;
use crate::engine::report::{Explain, Term};
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Bar, Column, Content, el};

pub fn view(answer: &Answer, query: &Explain) -> Html {
    html! { <Terms answer={answer.clone()} query={query.clone()} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    answer: Answer,
    query: Explain,
}

#[component]
fn Terms(Props { answer, query }: &Props) -> Html {
    let Some(sum) = use_answer(&answer.analysed, query) else {
        return Html::default();
    };
    let (language, key) = (answer.language, query.key.as_str());
    let row = |term: &Term| {
        let product = language.sum_product(term.times, (key, term.each));
        let label = answer.reveal(&term.label, term.place.as_ref());
        vec![
            label,
            Bar::of(term.amount, sum.total).html(),
            product.html(),
            ui::amount(language, key, term.amount).html(),
        ]
    };
    let mut rows: Vec<_> = sum.terms.iter().map(row).collect();
    let total = el("b", "").with(ui::amount(language, key, sum.total));
    rows.push(vec![
        el("b", "").with(language.sum_total()).html(),
        Html::default(),
        Html::default(),
        total.html(),
    ]);
    let columns = [
        Column::text(language.sum_term()),
        Column::text(language.sum_share()).wide_only(),
        Column::number(language.sum_pods_times_each()),
        Column::number(language.sum_amount()),
    ];
    let table = if sum.terms.is_empty() {
        ui::p(language.sum_empty())
    } else {
        ui::grid(&language.sum_total(), &columns, rows)
    };
    let notes: Vec<_> = sum.notes.iter().map(|note| ui::note(note).html()).collect();
    let exact = sum.total.for_manifest(Dimension::of(key));
    let exact =
        (exact != language.amount(key, sum.total)).then(|| ui::note(language.sum_exactly(&exact)));
    vec![table.html(), exact.html(), notes.html()].html()
}

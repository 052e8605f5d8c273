//! The calculation backwards: given a quota, how many of these pods fit and can still roll.

use yew::prelude::*;

use super::edit;
use super::form::QUOTA_KEYS;
use crate::engine::quantity::{Dimension, Quantity};
use crate::engine::report::HowManyFit;
use crate::text::{Phrase, Style};
use crate::web::answer::{Answer, quotas, summary};
use crate::web::bridge::use_answer;
use crate::web::state::Page;
use crate::web::ui::{self, Content};

pub fn fold(page: &Page, answer: &Answer) -> Html {
    let (page, answer, language) = (page.clone(), answer.clone(), answer.language);
    let has_quota = page.state.form.quota.iter().any(|text| !text.is_empty());
    ui::open_fold(
        has_quota,
        language.backwards_title(),
        language.backwards_hint(),
        move || {
            let fields: Vec<_> = (0..QUOTA_KEYS.len()).map(|at| field(&page, at)).collect();
            vec![
                ui::row().with(fields).html(),
                html! { <Capacity ..answer.clone() /> },
            ]
            .html()
        },
    )
}

fn field(page: &Page, at: usize) -> Html {
    let key = QUOTA_KEYS[at];
    let set = edit(page, move |form, amount: Option<Quantity>| {
        form.quota[at] = amount
            .map(|amount| amount.for_manifest(Dimension::of(key)))
            .unwrap_or_default();
    });
    let value = page.state.form.quota[at].parse().ok();
    ui::labelled(ui::amount_input(
        page.language(),
        Phrase::styled(Style::Plain, key),
        key,
        value,
        set,
    ))
    .html()
}

#[component]
fn Capacity(answer: &Answer) -> Html {
    let (language, report) = (answer.language, &answer.report);
    let workload = report
        .workloads
        .first()
        .map(|app| app.id.clone())
        .unwrap_or_default();
    let capacity = use_answer(&answer.analysed, &HowManyFit { workload });
    let Some(namespace) = report
        .namespaces
        .first()
        .filter(|namespace| !namespace.quotas.is_empty())
    else {
        return ui::note(language.backwards_empty()).html();
    };
    let sentence = capacity.as_deref().and_then(Option::as_ref).map(|it| {
        let rolling = match (it.fit, it.roll, it.roll_slowly) {
            (0, ..) => None,
            (_, _, 0) => Some(language.backwards_none_roll()),
            (_, 0, slowly) => Some(language.backwards_only_slowly(slowly)),
            (_, freely, slowly) if slowly > freely => {
                Some(language.backwards_roll_or_slowly(freely, slowly))
            }
            (_, freely, _) => Some(language.backwards_roll(freely)),
        };
        ui::p(
            language.sentences(
                [language.backwards_fit(it.fit, &it.key)]
                    .into_iter()
                    .chain(rolling),
            ),
        )
    });
    let verdict = namespace
        .verdict
        .as_ref()
        .map(|statement| summary::verdict(answer, namespace, statement));
    let bars: Vec<_> = namespace
        .quotas
        .iter()
        .map(|quota| quotas::quota(answer, quota).html())
        .collect();
    vec![sentence.html(), verdict.html(), bars.html()].html()
}

//! One node under pressure.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::present::Change;
use crate::text::Phrase;
use crate::web::answer::{Answer, draw};
use crate::web::bridge::use_answer;

#[component]
pub fn Eviction(answer: &Answer) -> Html {
    let present = answer.present();
    let Some(report) = use_answer(&answer.analysed, &present.pressure()) else {
        return Html::default();
    };
    let eviction = present.eviction(&report);
    let outcome = eviction.outcome.as_ref();
    html! {
        <>
            <div class="row">{for eviction.pickers.iter().map(|picker| draw::picker(answer, picker))}</div>
            <div role="status">{outcome.map(|outcome| draw::statement(&outcome.verdict))}</div>
            if let Some((bar, legend)) = outcome.and_then(|outcome| outcome.gauge.as_ref()) {
                {draw::bar(bar)}
                {draw::legend(legend)}
            }
            <div class="row">{for eviction.thresholds.iter().map(|input| draw::input(answer, input))}</div>
            if let Some(switch) = &eviction.fill_gaps {
                {draw::switch(answer, switch)}
            }
            if let Some((percent, meaning)) = &eviction.assumed {
                {slider(answer, *percent, meaning)}
            }
            if let Some(outcome) = outcome {
                {draw::table(answer, &outcome.order, "eviction")}
            }
            {draw::notes(&eviction.notes)}
        </>
    }
}

fn slider(answer: &Answer, percent: u64, meaning: &Phrase) -> Html {
    let oninput = answer.onchange().reform(|event: InputEvent| {
        let value = event.target_unchecked_into::<HtmlInputElement>().value();
        Change::AssumedUse(value.parse().unwrap_or_default())
    });
    html! {
        <div class="row premise">
            <p>{meaning}</p>
            <input
                type="range"
                class="slider"
                aria-label={answer.language.eviction_slider().to_string()}
                value={percent.to_string()}
                {oninput}
            />
        </div>
    }
}

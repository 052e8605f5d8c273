//! One node under pressure: where it trips, and who goes first.

use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::cells;
use crate::engine::kube::runtime::eviction::{Signal, threshold};
use crate::engine::kube::runtime::pressure::UNBOUNDED_USE;
use crate::engine::quantity::Quantity;
use crate::engine::report::runtime::{Pressure, PressureReport};
use crate::text::{Language, Phrase};
use crate::web::answer::{Answer, summary};
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Bar, Column, Content, Input, Tag, editing, el};

/// With measurements it has a card of its own, and otherwise a fold.
pub fn section(answer: &Answer) -> Option<Html> {
    is_measured(answer).then(|| {
        ui::section(answer.language.eviction_title())
            .with(view(answer))
            .html()
    })
}

pub(super) fn is_measured(answer: &Answer) -> bool {
    answer
        .report
        .nodes
        .iter()
        .any(|node| node.eviction_order.is_some())
}

pub fn view(answer: &Answer) -> Html {
    html! { <Eviction ..answer.clone() /> }
}

#[component]
fn Eviction(answer: &Answer) -> Html {
    let language = answer.language;
    let query = use_state(|| Pressure::on(Signal::Memory));
    let Some(report) = use_answer(&answer.analysed, &*query) else {
        return Html::default();
    };

    let gaps = report.has_gaps.then(|| {
        ui::switch(
            language.eviction_fill_gaps(),
            query.fill_gaps,
            editing(&query, |own, on| own.fill_gaps = on),
        )
    });
    let parts = vec![
        choices(answer, &query, &report).html(),
        ui::verdict(report.tone.into(), &report.verdict)
            .attr("role", "status")
            .html(),
        gauge(language, &report).html(),
        gaps.html(),
        report.is_assumed.then(|| slider(answer, &query)).html(),
        order(language, &report).html(),
        report
            .notes
            .iter()
            .map(|note| ui::note(note).html())
            .collect::<Vec<_>>()
            .html(),
        report.gauge.map(|_| thresholds(language, &query)).html(),
    ];
    parts.html()
}

fn choices(answer: &Answer, query: &UseStateHandle<Pressure>, report: &PressureReport) -> Tag {
    let (language, nodes) = (answer.language, &answer.report.nodes);
    let signals = vec![
        language.eviction_memory(),
        language.eviction_disk(),
        language.eviction_process_ids(),
    ];
    let choose = editing(query, |own, index: usize| {
        *own = Pressure {
            node: own.node,
            ..Pressure::on(Signal::ALL.get(index).copied().unwrap_or_default())
        }
    });
    let node = (nodes.len() > 1).then(|| {
        let names = nodes.iter().map(|node| node.name.to_string()).collect();
        ui::select(
            &language.eviction_node(),
            names,
            Some(report.node),
            editing(query, |own, node| own.node = Some(node)),
        )
    });
    ui::row()
        .with(ui::segmented(
            &language.eviction_signal(),
            signals,
            query.signal as usize,
            choose,
        ))
        .with(node)
}

fn gauge(language: Language, report: &PressureReport) -> Option<Vec<Html>> {
    let [used, trip, whole] = report.gauge?;
    let fill = if used > trip { "error" } else { "solid" };
    let bar = Bar {
        whole,
        parts: vec![(fill, used)],
        limit: Some(trip),
        description: Some(report.verdict.clone()),
    };
    Some(vec![
        bar.html(),
        ui::legend(vec![
            (fill, language.eviction_used()),
            ("limit", language.eviction_threshold()),
        ])
        .html(),
    ])
}

fn slider(answer: &Answer, query: &UseStateHandle<Pressure>) -> Tag {
    let language = answer.language;
    let moved = editing(query, |own, event: Event| {
        own.assumed_percent = event
            .target_unchecked_into::<HtmlInputElement>()
            .value()
            .parse()
            .unwrap_or_default();
    });
    let range = el("input", "slider")
        .attr("type", "range")
        .attr("value", query.assumed_percent.to_string());
    let guess = language.eviction_assumption(query.assumed_percent, UNBOUNDED_USE);
    let hint = (query.signal == Signal::Memory).then(|| language.eviction_paste());
    summary::provisional(answer, &language.sentences([guess].into_iter().chain(hint))).with(
        range
            .label(&language.eviction_slider())
            .on(ListenerKind::oninput, moved),
    )
}

fn order(language: Language, report: &PressureReport) -> Tag {
    let columns = [
        Column::text(language.eviction_pod()),
        Column::number(language.eviction_priority()),
        Column::number(language.eviction_request()).wide_only(),
        Column::number(language.eviction_use()).wide_only(),
        Column::text(language.eviction_why()),
    ];
    el("div", "eviction").with(ui::grid(
        &language.eviction_title(),
        &columns,
        cells(&report.rows),
    ))
}

fn thresholds(language: Language, query: &UseStateHandle<Pressure>) -> Tag {
    let field = |name: Phrase, value: &str, change: Callback<String>| {
        let accept = Callback::from(move |text: String| {
            let is_sound = text.trim().is_empty() || threshold(&text, Quantity::ZERO).is_some();
            is_sound
                .then(|| change.emit(text))
                .is_none()
                .then(|| language.eviction_bad_threshold())
        });
        ui::labelled(Input {
            name,
            value: value.into(),
            class: "short",
            oninput: Some(accept),
            ..Input::default()
        })
    };
    let hard = language.eviction_hard_threshold(query.signal.key());
    ui::row()
        .with(field(
            hard,
            &query.hard,
            editing(query, |own, text| own.hard = text),
        ))
        .with(field(
            language.eviction_soft_threshold(),
            &query.soft,
            editing(query, |own, text| own.soft = text),
        ))
}

//! A what-if, asked of the engine when it comes into view or on request.

use std::rc::{Rc, Weak};

use yew::{Callback, Html, Properties, component, html, use_state};

use super::{headroom, pending, picture};
use crate::engine::report::nodes::{AboutNodes, NodesAnswer};
use crate::text::Phrase;
use crate::web::answer::Answer;
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Content};

/// With a `prompt`, it waits behind a button, and does so again after each edit.
pub fn ask(answer: &Answer, query: AboutNodes, prompt: Option<Phrase>) -> Html {
    html! { <Asked answer={answer.clone()} {query} {prompt} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    answer: Answer,
    query: AboutNodes,
    prompt: Option<Phrase>,
}

#[component]
fn Asked(
    Props {
        answer,
        query,
        prompt,
    }: &Props,
) -> Html {
    let requested_of = use_state(Weak::new);
    let report = Rc::downgrade(&answer.report);
    let prompt = prompt.as_ref().filter(|_| !requested_of.ptr_eq(&report));
    let reply = use_answer(&answer.analysed, &prompt.is_none().then_some(*query));
    if let Some(prompt) = prompt {
        return ui::link_button(
            prompt,
            Callback::from(move |()| requested_of.set(report.clone())),
        )
        .html();
    }
    match reply.as_deref().and_then(Option::as_ref) {
        None => ui::note(answer.language.nodes_working()).html(),
        Some(NodesAnswer::Pictures(pictures)) => picture::nodes(answer.language, pictures),
        Some(NodesAnswer::Grid(grid)) => pending::draw_grid(answer.language, grid),
        Some(NodesAnswer::Remedies(remedies)) => pending::remedies(answer.language, remedies),
        Some(NodesAnswer::Trial(trial)) => headroom::outcome(trial),
        Some(NodesAnswer::NodesNeeded(needed)) => needed
            .iter()
            .map(|line| ui::p(line).html())
            .collect::<Vec<_>>()
            .html(),
        Some(NodesAnswer::InstanceTypes(pool, types)) => headroom::comparison(answer, pool, types),
    }
}

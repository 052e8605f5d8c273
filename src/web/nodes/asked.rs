//! A what-if, asked of the engine when it comes into view or on request.

use std::rc::{Rc, Weak};

use yew::prelude::*;

use super::picture::pictures;
use crate::present::nodes::{NodeQuery, NodeReply};
use crate::web::answer::{Answer, draw};
use crate::web::bridge::use_answer;
use crate::web::ui::{Button, Look, Note};

#[derive(PartialEq, Properties)]
pub struct AskedProps {
    pub answer: Answer,
    pub query: NodeQuery,
}

/// A query with a prompt waits behind a button, and does so again after each edit.
#[component]
pub fn Asked(AskedProps { answer, query }: &AskedProps) -> Html {
    let requested_of = use_state(Weak::new);
    let report = Rc::downgrade(&answer.report);
    let is_waiting = query.prompt.is_some() && !requested_of.ptr_eq(&report);
    let asked = if is_waiting { None } else { Some(query.about) };
    let reply = use_answer(&answer.analysed, &asked);

    if is_waiting && let Some(label) = query.prompt.clone() {
        let onclick = move |()| requested_of.set(report.clone());
        return html! { <Button look={Look::Link} {label} {onclick} /> };
    }
    let Some(Some(reply)) = reply.as_deref() else {
        return html! { <Note text={answer.language.nodes_working()} /> };
    };
    match answer.present().node_reply(reply) {
        NodeReply::Pictures(nodes) => pictures(answer, &nodes),
        NodeReply::Table(table, notes) => html! {
            <>{draw::table(answer, &table, "")}{draw::notes(&notes)}</>
        },
        NodeReply::List(sentence, items) => {
            html! {
                <div>
                    <p>{sentence}</p>
                    if !items.is_empty() {
                        <ul class="remedies">
                            for item in &items {
                                <li>{draw::cell(answer, item)}</li>
                            }
                        </ul>
                    }
                </div>
            }
        }
        NodeReply::Lines(lines) => html! {
            for line in &lines {
                <p>{draw::cell(answer, line)}</p>
            }
        },
    }
}

//! Depth that is folded away, and costs nothing until it is opened.

use web_sys::Element;
use yew::prelude::*;

use super::text;
use crate::text::Phrase;

#[derive(PartialEq, Properties)]
pub struct FoldProps {
    pub title: Phrase,
    /// A word on what is inside, beside the title.
    #[prop_or_default]
    pub hint: Phrase,
    /// What stands before the title, such as a badge.
    #[prop_or_default]
    pub lead: Html,
    /// Opens the fold when it becomes true. Only the user closes one.
    #[prop_or_default]
    pub open: bool,
    /// Components among them are mounted only while the fold is open.
    pub children: Html,
}

#[component]
pub fn Fold(props: &FoldProps) -> Html {
    let is_open = use_state_eq(|| props.open);
    let set_open = is_open.setter();
    use_effect_with(props.open, move |&open| {
        if open {
            set_open.set(true);
        }
    });
    let set_open = is_open.setter();
    let ontoggle = move |event: Event| {
        let details: Element = event.target_unchecked_into();
        set_open.set(details.has_attribute("open"));
    };
    html! {
        <details class="fold" open={*is_open} {ontoggle}>
            <summary>
                {props.lead.clone()}
                <span class="fold-title">{text(&props.title)}</span>
                <span class="fold-hint">{text(&props.hint)}</span>
            </summary>
            if *is_open {
                <div class="stack">{props.children.clone()}</div>
            }
        </details>
    }
}

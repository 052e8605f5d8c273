//! A row of tabs.

use yew::prelude::*;

use super::focus;
use crate::text::Phrase;

#[derive(PartialEq, Properties)]
pub struct TabsProps {
    pub name: Phrase,
    /// Each tab's code, which is unique on the page, and its label.
    pub tabs: Vec<(&'static str, Html)>,
    pub chosen: usize,
    pub onchoose: Callback<usize>,
    #[prop_or_default]
    pub class: Classes,
}

/// For the `aria-labelledby` of the tab's panel.
pub fn tab_id(code: &str) -> String {
    format!("tab-{code}")
}

#[component]
pub fn Tabs(props: &TabsProps) -> Html {
    let codes: Vec<_> = props.tabs.iter().map(|(code, _)| *code).collect();
    let (chosen, onchoose) = (props.chosen, props.onchoose.clone());
    let onkeydown = move |event: KeyboardEvent| {
        // Alt and an arrow is the browser's Back or Forward.
        if event.alt_key() || event.meta_key() {
            return;
        }
        let next = match event.key().as_str() {
            "ArrowRight" => (chosen + 1) % codes.len(),
            "ArrowLeft" => (chosen + codes.len() - 1) % codes.len(),
            "Home" => 0,
            "End" => codes.len() - 1,
            _ => return,
        };
        event.prevent_default();
        onchoose.emit(next);
        focus(&tab_id(codes[next]));
    };
    let class = classes!("tabs", props.class.clone());
    html! {
        <div {class} role="tablist" aria-label={props.name.to_string()} {onkeydown}>
            for (index, (code, label)) in props.tabs.iter().enumerate() {
                <button
                    key={*code}
                    type="button"
                    role="tab"
                    id={tab_id(code)}
                    tabindex={if index == chosen { "0" } else { "-1" }}
                    aria-selected={(index == chosen).to_string()}
                    onclick={props.onchoose.reform(move |_| index)}
                >
                    {label.clone()}
                </button>
            }
        </div>
    }
}

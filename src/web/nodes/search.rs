//! A search of all instance types.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::present::nodes::{TypeChoice, search_types};
use crate::text::{Language, Phrase};
use crate::web::ui::{Button, Note, TextField};

#[derive(PartialEq, Properties)]
pub struct TypeSearchProps {
    pub language: Language,
    pub label: Phrase,
    pub onchoose: Callback<Option<&'static str>>,
}

/// Its matches are buttons beneath the field. Enter takes the first.
#[component]
pub fn TypeSearch(props: &TypeSearchProps) -> Html {
    let (language, query, holder) = (props.language, use_state(String::new), use_node_ref());
    let (found, remark) = search_types(language, &query);
    let choose = {
        let (query, holder, onchoose) = (query.setter(), holder.clone(), props.onchoose.clone());
        Callback::from(move |name| {
            // The button that had the focus is about to go.
            focus_field(&holder);
            query.set(String::new());
            onchoose.emit(name);
        })
    };
    let onkeydown = {
        let (choose, first) = (choose.clone(), found.first().map(|(_, name)| *name));
        move |event: KeyboardEvent| {
            if let Some(name) = first.filter(|_| event.key() == "Enter") {
                choose.emit(name);
            }
        }
    };
    let setter = query.setter();
    let button = |(label, name): TypeChoice| {
        html! { <Button {label} onclick={choose.reform(move |()| name)} /> }
    };
    html! {
        <div class="type-search">
            <div ref={holder} {onkeydown}>
                <TextField
                    {language}
                    label={props.label.clone()}
                    value={(*query).clone()}
                    placeholder="m7i, 8cpu 32gi, gpu"
                    oninput={move |text| setter.set(text)}
                />
            </div>
            <div class="row">{for found.into_iter().map(button)}</div>
            <div aria-live="polite">
                if let Some(text) = remark {
                    <Note {text} />
                }
            </div>
        </div>
    }
}

fn focus_field(holder: &NodeRef) -> Option<()> {
    let field = holder.cast::<Element>()?.query_selector("input").ok()??;
    field.unchecked_into::<HtmlElement>().focus().ok()
}

//! A button that opens a list of commands. Unlike in a drop-down list, an arrow key runs none.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

use super::text;
use crate::text::Phrase;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: Phrase,
    pub items: Vec<Phrase>,
    pub onchoose: Callback<usize>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let is_open = use_state_eq(|| false);
    let (holder, button, list) = (use_node_ref(), use_node_ref(), use_node_ref());
    use_effect_with((*is_open, list.clone()), |(_, list)| {
        focus(
            list.cast::<Element>()
                .and_then(|list| list.first_element_child()),
        );
    });

    let close = use_callback(
        (is_open.setter(), button.clone()),
        |(), (is_open, button)| {
            focus(button.cast());
            is_open.set(false);
        },
    );
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    let onfocusout = {
        let (is_open, holder) = (is_open.setter(), holder.clone());
        move |event: FocusEvent| {
            let next = event.related_target().map(JsCast::unchecked_into::<Node>);
            if !holder
                .get()
                .is_some_and(|holder| holder.contains(next.as_ref()))
            {
                is_open.set(false);
            }
        }
    };
    let onkeydown = {
        let close = close.clone();
        move |event: KeyboardEvent| match event.key().as_str() {
            "Escape" => close.emit(()),
            key => {
                if let Some(next) = item_for(key, &event.target_unchecked_into()) {
                    event.prevent_default();
                    focus(Some(next));
                }
            }
        }
    };
    let choose = |index: usize| {
        let (close, onchoose) = (close.clone(), props.onchoose.clone());
        move |_| {
            close.emit(());
            onchoose.emit(index);
        }
    };
    // Safari gives a clicked button no focus, and the menu would close before the click ends.
    let onmousedown = |event: MouseEvent| event.prevent_default();
    html! {
        <div class="menu" ref={holder} {onfocusout} {onmousedown}>
            <button
                type="button"
                class="button"
                ref={button}
                aria-haspopup="menu"
                aria-expanded={is_open.to_string()}
                onclick={toggle}
            >
                {text(&props.label)}
            </button>
            if *is_open {
                <div role="menu" ref={list} aria-label={props.label.to_string()} {onkeydown}>
                    for (index, item) in props.items.iter().enumerate() {
                        <button type="button" role="menuitem" onclick={choose(index)}>
                            {text(item)}
                        </button>
                    }
                </div>
            }
        </div>
    }
}

/// The item that `key` leads to from `item`.
fn item_for(key: &str, item: &Element) -> Option<Element> {
    let list = item.parent_element()?;
    match key {
        "ArrowDown" => item.next_element_sibling().or(list.first_element_child()),
        "ArrowUp" => item
            .previous_element_sibling()
            .or(list.last_element_child()),
        "Home" => list.first_element_child(),
        "End" => list.last_element_child(),
        _ => None,
    }
}

fn focus(element: Option<Element>) {
    if let Some(element) = element {
        _ = element.unchecked_into::<HtmlElement>().focus();
    }
}

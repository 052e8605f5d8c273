//! Buttons and choices.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Content, Tag, el};
use crate::text::Phrase;

pub fn button(label: impl Content, onclick: Callback<()>) -> Tag {
    pressable("button", onclick).with(label)
}

/// A button that reads as part of a sentence or a table.
pub fn link_button(label: impl Content, onclick: Callback<()>) -> Tag {
    pressable("link", onclick).with(label)
}

pub fn icon_button(sign: &'static str, name: &Phrase, onclick: Callback<()>) -> Tag {
    pressable("icon", onclick)
        .label(name)
        .attr("title", name.to_string())
        .with(sign)
}

fn pressable(class: &'static str, onclick: Callback<()>) -> Tag {
    el("button", class).attr("type", "button").onclick(onclick)
}

/// A control under its label.
pub fn field(label: Phrase, control: impl Content) -> Tag {
    el("label", "field")
        .with(el("span", "").with(label))
        .with(control)
}

/// A drop-down list that reports the index of the choice. With `None` it is a menu, which shows its name.
pub fn select(
    name: &Phrase,
    options: Vec<String>,
    chosen: Option<usize>,
    onchoose: Callback<usize>,
) -> Tag {
    let option = |text: String, selected: bool| {
        let mut option = el("option", "").with(text);
        option.inner().add_property("selected", selected);
        option
    };
    let onchange = Callback::from(move |event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let index = usize::try_from(select.selected_index() - i32::from(chosen.is_none()));
        if chosen.is_none() {
            select.set_selected_index(0);
        }
        if let Ok(index) = index {
            onchoose.emit(index);
        }
    });
    let heading = chosen
        .is_none()
        .then(|| option(name.to_string(), true).flag("hidden", true));
    let options = options
        .into_iter()
        .enumerate()
        .map(|(index, text)| option(text, chosen == Some(index)).html());
    let select = el("select", "")
        .label(name)
        .on(ListenerKind::onchange, onchange);
    select.with(heading).with(options.collect::<Vec<_>>())
}

/// A few choices, all in view.
pub fn segmented(
    name: &Phrase,
    options: Vec<Phrase>,
    chosen: usize,
    onchoose: Callback<usize>,
) -> Tag {
    let add = |group: Tag, (index, label): (usize, Phrase)| {
        group.with(
            pressable("", onchoose.reform(move |()| index))
                .state("aria-pressed", index == chosen)
                .with(label),
        )
    };
    options.into_iter().enumerate().fold(
        el("div", "segmented").attr("role", "group").label(name),
        add,
    )
}

/// A checkbox and its label.
pub fn switch(label: impl Content, on: bool, ontoggle: Callback<bool>) -> Tag {
    el("label", "switch")
        .with(checkbox(on, ontoggle))
        .with(el("span", "").with(label))
}

fn checkbox(on: bool, ontoggle: Callback<bool>) -> Tag {
    let onchange =
        ontoggle.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    let mut input = el("input", "")
        .attr("type", "checkbox")
        .on(ListenerKind::onchange, onchange);
    input.inner().set_checked(on);
    input
}

/// A callback that changes a component's own state.
#[inline(never)]
pub fn editing<S: Clone + 'static, T: 'static>(
    state: &UseStateHandle<S>,
    edit: fn(&mut S, T),
) -> Callback<T> {
    let state = state.clone();
    Callback::from(move |value| {
        let mut next = S::clone(&state);
        edit(&mut next, value);
        state.set(next);
    })
}

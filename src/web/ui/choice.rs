//! Choosing among options.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::text;
use crate::text::Phrase;

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    /// For a screen reader.
    pub name: Phrase,
    pub options: Vec<Phrase>,
    pub chosen: usize,
    pub onchoose: Callback<usize>,
}

/// A drop-down list.
#[component]
pub fn Select(props: &ChoiceProps) -> Html {
    let node = use_node_ref();
    let (select, chosen) = (node.clone(), props.chosen);
    // Once the user has chosen, a browser no longer follows the `selected` attribute.
    use_effect(move || {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(chosen as i32);
        }
    });
    let onchange = props.onchoose.reform(|event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        select.selected_index().max(0) as usize
    });
    html! {
        <select ref={node} aria-label={props.name.to_string()} {onchange}>
            for option in &props.options {
                <option>{option.to_string()}</option>
            }
        </select>
    }
}

/// A few options, all in view.
#[component]
pub fn Segmented(props: &ChoiceProps) -> Html {
    html! {
        <div class="segmented" role="group" aria-label={props.name.to_string()}>
            for (index, option) in props.options.iter().enumerate() {
                <button
                    type="button"
                    aria-pressed={(index == props.chosen).to_string()}
                    onclick={props.onchoose.reform(move |_| index)}
                >
                    {text(option)}
                </button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SwitchProps {
    pub label: Phrase,
    pub on: bool,
    pub ontoggle: Callback<bool>,
    /// The label is for a screen reader alone.
    #[prop_or_default]
    pub hides_label: bool,
}

/// A checkbox and its label.
#[component]
pub fn Switch(props: &SwitchProps) -> Html {
    let onchange = props
        .ontoggle
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="switch">
            <input type="checkbox" checked={props.on} {onchange} />
            <span class={props.hides_label.then_some("unseen")}>{text(&props.label)}</span>
        </label>
    }
}

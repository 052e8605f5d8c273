//! One-line fields.

use std::cell::OnceCell;

use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Content, Tag, el, field};
use crate::engine::kube::count::MAX_REPLICAS;
use crate::engine::quantity::{Dimension, MistakeKind, Quantity, diagnose};
use crate::text::{Language, Phrase};

/// A text field. What is typed stays as typed while the field has the focus, or is refused.
#[derive(Clone, Default, PartialEq, Properties)]
pub struct Input {
    /// For a screen reader. [`super::field`] shows a label too.
    pub name: Phrase,
    pub value: String,
    pub placeholder: String,
    /// `short` for a few characters.
    pub class: &'static str,
    /// The id of the element that explains it.
    pub described_by: String,
    pub invalid: bool,
    /// Takes each new text, and returns what is wrong with one that it refuses.
    pub oninput: Option<Callback<String, Option<Phrase>>>,
}

impl Input {
    /// A field that takes any text.
    pub fn new(name: Phrase, value: &str, oninput: Callback<String>) -> Input {
        let accept = Callback::from(move |text| {
            oninput.emit(text);
            None
        });
        Input {
            name,
            value: value.to_owned(),
            oninput: Some(accept),
            ..Input::default()
        }
    }

    pub fn placeholder(self, placeholder: String) -> Input {
        Input {
            placeholder,
            ..self
        }
    }
}

impl Content for Input {
    #[inline(never)]
    fn html(self) -> Html {
        html! { <TextField ..self /> }
    }
}

/// A field under its name.
pub fn labelled(input: Input) -> Tag {
    field(input.name.clone(), input)
}

/// A field after its name.
pub fn inline_field(input: Input) -> Tag {
    el("label", "inline-field")
        .with(el("span", "").with(&input.name))
        .with(input)
}

/// A field for a whole number of 32 bits, as Kubernetes' counts are. Empty is `None`.
pub fn number_input(
    language: Language,
    name: Phrase,
    value: Option<u64>,
    oninput: Callback<Option<u64>>,
) -> Input {
    let accept = Callback::from(move |text: String| {
        let number = text
            .trim()
            .parse::<u64>()
            .ok()
            .filter(|number| *number <= MAX_REPLICAS);
        if number.is_none() && !text.trim().is_empty() {
            return Some(language.ui_not_a_number());
        }
        oninput.emit(number);
        None
    });
    let value = value.map(|number| number.to_string()).unwrap_or_default();
    Input {
        name,
        value,
        class: "short",
        oninput: Some(accept),
        ..Input::default()
    }
}

/// A field for an amount of `resource`, which refuses slips such as a memory of `512m`. Empty is `None`.
pub fn amount_input(
    language: Language,
    name: Phrase,
    resource: &str,
    value: Option<Quantity>,
    oninput: Callback<Option<Quantity>>,
) -> Input {
    let dimension = Dimension::of(resource);
    let accept = Callback::from(move |text: String| {
        let text = text.trim();
        // A quota or a node may well have hundreds of cores.
        let is_harmless = |kind| {
            matches!(
                kind,
                MistakeKind::DecimalSuffix | MistakeKind::Fractional | MistakeKind::BareCores
            )
        };
        let slip = diagnose(text, dimension).filter(|slip| !is_harmless(slip.kind));
        let amount = text
            .parse::<Quantity>()
            .ok()
            .filter(|amount| slip.is_none() && !amount.is_negative());
        if amount.is_none() && !text.is_empty() {
            return Some(
                match slip.as_ref().and_then(|slip| slip.corrections.first()) {
                    Some(correction) => language.ui_did_you_mean(correction),
                    None => language.ui_not_an_amount(if dimension == Dimension::Bytes {
                        "512Mi"
                    } else {
                        "2"
                    }),
                },
            );
        }
        oninput.emit(amount);
        None
    });
    let value = value
        .map(|amount| amount.for_manifest(dimension))
        .unwrap_or_default();
    Input {
        name,
        value,
        class: "short",
        oninput: Some(accept),
        ..Input::default()
    }
}

#[component]
fn TextField(input: &Input) -> Html {
    let draft = use_state(|| None::<Draft>);
    // A value set from outside, such as a preset, ends the draft.
    let current = draft
        .as_ref()
        .filter(|draft| *draft.value.get_or_init(|| input.value.clone()) == input.value);
    let pasted_error = current.and_then(|draft| draft.pasted_error.clone());

    let (setter, accept) = (draft.setter(), input.oninput.clone());
    let oninput = Callback::from(move |event: Event| {
        let text = event.target_unchecked_into::<HtmlInputElement>().value();
        let pasted_error = accept.as_ref().and_then(|accept| accept.emit(text.clone()));
        setter.set(Some(Draft {
            text,
            pasted_error,
            value: OnceCell::new(),
        }));
    });
    let (setter, is_refused) = (draft.setter(), pasted_error.is_some());
    let onblur = Callback::from(move |_| {
        if !is_refused {
            setter.set(None);
        }
    });

    let mut control = el("input", input.class)
        .label(&input.name)
        .attr("type", "text")
        .attr("placeholder", input.placeholder.clone())
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off")
        .attr("spellcheck", "false")
        .state("aria-invalid", input.invalid || is_refused)
        .on(ListenerKind::oninput, oninput)
        .on(ListenerKind::onblur, onblur);
    if !input.described_by.is_empty() {
        control = control.attr("aria-describedby", input.described_by.clone());
    }
    control
        .inner()
        .set_value(current.map_or(&input.value, |draft| &draft.text).clone());
    let pasted_error = pasted_error.map(|pasted_error| {
        el("span", "complaint")
            .attr("role", "alert")
            .with(pasted_error)
    });
    vec![control.html(), pasted_error.html()].html()
}

struct Draft {
    text: String,
    pasted_error: Option<Phrase>,
    /// The value that this text led to, known once it has been drawn.
    value: OnceCell<String>,
}

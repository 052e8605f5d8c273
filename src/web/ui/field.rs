//! One-line fields. Each holds its text as typed, and says beneath it what is wrong with that.

use std::sync::atomic::{AtomicU32, Ordering};

use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::{Explanation, Meaning, Tone, parse_count, text};
use crate::engine::quantity::{Dimension, MistakeKind, diagnose};
use crate::text::{Language, Phrase};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    /// Under its label, as wide as there is room.
    #[default]
    Wide,
    /// Under its label, for a few characters.
    Short,
    /// After its label, for a few characters.
    Inline,
    /// For a few characters, with a label for a screen reader alone.
    Bare,
}

#[derive(Clone, PartialEq, Properties)]
pub struct FieldProps {
    pub language: Language,
    pub label: Phrase,
    pub value: AttrValue,
    pub oninput: Callback<String>,
    /// For a screen reader, where several fields have the same label.
    #[prop_or_default]
    pub name: Option<Phrase>,
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub layout: Layout,
    /// What to say beneath it, unless the field has a fault of its own to report.
    #[prop_or_default]
    pub meaning: Option<Meaning>,
    /// For an [`AmountField`]: the resource or the quota's key.
    #[prop_or_default]
    pub resource: AttrValue,
    /// For an [`AmountField`]: it is a quota's or a node's, where hundreds of cores are no slip.
    #[prop_or_default]
    pub is_total: bool,
}

#[component]
pub fn TextField(props: &FieldProps) -> Html {
    static FIELDS_MADE: AtomicU32 = AtomicU32::new(0);
    let number = use_memo((), |()| FIELDS_MADE.fetch_add(1, Ordering::Relaxed));
    let meaning_id = AttrValue::from(format!("meaning-{number}"));
    let node = use_node_ref();

    let oninput = props
        .oninput
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let oncorrect = {
        let (oninput, node) = (props.oninput.clone(), node.clone());
        move |correction| {
            oninput.emit(correction);
            // The button that had the focus is about to go.
            if let Some(input) = node.cast::<HtmlElement>() {
                _ = input.focus();
            }
        }
    };
    let is_invalid = matches!(&props.meaning, Some(meaning) if meaning.tone == Tone::Error);
    let (label_class, title_class) = match props.layout {
        Layout::Wide | Layout::Short => ("field", None),
        Layout::Inline => ("inline-field", None),
        Layout::Bare => ("inline-field", Some("unseen")),
    };
    html! {
        <div class={classes!("explained", (props.layout != Layout::Wide).then_some("narrow"))}>
            <label class={label_class}>
                <span class={title_class}>{text(&props.label)}</span>
                <input
                    ref={node}
                    type="text"
                    class={(props.layout != Layout::Wide).then_some("short")}
                    value={&props.value}
                    placeholder={&props.placeholder}
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    aria-label={props.name.as_ref().unwrap_or(&props.label).to_string()}
                    aria-invalid={is_invalid.to_string()}
                    aria-describedby={props.meaning.is_some().then_some(meaning_id.clone())}
                    {oninput}
                />
            </label>
            if let Some(meaning) = props.meaning.clone() {
                <Explanation id={meaning_id} language={props.language} {meaning} {oncorrect} />
            }
        </div>
    }
}

/// A field for a whole number. [`parse_count`] reads it.
#[component]
pub fn NumberField(props: &FieldProps) -> Html {
    let mut props = props.clone();
    if parse_count(&props.value).is_err() {
        props.meaning = Some(Meaning::new(Tone::Error, props.language.ui_not_a_number()));
    }
    html! { <TextField ..props /> }
}

/// A field for an amount, which explains a slip and offers to correct it.
/// [`parse_amount`](super::parse_amount) reads it.
#[component]
pub fn AmountField(props: &FieldProps) -> Html {
    let mut props = props.clone();
    let (typed, dimension) = (props.value.trim(), Dimension::of(&props.resource));
    let is_many_cores =
        diagnose(typed, dimension).is_some_and(|it| it.kind == MistakeKind::BareCores);
    if !(typed.is_empty() || props.is_total && is_many_cores) {
        let meaning = Meaning::of(props.language, typed, dimension);
        // Only a wide field has room to restate an amount that is sound.
        if meaning.tone != Tone::Neutral || props.layout == Layout::Wide {
            props.meaning = Some(meaning);
        }
    }
    html! { <TextField ..props /> }
}

//! Buttons.

use yew::prelude::*;

use super::text;
use crate::text::Phrase;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Look {
    #[default]
    Plain,
    /// The one thing to do next.
    Primary,
    /// Part of a sentence or a table.
    Link,
    /// A sign alone. The label becomes its name and tooltip.
    Icon(&'static str),
}

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    pub label: Phrase,
    pub onclick: Callback<()>,
    #[prop_or_default]
    pub look: Look,
    /// It keeps the focus, which a button with the `disabled` attribute would drop.
    #[prop_or_default]
    pub disabled: bool,
    /// Each click of a double click counts. Otherwise the second is ignored, since the first has
    /// often moved another button under the pointer.
    #[prop_or_default]
    pub repeats: bool,
    #[prop_or_default]
    pub opens_dialog: bool,
    #[prop_or_default]
    pub title: Option<AttrValue>,
}

#[component]
pub fn Button(props: &ButtonProps) -> Html {
    let (act, disabled, repeats) = (props.onclick.clone(), props.disabled, props.repeats);
    let onclick = move |event: MouseEvent| {
        if !disabled && (repeats || event.detail() <= 1) {
            act.emit(());
        }
    };
    let (class, name, content) = match props.look {
        Look::Plain => ("button", None, text(&props.label)),
        Look::Primary => ("button primary", None, text(&props.label)),
        Look::Link => ("link", None, text(&props.label)),
        Look::Icon(sign) => (
            "icon",
            Some(props.label.to_string().into()),
            html! { {sign} },
        ),
    };
    let name: Option<AttrValue> = name;
    html! {
        <button
            type="button"
            {class}
            title={props.title.clone().or(name.clone())}
            aria-label={name}
            aria-disabled={disabled.then_some("true")}
            aria-haspopup={props.opens_dialog.then_some("dialog")}
            {onclick}
        >
            {content}
        </button>
    }
}

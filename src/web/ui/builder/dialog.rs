//! What opens over the page.

use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Content, el, icon_button};
use crate::text::{Language, Phrase};

/// It is open for as long as it is drawn. The browser holds the focus inside it, and gives it back.
pub fn dialog(language: Language, title: Phrase, content: Html, onclose: Callback<()>) -> Html {
    html! { <Dialog {language} {title} {content} {onclose} is_modal=true /> }
}

/// The same at the foot of the window, with the page still in reach.
pub fn sheet(language: Language, title: Phrase, content: Html, onclose: Callback<()>) -> Html {
    html! { <Dialog {language} {title} {content} {onclose} is_modal=false /> }
}

#[derive(Properties)]
struct DialogProps {
    language: Language,
    title: Phrase,
    content: Html,
    onclose: Callback<()>,
    is_modal: bool,
}

/// Comparing the content would cost as much as drawing it.
impl PartialEq for DialogProps {
    fn eq(&self, _: &DialogProps) -> bool {
        false
    }
}

#[component]
fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    let (opening, closing, is_modal) = (node.clone(), node.clone(), props.is_modal);
    use_effect_with((), move |()| match opening.cast::<HtmlDialogElement>() {
        Some(dialog) if is_modal => drop(dialog.show_modal()),
        Some(dialog) => dialog.show(),
        None => {}
    });
    let close = Callback::from(move |()| {
        closing
            .cast::<HtmlDialogElement>()
            .iter()
            .for_each(HtmlDialogElement::close)
    });
    // A browser does this by itself only for a modal dialog.
    let escape = close.filter_reform(|event: Event| {
        (event.dyn_ref::<KeyboardEvent>()?.key() == "Escape").then_some(())
    });
    let onkeydown = Callback::from(move |event| _ = escape.emit(event));
    let close = icon_button("×", &props.language.ui_close(), close);
    el("dialog", if is_modal { "" } else { "sheet" })
        .node(&node)
        .label(&props.title)
        .on(ListenerKind::onclose, props.onclose.reform(drop))
        .on(ListenerKind::onkeydown, onkeydown)
        .with(
            el("header", "")
                .with(el("h2", "").with(&props.title))
                .with(close),
        )
        .with(el("div", "stack").with(props.content.clone()))
        .html()
}

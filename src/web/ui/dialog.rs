//! A modal dialog.

use web_sys::HtmlDialogElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Content, el, icon_button};
use crate::text::{Language, Phrase};

/// It is open for as long as it is drawn. The browser holds the focus inside it, and gives it back.
pub fn dialog(language: Language, title: Phrase, content: Html, onclose: Callback<()>) -> Html {
    html! { <Dialog {language} {title} {content} {onclose} /> }
}

#[derive(Properties)]
struct DialogProps {
    language: Language,
    title: Phrase,
    content: Html,
    onclose: Callback<()>,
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
    let (opening, closing) = (node.clone(), node.clone());
    use_effect_with((), move |()| drop(opening.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())));
    let close = Callback::from(move |()| closing.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close));
    let header = el("header", "").with(el("h2", "").with(&props.title)).with(icon_button(
        "×",
        &props.language.ui_close(),
        close,
    ));
    let dialog = el("dialog", "").node(&node).label(&props.title).on(ListenerKind::onclose, props.onclose.reform(drop));
    dialog.with(header).with(el("div", "stack").with(props.content.clone())).html()
}

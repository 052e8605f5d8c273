//! What opens over the page.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Button, Look, text};
use crate::text::{Language, Phrase};

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub language: Language,
    pub title: Phrase,
    pub onclose: Callback<()>,
    /// It stands at the foot of the window, with the page still in reach.
    #[prop_or_default]
    pub is_sheet: bool,
    pub children: Html,
}

/// It is open for as long as it is drawn. The browser gives it the focus, and gives that back.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let (node, is_sheet) = (use_node_ref(), props.is_sheet);
    use_effect_with(node.clone(), move |node| {
        match node.cast::<HtmlDialogElement>() {
            Some(dialog) if is_sheet => dialog.show(),
            Some(dialog) => _ = dialog.show_modal(),
            None => {}
        }
    });
    let close = use_callback(node.clone(), |(), node| {
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            dialog.close();
        }
    });
    // A browser does this by itself only for a modal dialog.
    let escape = close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            escape.emit(());
        }
    };
    html! {
        <dialog
            ref={node}
            class={is_sheet.then_some("sheet")}
            aria-label={props.title.to_string()}
            onclose={props.onclose.reform(drop)}
            {onkeydown}
        >
            <header>
                <h2>{text(&props.title)}</h2>
                <Button look={Look::Icon("×")} label={props.language.ui_close()} onclick={close} />
            </header>
            <div class="stack">{props.children.clone()}</div>
        </dialog>
    }
}

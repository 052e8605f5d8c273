//! Text to copy.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::text;
use crate::text::{Language, Phrase};
use crate::web::bridge;

/// How long the button says that it has copied.
const COPIED_MILLISECONDS: u32 = 2500;

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub language: Language,
    pub title: Phrase,
    pub text: AttrValue,
}

/// A titled block of YAML or commands, with a button that copies it.
#[component]
pub fn Code(props: &CodeProps) -> Html {
    let (language, block) = (props.language, use_node_ref());
    html! {
        <figure class="code" aria-label={props.title.to_string()}>
            <figcaption>
                <span>{text(&props.title)}</span>
                <CopyButton {language} label={language.ui_copy()} text={&props.text} shown={&block} />
            </figcaption>
            // YAML documents stand side by side where there is room.
            <pre tabindex="0" ref={&block}>
                for document in props.text.split_inclusive("\n---\n") {
                    <span>{document}</span>
                }
            </pre>
        </figure>
    }
}

#[derive(PartialEq, Properties)]
pub struct CopyButtonProps {
    pub language: Language,
    pub label: Phrase,
    pub text: AttrValue,
    /// What is selected for the user to copy, where the browser refuses to.
    pub shown: NodeRef,
}

#[component]
pub fn CopyButton(props: &CopyButtonProps) -> Html {
    let has_copied = use_state(|| None::<bool>);
    let label = match *has_copied {
        Some(true) => props.language.ui_copied(),
        Some(false) => props.language.ui_copy_yourself(),
        None => props.label.clone(),
    };
    let done = Callback::from(move |worked| {
        has_copied.set(Some(worked));
        let has_copied = has_copied.clone();
        Timeout::new(COPIED_MILLISECONDS, move || has_copied.set(None)).forget();
    });
    let (copied, shown) = (props.text.clone(), props.shown.clone());
    let onclick = move |_| bridge::copy(&copied, &shown, done.clone());
    html! { <button type="button" class="button" aria-live="polite" {onclick}>{text(&label)}</button> }
}

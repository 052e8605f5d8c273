//! Text to copy.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{Content, Tag, button, el};
use crate::text::{Language, Phrase};
use crate::web::bridge;

/// How long the button says that it has copied, in milliseconds.
const COPIED_FOR: u32 = 2500;

/// A titled block of YAML or commands, with a button that copies it.
pub fn code(language: Language, title: Phrase, text: &str) -> Html {
    html! { <Copyable {language} {title} text={text.to_owned()} shown={None} /> }
}

/// That button alone. Where copying is refused, `shown` is selected for the user to copy.
pub fn copy_button(language: Language, label: Phrase, text: &str, shown: &NodeRef) -> Html {
    html! { <Copyable {language} title={label} text={text.to_owned()} shown={Some(shown.clone())} /> }
}

/// One of Kubernetes' own sentences.
pub fn quote(sentence: &str) -> Tag {
    el("samp", "quote").attr("lang", "en").with(sentence)
}

#[derive(Properties, PartialEq)]
struct CopyableProps {
    language: Language,
    title: Phrase,
    text: String,
    shown: Option<NodeRef>,
}

#[component]
fn Copyable(props: &CopyableProps) -> Html {
    let CopyableProps {
        language,
        title,
        text,
        shown,
    } = props;
    let block = use_node_ref();
    let copied = use_state(|| None::<bool>);
    let label = match *copied {
        Some(true) => language.ui_copied(),
        Some(false) => language.ui_copy_yourself(),
        None if shown.is_some() => title.clone(),
        None => language.ui_copy(),
    };
    let done = Callback::from(move |worked| {
        copied.set(Some(worked));
        let copied = copied.clone();
        Timeout::new(COPIED_FOR, move || copied.set(None)).forget();
    });
    let (owned, node) = (text.clone(), shown.as_ref().unwrap_or(&block).clone());
    let copy = button(
        label,
        Callback::from(move |()| bridge::copy(&owned, &node, done.clone())),
    );
    let copy = copy.attr("aria-live", "polite");
    if shown.is_some() {
        return copy.html();
    }
    // YAML documents stand side by side where there is room.
    let documents: Vec<_> = text
        .split_inclusive("\n---\n")
        .map(|part| el("span", "").with(part).html())
        .collect();
    let body = el("pre", "")
        .attr("tabindex", "0")
        .node(&block)
        .with(documents);
    let caption = el("figcaption", "")
        .with(el("span", "").with(title))
        .with(copy);
    el("figure", "code")
        .label(title)
        .with(caption)
        .with(body)
        .html()
}

//! Depth that is folded away, and costs nothing until it is opened.

use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Content, el};
use crate::text::Phrase;

/// `content` is called only while the fold is open.
pub fn fold(title: Phrase, content: impl Fn() -> Html + 'static) -> Html {
    folded(
        title.html(),
        Html::default(),
        false,
        Callback::from(move |()| content()),
    )
}

/// A fold with a word on what is inside, beside its title.
pub fn fold_with_hint(
    title: impl Content,
    hint: impl Content,
    content: impl Fn() -> Html + 'static,
) -> Html {
    folded(
        title.html(),
        hint.html(),
        false,
        Callback::from(move |()| content()),
    )
}

/// A fold that starts open if `open`, and follows it until the user has chosen.
pub fn open_fold(
    open: bool,
    title: impl Content,
    hint: impl Content,
    content: impl Fn() -> Html + 'static,
) -> Html {
    folded(
        title.html(),
        hint.html(),
        open,
        Callback::from(move |()| content()),
    )
}

#[inline(never)]
fn folded(title: Html, hint: Html, open: bool, content: Callback<(), Html>) -> Html {
    html! { <Fold {title} {hint} {open} {content} /> }
}

#[derive(Properties)]
struct FoldProps {
    title: Html,
    hint: Html,
    open: bool,
    content: Callback<(), Html>,
}

/// The content is a new closure every time, so comparing the rest would be wasted.
impl PartialEq for FoldProps {
    fn eq(&self, _: &FoldProps) -> bool {
        false
    }
}

#[component]
fn Fold(props: &FoldProps) -> Html {
    let chosen = use_state(|| None::<bool>);
    let open = chosen.unwrap_or(props.open);
    let ontoggle = Callback::from(move |event: Event| {
        let now_open = event
            .target_unchecked_into::<web_sys::Element>()
            .has_attribute("open");
        if now_open != open {
            chosen.set(Some(now_open));
        }
    });
    let summary = el("summary", "")
        .with(el("span", "fold-title").with(props.title.clone()))
        .with(el("span", "fold-hint").with(props.hint.clone()));
    let body = open.then(|| el("div", "stack").with(props.content.emit(())));
    el("details", "fold")
        .flag("open", open)
        .on(ListenerKind::ontoggle, ontoggle)
        .with(summary)
        .with(body)
        .html()
}

//! The Reference tab: a page for each topic and for each rule, with an example to edit.

mod contents;
mod example;
mod topics;

use gloo_utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::state::{Page, TabProps};
use super::ui::{self, Badge, Card, Note, Tone};
use crate::engine::rules;
use crate::text::Phrase;
use contents::Contents;
use example::LiveExample;

#[component]
pub fn Reference(props: &TabProps) -> Html {
    let page = &props.page;
    use_effect_with(page.state.route(), |_| arrive());
    html! {
        <div class="reference">
            <Contents ..page.clone() />
            <div class="stack">
                <article><Article ..page.clone() /></article>
                <LiveExample ..props.clone() />
            </div>
        </div>
    }
}

#[component]
fn Article(page: &Page) -> Html {
    let (language, name) = (page.language(), page.state.route().topic());
    match (rules::named(name), topics::named(name)) {
        (Some(rule), _) => html! {
            <Card title={(rule.title)(language)}>
                <div class="row">
                    <Badge tone={Tone::from(rule.severity)} text={rule.severity.title(language)} />
                    <code>{rule.name}</code>
                </div>
                {paragraphs(&(rule.explanation)(language))}
                <Note text={language.reference_mute(&format!("--ignore {}", rule.name))} />
            </Card>
        },
        (None, Some(topic)) => html! {
            <Card title={(topic.title)(language)}>
                {paragraphs(&(topic.text)(language))}
                if let Some(figure) = topic.figure {
                    {figure(language)}
                }
            </Card>
        },
        (None, None) => Html::default(),
    }
}

fn paragraphs(text: &Phrase) -> Html {
    html! {
        for line in text.lines() {
            <p>{ui::text(&line)}</p>
        }
    }
}

/// A new page is read from its top. If the link that led here is gone, the focus goes to the
/// page's entry in the contents.
fn arrive() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let has_lost_focus = document().active_element() == document().body().map(Into::into);
    if has_lost_focus
        && document().has_focus() == Ok(true)
        && let Ok(Some(entry)) = document().query_selector(".contents [aria-current=true]")
    {
        _ = entry.unchecked_into::<HtmlElement>().focus();
    }
}

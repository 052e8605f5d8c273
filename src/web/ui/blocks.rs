//! Prose, and the boxes that hold it.

use yew::html::IntoPropValue;
use yew::prelude::*;

use super::Tone;
use crate::text::{Phrase, Style};

/// A message with its names and code marked. A `{phrase}` inside an element is drawn so too.
pub fn text(phrase: &Phrase) -> Html {
    let piece = |(style, text): (Style, &str)| match style {
        Style::Plain => html! { {text} },
        Style::Name => html! { <b>{text}</b> },
        Style::Code => html! { <code>{text}</code> },
    };
    phrase.pieces().map(piece).collect()
}

impl IntoPropValue<Html> for &Phrase {
    fn into_prop_value(self) -> Html {
        text(self)
    }
}

impl IntoPropValue<Html> for Phrase {
    fn into_prop_value(self) -> Html {
        text(&self)
    }
}

#[derive(PartialEq, Properties)]
pub struct MessageProps {
    pub text: Phrase,
    #[prop_or_default]
    pub tone: Tone,
    /// `alert` or `status`, to have it read out.
    #[prop_or_default]
    pub role: Option<AttrValue>,
    /// What follows the text.
    #[prop_or_default]
    pub children: Html,
}

/// A quieter paragraph.
#[component]
pub fn Note(props: &MessageProps) -> Html {
    html! { <p class="note" role={&props.role}>{text(&props.text)}{props.children.clone()}</p> }
}

#[component]
pub fn Badge(props: &MessageProps) -> Html {
    html! { <span class="badge" data-tone={props.tone.name()}>{text(&props.text)}</span> }
}

/// A tinted box for what must not be missed.
#[component]
pub fn Callout(props: &MessageProps) -> Html {
    html! {
        <div class="callout" data-tone={props.tone.name()} role={&props.role}>
            <p>{text(&props.text)}</p>
            {props.children.clone()}
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub title: Phrase,
    #[prop_or_default]
    pub class: Classes,
    /// Controls beside the title.
    #[prop_or_default]
    pub tools: Html,
    pub children: Html,
}

/// A titled section.
#[component]
pub fn Card(props: &CardProps) -> Html {
    html! {
        <section class={classes!("card", props.class.clone())} aria-label={props.title.to_string()}>
            <div class="row">
                <h2>{text(&props.title)}</h2>
                <div class="row far">{props.tools.clone()}</div>
            </div>
            {props.children.clone()}
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct FactsProps {
    pub facts: Vec<(Phrase, Html)>,
}

/// Labelled values, in two columns.
#[component]
pub fn Facts(props: &FactsProps) -> Html {
    html! {
        <dl class="facts">
            for (term, value) in &props.facts {
                <dt>{text(term)}</dt>
                <dd>{value.clone()}</dd>
            }
        </dl>
    }
}

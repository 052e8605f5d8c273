//! Prose, and the boxes that hold it.

use yew::Html;

use super::{Content, Tag, el};
use crate::engine::quantity::{Dimension, Quantity};
use crate::text::{Language, Phrase};
use crate::web::ui::Tone;

impl Tag {
    /// Sets the CSS variables `--tone`, `--tone-soft` and `--sign`.
    pub fn tone(self, tone: Tone) -> Tag {
        self.attr("data-tone", tone.name())
    }
}

pub fn p(content: impl Content) -> Tag {
    el("p", "").with(content)
}

/// A quieter paragraph.
pub fn note(content: impl Content) -> Tag {
    el("p", "note").with(content)
}

/// Children side by side, wrapping when there is no room.
pub fn row() -> Tag {
    el("div", "row")
}

/// Children one above the other, evenly spaced.
pub fn stack() -> Tag {
    el("div", "stack")
}

/// A titled card, whose children are spaced as in a stack.
pub fn section(title: Phrase) -> Tag {
    el("section", "card")
        .label(&title)
        .with(el("h2", "").with(title))
}

pub fn badge(tone: Tone, content: impl Content) -> Tag {
    el("span", "badge").tone(tone).with(content)
}

/// A section's conclusion in one sentence, after its tone's sign.
pub fn verdict(tone: Tone, content: impl Content) -> Tag {
    el("p", "verdict").tone(tone).with(content)
}

/// A tinted box for what must not be missed.
pub fn callout(tone: Tone, content: impl Content) -> Tag {
    el("div", "callout").tone(tone).with(content)
}

/// Text for a screen reader alone.
pub fn hidden(content: impl Content) -> Tag {
    el("span", "unseen").with(content)
}

pub fn bullets(items: Vec<Html>) -> Tag {
    items.into_iter().fold(el("ul", ""), |list, item| {
        list.with(el("li", "").with(item))
    })
}

/// Labelled values, in two columns.
pub fn facts(facts: Vec<(Phrase, Html)>) -> Tag {
    let add = |list: Tag, (term, value)| {
        list.with(el("dt", "").with(term))
            .with(el("dd", "").with(value))
    };
    facts.into_iter().fold(el("dl", "facts"), add)
}

/// An amount of a resource or of a quota's key. Its tooltip has the millicores, or the exact size.
pub fn amount(language: Language, resource: &str, amount: Quantity) -> Tag {
    let exact = amount.for_manifest(Dimension::of(resource));
    el("span", "amount")
        .attr("title", exact)
        .with(language.amount(resource, amount))
}

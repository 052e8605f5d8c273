//! Amounts as lengths.

use yew::Html;

use super::{Content, Tag, el};
use crate::engine::quantity::{Decimal, Quantity};
use crate::text::Phrase;

/// `part` of `whole`, as a CSS percentage.
pub fn share(part: Quantity, whole: Quantity) -> String {
    format!("{}%", Decimal::percent(part.min(whole), whole, 2))
}

/// A bar that `whole` would fill.
#[derive(Default)]
pub struct Bar {
    pub whole: Quantity,
    /// Laid end to end. A fill is `solid`, `second`, `soft`, `hatched`, `reserved`, `good`, `warning` or `error`.
    pub parts: Vec<(&'static str, Quantity)>,
    /// A line across it.
    pub limit: Option<Quantity>,
    /// Its text equivalent. Leave it out only where the same figures stand beside it.
    pub description: Option<Phrase>,
}

impl Bar {
    /// A plain bar, for beside its figure.
    pub fn of(part: Quantity, whole: Quantity) -> Bar {
        Bar {
            whole,
            parts: vec![("solid", part)],
            ..Bar::default()
        }
    }

    /// Each fill reaches from where the one before it ended to its own level.
    pub fn of_levels(levels: &[(&'static str, Quantity)], limit: Quantity) -> Bar {
        let mut reached = Quantity::ZERO;
        let part = |&(fill, level): &(&'static str, Quantity)| {
            let start = reached;
            reached = reached.max(level);
            (fill, reached - start)
        };
        let parts = levels.iter().map(part).collect();
        Bar {
            whole: reached.max(limit),
            parts,
            limit: Some(limit),
            description: None,
        }
    }
}

impl Content for Bar {
    #[inline(never)]
    fn html(self) -> Html {
        let at = |side: &str, amount| format!("{side}:{}", share(amount, self.whole));
        let part = |&(fill, amount)| {
            el("span", "")
                .attr("data-fill", fill)
                .attr("style", at("width", amount))
                .html()
        };
        let limit = self
            .limit
            .map(|limit| el("span", "bar-limit").attr("style", at("left", limit)));
        let bar = el("span", "bar")
            .with(self.parts.iter().map(part).collect::<Vec<_>>())
            .with(limit);
        match &self.description {
            Some(text) => bar
                .attr("role", "img")
                .label(text)
                .attr("title", text.to_string())
                .html(),
            None => bar.html(),
        }
    }
}

/// What each fill stands for. `limit` is the line.
pub fn legend(entries: Vec<(&'static str, Phrase)>) -> Tag {
    let add = |legend: Tag, (fill, meaning): (&'static str, Phrase)| {
        legend.with(
            el("span", "")
                .with(el("i", "").attr("data-fill", fill))
                .with(meaning),
        )
    };
    entries.into_iter().fold(el("div", "legend"), add)
}

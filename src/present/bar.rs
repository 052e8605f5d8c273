//! Amounts as lengths.

use crate::engine::quantity::{Decimal, Quantity};
use crate::text::Phrase;

/// How a part of a bar is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Solid,
    Soft,
    Hatched,
    Reserved,
    Warning,
    Error,
    /// The line across a bar.
    Limit,
}

impl Fill {
    pub fn name(self) -> &'static str {
        match self {
            Fill::Solid => "solid",
            Fill::Soft => "soft",
            Fill::Hatched => "hatched",
            Fill::Reserved => "reserved",
            Fill::Warning => "warning",
            Fill::Error => "error",
            Fill::Limit => "limit",
        }
    }
}

/// What each fill stands for.
pub type Legend = Vec<(Fill, Phrase)>;

/// Its lengths are percentages of the whole bar.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bar {
    /// Laid end to end.
    pub parts: Vec<(Fill, Decimal)>,
    pub limit: Option<Decimal>,
}

impl Bar {
    pub(super) fn new(parts: &[(Fill, Quantity)], whole: Quantity) -> Bar {
        let length = |&(fill, amount): &(Fill, Quantity)| (fill, percent(amount, whole));
        Bar {
            parts: parts.iter().map(length).collect(),
            limit: None,
        }
    }

    /// Each fill reaches from where the one before it ended to its own level.
    pub(super) fn up_to(levels: &[(Fill, Quantity)], limit: Quantity) -> Bar {
        let mut parts = Vec::new();
        let mut reached = Quantity::ZERO;
        for &(fill, level) in levels {
            if level > reached {
                parts.push((fill, level - reached));
                reached = level;
            }
        }
        let whole = reached.max(limit);
        Bar {
            limit: Some(percent(limit, whole)),
            ..Bar::new(&parts, whole)
        }
    }
}

/// `part` of `whole`, and never more than all of it.
pub(super) fn percent(part: Quantity, whole: Quantity) -> Decimal {
    Decimal::percent(part.min(whole), whole, 2)
}

//! Amounts as they are written.

use super::{Block, Span};
use crate::engine::quantity::{Amounts, Key, ParseQuantityError, Quantity, key};

/// One entry of a resource list, such as `memory: 512Mi`.
#[derive(Clone, Debug, Hash)]
pub struct WrittenQuantity {
    pub name: Key,
    /// What the server's parser is given: `0x10` arrives as `16`, and a null as `0`.
    pub text: String,
    pub value: Result<Quantity, ParseQuantityError>,
    pub key: Span,
    pub span: Span,
    /// The text at `span` is a Kubernetes quantity that a person wrote, so it can be checked for
    /// slips and edited. A Compose size, a terminal's output and an operator's default are not.
    pub editable: bool,
}

impl WrittenQuantity {
    pub fn parse(name: &str, text: &str, key_span: Span, span: Span) -> WrittenQuantity {
        WrittenQuantity {
            name: key(name),
            text: text.to_owned(),
            value: text.parse(),
            key: key_span,
            span,
            editable: true,
        }
    }

    /// An amount that was worked out from the text at `span`, or that stands nowhere.
    pub fn derived(name: &str, value: Quantity, span: Span) -> WrittenQuantity {
        WrittenQuantity {
            name: key(name),
            text: value.to_string(),
            value: Ok(value),
            key: span,
            span,
            editable: false,
        }
    }
}

/// A mapping of names to amounts.
#[derive(Clone, Debug, Default, Hash)]
pub struct ResourceList {
    pub entries: Vec<WrittenQuantity>,
    /// Where it is written, even if as null. None if it is absent, or cannot be edited.
    pub block: Option<Block>,
}

impl ResourceList {
    pub fn get(&self, name: &str) -> Option<&WrittenQuantity> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// The amounts that parse, as the API server stores them.
    pub fn amounts(&self) -> Amounts {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry.name.clone(), entry.value.ok()?.stored())))
            .collect()
    }
}

/// A `resources:` block.
#[derive(Clone, Debug, Default, Hash)]
pub struct Requirements {
    pub requests: ResourceList,
    pub limits: ResourceList,
    /// Where it is written, even if as null. None if it is absent, or cannot be edited.
    pub block: Option<Block>,
}

/// One half of a `resources:` block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Requests,
    Limits,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Requests, Side::Limits];

    pub fn key(self) -> &'static str {
        match self {
            Side::Requests => "requests",
            Side::Limits => "limits",
        }
    }
}

impl Requirements {
    pub fn side(&self, side: Side) -> &ResourceList {
        match side {
            Side::Requests => &self.requests,
            Side::Limits => &self.limits,
        }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut ResourceList {
        match side {
            Side::Requests => &mut self.requests,
            Side::Limits => &mut self.limits,
        }
    }
}

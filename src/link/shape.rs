//! What a setting looks like in YAML. Reading, writing and the schema all follow from it.

use crate::engine::quantity::Quantity;

pub enum Shape {
    Text,
    /// With its maximum, if it has one.
    Count(Option<u64>),
    Flag,
    Choice(Vec<&'static str>),
    /// Text of some syntax, with what to call that.
    Checked(&'static str, fn(&str) -> bool),
    /// A sequence, or a mapping if its items are entries.
    List(Box<Shape>),
    /// Any key with such a value. A link has `key:value`.
    Entry(Box<Shape>),
    /// A mapping with these keys. A link has them as parameters.
    Record {
        fields: Vec<(&'static str, Shape)>,
        required: Option<&'static str>,
    },
}

impl Shape {
    pub const AMOUNT: Shape = Shape::Checked("a quantity, such as 250m or 512Mi", |text| {
        text.parse()
            .is_ok_and(|amount: Quantity| amount >= Quantity::ZERO)
    });

    pub fn list(item: Shape) -> Shape {
        Shape::List(Box::new(item))
    }

    /// The shape of its values, if it is a mapping with any keys.
    pub fn entries(&self) -> Option<&Shape> {
        match self {
            Shape::List(item) => match &**item {
                Shape::Entry(value) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }
}

//! The components that every view is made of. Their looks are in `static/styles/1*.css`.

mod blocks;
mod button;
mod choice;
mod code;
mod dialog;
mod field;
mod focus;
mod fold;
mod meaning;
mod menu;
mod tabs;
#[cfg(test)]
mod tests;

pub use blocks::{Badge, Callout, Card, Facts, Note, text};
pub use button::{Button, Look};
pub use choice::{Segmented, Select, Switch};
pub use code::{Code, CopyButton};
pub use dialog::Dialog;
pub use field::{AmountField, Layout, NumberField, TextField};
pub use focus::{focus, focused_field};
pub use fold::Fold;
pub use meaning::{Explanation, Meaning};
pub use menu::Menu;
pub use tabs::{Tabs, tab_id};

pub use crate::present::{Tone, parse_amount, parse_count};

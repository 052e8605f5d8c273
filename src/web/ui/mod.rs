//! The parts that every view is made of. Their looks are in `static/styles/1*.css`.
//!
//! Views are built with [`el`] rather than `html!`, which unrolls into several times as much Wasm per element.

mod bar;
mod blocks;
mod chooser;
mod code;
mod controls;
mod dialog;
mod element;
mod fold;
mod input;
mod table;

pub use bar::{Bar, legend, share};
pub use blocks::{
    Tone, amount, badge, bullets, callout, facts, hidden, note, p, row, section, stack, verdict,
};
pub use chooser::chooser;
pub use code::{code, copy_button, quote};
pub use controls::{button, editing, field, icon_button, link_button, segmented, select, switch};
pub use dialog::{dialog, sheet};
pub use element::{Content, Tag, el, focus, go_to};
pub use fold::{fold, fold_with_hint, open_fold};
pub use input::{Input, amount_input, inline_field, labelled, number_input};
pub use table::{Column, SortKey, Table, grid};

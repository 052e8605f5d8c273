//! The element builder, for the views that are not yet written in `html!`.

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
    amount, badge, bullets, callout, facts, hidden, note, p, row, section, stack, verdict,
};
pub use chooser::chooser;
pub use code::{code, copy_button, quote};
pub use controls::{button, editing, field, icon_button, link_button, segmented, select, switch};
pub use dialog::{dialog, sheet};
pub use element::{Content, Tag, el, go_to};
pub use fold::{fold, fold_with_hint, open_fold};
pub use input::{Input, amount_input, inline_field, labelled, number_input};
pub use table::{Column, SortKey, Table, grid};

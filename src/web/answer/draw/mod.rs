//! The markup of `present`'s small parts. They hold no state, so they are plain functions.

mod bar;
mod cell;
mod controls;
mod prose;
mod table;

pub use bar::{bar, legend};
pub use cell::{cell, cells};
pub use controls::{button, fix, input, link, picker, switch};
pub use prose::{bullets, code, notes, quotes, remark, statement};
pub use table::{heading_cell, row_cells, table, table_without_actions};

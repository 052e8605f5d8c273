//! A report as sections, tables and figures, worked out once for every front.
//!
//! The page draws what a [`Presenter`]'s methods return, and sends back a [`Change`]. A terminal,
//! Markdown and paper draw the same parts in order, as [`Presenter::document`] lists them.

mod assumptions;
mod bar;
mod breakdown;
mod change;
mod choices;
mod controls;
mod coverage;
mod document;
mod environments;
mod field;
mod figure;
mod findings;
mod names;
pub mod nodes;
mod pastes;
mod policy;
mod presenter;
mod quota;
mod records;
mod review;
mod rollout;
#[cfg(not(target_arch = "wasm32"))]
pub mod rule_page;
pub mod runtime;
mod sections;
mod shares;
mod statement;
mod sum;
mod table;
mod targets;
mod totals;
mod typed;
mod verdicts;
mod workload;

pub use assumptions::Premise;
pub use bar::{Bar, Legend};
pub use change::Change;
pub use choices::{Choices, SectionName, Sheet, WhatIfs};
pub use controls::{Action, Button, Input, Picker, Switch, edited_files};
pub use coverage::Gap;
pub use document::{Block, Length};
pub use field::Syntax;
pub use figure::key_title;
pub use findings::{FindingGroup, Remark};
pub use pastes::{Code, PastedError};
pub use policy::Cap;
pub use presenter::Presenter;
pub use records::{Record, records};
pub use rollout::Plot;
pub use statement::{Statement, Tone};
pub use table::{Cell, Column, Content, LongTable, Look, Sorting, Table};
pub use typed::{parse_amount, parse_count};
pub use verdicts::Verdict;
pub use workload::{WorkloadSheet, role_title};

// Fronts hold these and hand them back, without looking inside.
pub use crate::engine::report::{Explain, MakeGuaranteed, Report, WhyThisMuch};
pub use crate::engine::rules::fix::Fix;
pub use crate::engine::settings::Settings;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

//! The Nodes section of an answer, and the Calculator's "how many fit on a node?" and plan.

mod asked;
mod calculator;
mod cost;
mod drains;
mod form;
mod headroom;
mod picture;
mod plan;
mod pools;
mod search;
mod section;

pub use calculator::OnANode;
pub use plan::{plan, plan_progress};
pub use section::Nodes;

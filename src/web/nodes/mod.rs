//! The Nodes section of an answer, and the Calculator's "how many fit on a node?".

mod asked;
mod calculator;
mod cost;
mod drains;
mod form;
mod headroom;
mod picture;
mod pools;
mod section;

pub use calculator::OnANode;
pub use section::Nodes;

//! Nodes: what stays Pending, each pool's load, headroom and cost.

mod cost;
mod drains;
mod fit;
mod form;
mod overview;
mod picture;
mod plan;
mod replies;
mod table;
mod types;

pub use form::{Pool, PoolEdit, PoolForm, PoolInput, PoolSelect};
pub use overview::{NodeQuery, PoolSummary};
pub use picture::{Capacity, Gauge, NodeBox, Paint, Pictures};
pub use replies::NodeReply;
pub use types::{TypeChoice, search_types, usual_types};

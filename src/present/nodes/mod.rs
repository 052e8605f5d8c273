//! Nodes: what stays Pending, each pool's load, headroom and cost.

mod cost;
mod drains;
mod fit;
mod form;
mod overview;
mod picture;
mod replies;
mod table;

pub use form::{Pool, PoolEdit, PoolForm, PoolInput, PoolSelect, instance_type_names};
pub use overview::{NodeQuery, PoolSummary};
pub use picture::{Capacity, Gauge, NodeBox, Paint, Pictures};
pub use replies::NodeReply;

//! The API server's validation of the fields that podfit reads, in its own sentences.

mod counts;
mod errors;
mod limit_range;
mod object;
mod quota;
mod resource_entries;
mod resources;

pub use object::{decoding, object, workload};
pub use resources::pod;

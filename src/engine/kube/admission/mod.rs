//! What a namespace's quotas and LimitRanges let in, and what room they leave for rollouts.

mod admit;
mod existing_usage;
mod plugins;
mod request;
pub mod rollouts;

pub use admit::admit_all;
pub use request::share_of;

//! Compose projects of several files: overrides, `include`, `extends` and `.env`.
//!
//! The rendered text is a Compose file that holds only sizes and counts, so no other value of a
//! `.env` file gets into it.

mod dotenv;
mod load;
mod projects;
mod targets;

pub use targets::targets;

//! What happens once pods run. All of it is folded away, but for what the input has measured.

mod diagnoses;
mod eviction;
mod inspect;
mod rightsize;
mod section;

pub use diagnoses::deaths;
pub use eviction::Eviction;
pub use inspect::{Aspects, Inspector};
pub use section::Runtime;

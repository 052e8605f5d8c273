//! What happens once pods run: throttling, OOM kills, autoscalers, eviction and right-sizing.

mod diagnoses;
mod eviction;
mod inspect;
mod rightsize;
mod throttling;

pub use diagnoses::deaths;
pub use inspect::{Aspect, Inspected, Metric};
pub use throttling::{Periods, Throttling};

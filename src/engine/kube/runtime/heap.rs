//! How much memory a language runtime lets itself take.

use crate::engine::model::{Heap, HeapRuntime, HeapSize};
use crate::engine::quantity::Quantity;

/// No runtime starts in less.
pub const SMALLEST_REAL_LIMIT: Quantity = Quantity::from_mebibytes(1);
/// Below twice this, the JVM takes half the memory, whatever its percentage.
const SMALL_JVM_HEAP: Quantity = Quantity::from_mebibytes(125);
const JVM_ALIGNMENT: Quantity = Quantity::from_mebibytes(2);
const JVM_DEFAULT_PERCENT: Quantity = Quantity::from_units(25);
/// What V8 has beside its old space, as of Node.js 20.
const YOUNG_SPACE: Quantity = Quantity::from_mebibytes(48);

/// The most that the heap grows to; none if that depends on a limit that is not set, or the setting is malformed.
pub fn ceiling(heap: &Heap, limit: Option<Quantity>) -> Option<Quantity> {
    match heap.size {
        HeapSize::Fixed(size) if heap.runtime == HeapRuntime::NodeJs => Some(size + YOUNG_SPACE),
        HeapSize::Fixed(size) => Some(size),
        HeapSize::Percent(percent) => Some(jvm_share(limit?, percent)),
        HeapSize::WholeLimit => limit,
        HeapSize::Malformed => None,
    }
}

/// The container can reach its limit before the runtime feels short of memory.
pub fn outgrows(heap: &Heap, limit: Quantity) -> bool {
    // Go's figure covers nearly all that the process has; the others need room on top of theirs.
    let is_whole_process = heap.runtime == HeapRuntime::Go;
    ceiling(heap, Some(limit))
        .is_some_and(|ceiling| ceiling > limit || (ceiling == limit && !is_whole_process))
}

/// The heap of a JVM that is told nothing.
pub fn jvm_default(limit: Quantity) -> Quantity {
    jvm_share(limit, JVM_DEFAULT_PERCENT)
}

fn jvm_share(limit: Quantity, percent: Quantity) -> Quantity {
    let half = limit.scaled(1, 2);
    let share = limit.scaled(percent.millis().try_into().unwrap_or(0), 100_000);
    if half < SMALL_JVM_HEAP {
        half
    } else {
        share.max(SMALL_JVM_HEAP)
    }
    .round_up_to(JVM_ALIGNMENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jvm_takes_a_quarter_or_half_of_a_small_limit() {
        let heap = |limit: &str| jvm_default(limit.parse().unwrap()).to_string();
        assert_eq!(
            ["200Mi", "400Mi", "1Gi"].map(heap),
            ["100Mi", "126Mi", "256Mi"]
        );
    }
}

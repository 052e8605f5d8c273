//! How much memory a language runtime lets itself take.

use crate::engine::model::{Heap, HeapRuntime, HeapSize};
use crate::engine::quantity::Quantity;

/// No runtime starts in less.
pub const SMALLEST_REAL_LIMIT: Quantity = Quantity::from_mebibytes(1);
/// Below twice this, the JVM takes half the memory, whatever its percentage.
const SMALL_JVM_HEAP: Quantity = Quantity::from_mebibytes(125);
const JVM_ALIGNMENT: Quantity = Quantity::from_mebibytes(2);
const JVM_DEFAULT_PERCENT: Quantity = Quantity::from_units(25);
/// As of Node.js 20.
const DEFAULT_SEMI_SPACE: Quantity = Quantity::from_mebibytes(16);

/// The most that the heap grows to. None if that depends on a limit that is not set, or if the
/// setting is malformed.
pub fn ceiling(heap: &Heap, limit: Option<Quantity>) -> Option<Quantity> {
    // Unless it is told a maximum size, the JVM raises its own choice to the initial size.
    let initial = heap
        .initial
        .as_ref()
        .and_then(|initial| initial.fixed_size());
    let initial = initial.unwrap_or_default();
    match heap.size {
        HeapSize::Fixed(size) => Some(size + young_generation(heap)),
        HeapSize::AtLeast(size) => Some(size.max(limit.map(jvm_default).unwrap_or_default())),
        HeapSize::Percent(percent) => Some(jvm_share(limit?, percent).max(initial)),
        HeapSize::ShareOfRam { ram, percent } => {
            Some(jvm_share(ram, percent.unwrap_or(JVM_DEFAULT_PERCENT)).max(initial))
        }
        HeapSize::WholeLimit => limit,
        HeapSize::Malformed => None,
    }
}

/// What V8 has beside its old space: three semi-spaces. The other runtimes' figures include theirs.
pub fn young_generation(heap: &Heap) -> Quantity {
    match heap.runtime {
        HeapRuntime::NodeJs => heap.semi_space.unwrap_or(DEFAULT_SEMI_SPACE) * 3,
        HeapRuntime::Jvm | HeapRuntime::Go => Quantity::ZERO,
    }
}

/// The `-Xms` that is above the `-Xmx`, with which the JVM does not start.
pub fn initial_above_maximum(heap: &Heap) -> Option<&Heap> {
    let initial = heap.initial.as_deref()?;
    (initial.fixed_size()? > heap.fixed_size()?).then_some(initial)
}

/// The container can reach its limit before the runtime feels short of memory.
pub fn outgrows(heap: &Heap, limit: Quantity) -> bool {
    let Some(ceiling) = ceiling(heap, Some(limit)) else {
        return false;
    };
    // Go's figure covers nearly all that the process has; the others need room on top of theirs.
    match heap.runtime {
        HeapRuntime::Go => ceiling > limit,
        HeapRuntime::Jvm | HeapRuntime::NodeJs => ceiling >= limit,
    }
}

/// The heap of a JVM that is told nothing.
pub fn jvm_default(limit: Quantity) -> Quantity {
    jvm_share(limit, JVM_DEFAULT_PERCENT)
}

fn jvm_share(limit: Quantity, percent: Quantity) -> Quantity {
    let half = limit.scaled(1, 2);
    let share = limit.scaled(percent.millis().try_into().unwrap_or(0), 100_000);
    let size = if half < SMALL_JVM_HEAP {
        half
    } else {
        share.max(SMALL_JVM_HEAP)
    };
    size.round_up_to(JVM_ALIGNMENT)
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

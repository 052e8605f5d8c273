//! Heap settings and memory limits that leave each other room.

use crate::engine::model::{Heap, HeapRuntime};
use crate::engine::quantity::{Quantity, parse_docker_size};

const MEBIBYTE: Quantity = Quantity::from_mebibytes(1);

/// The share of the limit to give a heap. Go's figure covers nearly the whole process.
fn percent(runtime: HeapRuntime) -> u64 {
    if runtime == HeapRuntime::Go { 90 } else { 75 }
}

/// A value for the same flag that suits `limit`, if any does.
pub fn setting_for(heap: &Heap, limit: Quantity) -> Option<String> {
    if heap.is_percentage() {
        return Some(percent(heap.runtime).to_string());
    }
    let size = limit.scaled(percent(heap.runtime), 100);
    // V8 has its young space on top.
    let size = if heap.runtime == HeapRuntime::NodeJs {
        size.min(limit - MEBIBYTE * 64)
    } else {
        size
    };
    notation(heap.runtime, size)
}

pub fn limit_for(runtime: HeapRuntime, ceiling: Quantity) -> Quantity {
    ceiling
        .scaled(100, percent(runtime))
        .round_up_to(MEBIBYTE * 64)
}

/// What a malformed size was meant as: `512Mi`, `512MB` and `0.5g` are all taken for 512 MiB.
pub fn corrected(heap: &Heap) -> Option<String> {
    let size =
        parse_docker_size(heap.value.trim_end_matches('i')).filter(|_| !heap.is_percentage())?;
    notation(heap.runtime, size)
}

fn notation(runtime: HeapRuntime, size: Quantity) -> Option<String> {
    let suffix = match runtime {
        HeapRuntime::Jvm => "m",
        HeapRuntime::Go => "MiB",
        HeapRuntime::NodeJs => "",
    };
    (size >= MEBIBYTE).then(|| format!("{}{suffix}", size.div_floor(MEBIBYTE)))
}

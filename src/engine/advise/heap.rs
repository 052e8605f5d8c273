//! Heap settings and memory limits that leave each other room.

use crate::engine::kube::runtime::heap::young_generation;
use crate::engine::model::{Heap, HeapRuntime};
use crate::engine::quantity::{Quantity, parse_docker_size};

const MEBIBYTE: Quantity = Quantity::from_mebibytes(1);

/// The share of the limit to give a heap. Go's figure covers nearly the whole process.
fn heap_percent(runtime: HeapRuntime) -> u64 {
    match runtime {
        HeapRuntime::Go => 90,
        HeapRuntime::Jvm | HeapRuntime::NodeJs => 75,
    }
}

/// New values that suit `limit`, for the flags that need one. None if no values do.
pub fn settings_for(heap: &Heap, limit: Quantity) -> Option<Vec<(&Heap, String)>> {
    let percent = heap_percent(heap.runtime);
    let mut size = limit.scaled(percent, 100);
    if heap.runtime == HeapRuntime::NodeJs {
        size = size.min(limit - young_generation(heap) - MEBIBYTE * 16);
    }
    let value = if heap.is_percentage() {
        percent.to_string()
    } else {
        notation(heap.runtime, size)?
    };
    let mut settings = Vec::new();
    if let Some(initial) = heap.initial.as_deref()
        && initial.fixed_size()? > size
    {
        settings.push((initial, notation(heap.runtime, size)?));
    }
    settings.push((heap, value));
    Some(settings)
}

pub fn limit_for(runtime: HeapRuntime, ceiling: Quantity) -> Quantity {
    let limit = ceiling.scaled(100, heap_percent(runtime));
    limit.round_up_to(MEBIBYTE * 64)
}

/// What a malformed size was meant as: `512Mi`, `512MB` and `0.5g` are all taken for 512 MiB.
pub fn corrected(heap: &Heap) -> Option<String> {
    if heap.is_percentage() {
        return None;
    }
    notation(
        heap.runtime,
        parse_docker_size(heap.value.trim_end_matches('i'))?,
    )
}

fn notation(runtime: HeapRuntime, size: Quantity) -> Option<String> {
    if size < MEBIBYTE {
        return None;
    }
    let suffix = match runtime {
        HeapRuntime::Jvm => "m",
        HeapRuntime::Go => "MiB",
        HeapRuntime::NodeJs => "",
    };
    Some(format!("{}{suffix}", size.div_floor(MEBIBYTE)))
}

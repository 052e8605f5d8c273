//! Grows the worker's memory in large steps.
//!
//! Left alone, the allocator grows it 64 KB at a time, and each time the browser makes a new buffer
//! and may collect garbage.

use std::arch::wasm32::memory_size;
use std::hint::black_box;

const PAGE_BYTES: usize = 1 << 16;
const MIN_STEP_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct SpareMemory {
    pages: usize,
}

impl SpareMemory {
    /// If memory has had to grow since the last call, makes room for an eighth more.
    pub fn top_up(&mut self) {
        if memory_size::<0>() == self.pages {
            return;
        }
        // Wasm memory never shrinks, so the allocator keeps what is freed here.
        let mut spare = Vec::<u8>::new();
        _ = spare.try_reserve_exact((memory_size::<0>() / 8 * PAGE_BYTES).max(MIN_STEP_BYTES));
        drop(black_box(spare));
        self.pages = memory_size::<0>();
    }
}

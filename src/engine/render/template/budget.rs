//! The limits on one render.

use std::cell::Cell;

use super::error::{Fault, Limit, Result};

/// Reading this many bytes takes about as long as one step.
const BYTES_PER_STEP: usize = 64;

/// What a render has used of each [`Limit`].
#[derive(Default)]
pub struct Budget {
    steps: Cell<usize>,
    bytes: Cell<usize>,
    depth: Cell<usize>,
}

/// One level of nesting, which ends when this is dropped.
pub struct Level<'a>(&'a Budget);

impl Budget {
    pub fn step(&self, steps: usize) -> Result<()> {
        charge(&self.steps, steps, Limit::Steps)
    }

    pub fn read(&self, bytes: usize) -> Result<()> {
        self.step(bytes / BYTES_PER_STEP)
    }

    pub fn allocate(&self, bytes: usize) -> Result<()> {
        charge(&self.bytes, bytes, Limit::Bytes)
    }

    /// Checks, before something large is made, that `count` times `bytes` can still be allocated.
    pub fn has_room(&self, count: usize, bytes: usize) -> Result<()> {
        charge(
            &self.bytes.clone(),
            count.saturating_mul(bytes),
            Limit::Bytes,
        )
    }

    /// Every recursive function calls this first. It also counts as a step.
    pub fn enter(&self) -> Result<Level<'_>> {
        self.step(1)?;
        charge(&self.depth, 1, Limit::Depth)?;
        Ok(Level(self))
    }
}

impl Drop for Level<'_> {
    fn drop(&mut self) {
        self.0.depth.set(self.0.depth.get() - 1);
    }
}

fn charge(used: &Cell<usize>, amount: usize, limit: Limit) -> Result<()> {
    let total = used.get().saturating_add(amount);
    if total > limit.max() {
        return Err(Fault::Limit(limit).into());
    }
    used.set(total);
    Ok(())
}

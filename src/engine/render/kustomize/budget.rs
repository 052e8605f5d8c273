//! Limits on one build. Bases that include each other twice over grow without end otherwise.

use std::cell::Cell;

use crate::engine::model::Limit;
use crate::engine::render::data::Data;
use crate::engine::render::error::RenderError;
use crate::text::{Language, Phrase};

const MAX_MEGABYTES: usize = 400;
const MAX_STEPS: usize = 20_000_000;

#[derive(Default)]
pub struct Budget {
    bytes: Cell<usize>,
    steps: Cell<usize>,
}

impl Budget {
    /// A step is one look at an object or a field.
    pub fn spend_steps(&self, steps: usize) -> Result<(), RenderError> {
        self.steps.set(self.steps.get().saturating_add(steps));
        check(self.steps.get(), MAX_STEPS, Language::kustomize_limit_steps)
    }

    pub fn spend_bytes(&self, bytes: usize) -> Result<(), RenderError> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        let megabytes = self.bytes.get() / 1_000_000;
        check(megabytes, MAX_MEGABYTES, Language::kustomize_limit_size)
    }

    pub fn copy(&self, data: &Data) -> Result<Data, RenderError> {
        self.spend_bytes(data.size())?;
        Ok(data.clone())
    }
}

/// Patches must not nest values deeper than a file may.
pub fn check_depth(depth: usize) -> Result<(), RenderError> {
    check(depth, Limit::Depth.max(), Language::kustomize_limit_depth)
}

pub fn check(
    used: usize,
    limit: usize,
    message: fn(Language, u64) -> Phrase,
) -> Result<(), RenderError> {
    if used <= limit {
        return Ok(());
    }
    Err(RenderError::new(None, move |language| {
        message(language, limit as u64)
    }))
}

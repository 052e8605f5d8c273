//! The template engine's errors, as messages with a place.

use super::metadata::Metadata;
use super::origins::OriginTable;
use crate::engine::render::error::RenderError;
use crate::engine::render::template::{Error, Fault, Limit};

pub fn from_template(error: &Error, origins: &OriginTable, metadata: &Metadata) -> RenderError {
    let origin = origins
        .place(error.mark())
        .or_else(|| metadata.origin("name").cloned());
    let fault = error.fault().clone();
    RenderError::new(origin.as_ref(), move |language| match &fault {
        Fault::Syntax(sentence) => language.helm_template_syntax(sentence),
        Fault::Execution(sentence) => language.helm_template_failed(sentence),
        Fault::Refused(sentence) => {
            language.helm_values_refused(&sentence.split_whitespace().collect::<Vec<_>>().join(" "))
        }
        Fault::Unsupported(feature) => language.helm_unsupported(feature),
        Fault::Limit(limit @ Limit::Steps) => language.helm_limit_steps(limit.max() as u64),
        Fault::Limit(limit @ Limit::Bytes) => language.helm_limit_memory(limit.max() as u64 >> 20),
        Fault::Limit(limit @ Limit::Depth) => language.helm_limit_depth(limit.max() as u64),
    })
}

//! Why a target could not be rendered.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use crate::engine::source::{Origin, Source};
use crate::text::{Language, Phrase};

#[derive(Clone)]
pub struct RenderError {
    /// The text that is to blame.
    pub origin: Option<Origin>,
    message: Rc<dyn Fn(Language) -> Phrase>,
}

impl RenderError {
    /// `message` says what went wrong and what to do about it.
    pub fn new(
        origin: Option<&Origin>,
        message: impl Fn(Language) -> Phrase + 'static,
    ) -> RenderError {
        RenderError {
            origin: origin.cloned(),
            message: Rc::new(message),
        }
    }

    pub fn in_file(
        file: &Source,
        bytes: Range<usize>,
        message: impl Fn(Language) -> Phrase + 'static,
    ) -> RenderError {
        let origin = Origin {
            file: Arc::new(file.clone()),
            bytes,
            is_editable: false,
            values_path: None,
        };
        RenderError::new(Some(&origin), message)
    }

    pub fn message(&self, language: Language) -> Phrase {
        (self.message)(language)
    }
}

impl std::fmt::Debug for RenderError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(Origin { file, bytes, .. }) = &self.origin {
            let before = file.text.get(..bytes.start).unwrap_or_default();
            write!(out, "{}:{}: ", file.name, 1 + before.matches('\n').count())?;
        }
        write!(out, "{}", self.message(Language::English))
    }
}

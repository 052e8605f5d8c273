//! Copying, also where the Clipboard API is refused.

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{Callback, NodeRef};

use super::promise::Promise;

/// Copies `text` and says whether that worked. If not, the content of `shown` is left selected for the user to copy.
pub fn copy(text: &str, shown: &NodeRef, done: Callback<bool>) {
    copy_text(text, shown.cast()).then(Box::new(move |copied| done.emit(copied.is_truthy())));
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    #[wasm_bindgen(js_name = copy)]
    fn copy_text(text: &str, shown: Option<Element>) -> Promise;
}

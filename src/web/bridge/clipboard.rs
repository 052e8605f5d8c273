//! Copying, also where the Clipboard API is refused.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Element;
use yew::{Callback, NodeRef};

/// Copies `text` and says whether that worked. If not, the content of `shown` is left selected for
/// the user to copy.
pub fn copy(text: &str, shown: &NodeRef, done: Callback<bool>) {
    let copying = JsFuture::from(copy_text(text, shown.cast()));
    spawn_local(async move { done.emit(copying.await.is_ok_and(|copied| copied.is_truthy())) });
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    #[wasm_bindgen(js_name = copy)]
    fn copy_text(text: &str, shown: Option<Element>) -> Promise;
}

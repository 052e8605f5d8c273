//! Waiting for JavaScript with a callback, which takes less Wasm than a future.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A promise that never rejects.
    pub type Promise;

    #[wasm_bindgen(method, js_name = then)]
    fn then_call(promise: &Promise, callback: JsValue);
}

impl Promise {
    pub fn then(&self, callback: Box<dyn FnOnce(JsValue)>) {
        self.then_call(Closure::once_into_js(callback));
    }
}

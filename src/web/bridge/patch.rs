//! A [`Patch`] as the array that `static/bridge/texts.js` describes.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::engine::session::Patch;

pub fn to_js(patch: &Patch<&str>) -> Array {
    let middle = Uint8Array::from(patch.middle.as_bytes());
    Array::of3(&patch.head.into(), &middle, &patch.tail.into())
}

pub fn from_js(patch: JsValue) -> Patch<String> {
    let parts: Array = patch.unchecked_into();
    let length = |index| parts.get(index).as_f64().unwrap_or_default() as usize;
    let middle: Uint8Array = parts.get(1).unchecked_into();
    Patch {
        head: length(0),
        middle: String::from_utf8(middle.to_vec()).unwrap_or_default(),
        tail: length(2),
    }
}

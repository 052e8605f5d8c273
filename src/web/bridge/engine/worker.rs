//! The worker's end. `static/bridge/worker.js` drives it, in a second instance of the same Wasm.

use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

use super::memory::SpareMemory;
use crate::engine::session::{Outcome, Patch, Session, Ticket};

/// The longest that a newer request waits to be heard, give or take one document.
const TURN_MILLISECONDS: f64 = 30.0;

pub fn is_worker() -> bool {
    web_sys::window().is_none()
}

#[wasm_bindgen]
#[derive(Default)]
struct Engine {
    session: Session,
    spare: SpareMemory,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    pub fn receive(&mut self, request: &[u8], texts: Array) {
        let patch = |parts: JsValue| {
            let part = |index| parts.unchecked_ref::<Array>().get(index);
            let length = |index| part(index).as_f64().unwrap_or_default() as usize;
            let middle = String::from_utf8(part(1).unchecked_into::<Uint8Array>().to_vec())
                .unwrap_or_default();
            Patch {
                head: length(0),
                middle,
                tail: length(2),
            }
        };
        self.session.receive(
            postcard::from_bytes(request).unwrap_throw(),
            texts.iter().map(patch).collect(),
        );
    }

    #[wasm_bindgen(js_name = nextTicket)]
    pub fn next_ticket(&self) -> Option<Ticket> {
        self.session.next_ticket()
    }

    /// Returns a percentage, or the bytes of the result.
    #[wasm_bindgen(js_name = takeTurn)]
    pub fn take_turn(&mut self) -> JsValue {
        let deadline = Date::now() + TURN_MILLISECONDS;
        let mut between_steps = || {
            self.spare.top_up();
            Date::now() > deadline
        };
        match self.session.take_turn(&mut between_steps) {
            Some(Outcome::Done(bytes)) => Uint8Array::from(&bytes[..]).into(),
            Some(Outcome::Working { percent }) => percent.into(),
            None => JsValue::UNDEFINED,
        }
    }
}

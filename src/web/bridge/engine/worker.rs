//! The worker's end. `static/bridge/worker.js` drives it, in a second instance of the same Wasm.

use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

use super::memory::SpareMemory;
use crate::engine::session::{Input, Outcome, Patch, Session, Ticket};
use crate::engine::source::Source;
use crate::web::examples::example;

/// The longest that a newer request waits to be heard, give or take one document.
const TURN_MILLISECONDS: f64 = 30.0;

/// Between them, these reach most readers and rules.
const WARM_UP_EXAMPLES: [&str; 3] = ["shop", "slips", "sidecars"];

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

    /// Browsers compile a function when it is first called, which would be most of the wait for a
    /// first paste.
    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up(&mut self) {
        self.spare.top_up();
        let examples = WARM_UP_EXAMPLES.into_iter().filter_map(example);
        Session::rehearse(Input {
            sources: examples.map(|it| Source::new(it.name, it.text)).collect(),
            ..Input::default()
        });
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

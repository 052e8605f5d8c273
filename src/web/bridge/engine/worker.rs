//! The worker's end. `static/bridge/worker.js` drives it, in a second instance of the same Wasm.

use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

use super::memory::SpareMemory;
use crate::engine::session::{Input, Outcome, Session, Ticket};
use crate::engine::source::Source;
use crate::web::bridge::patch;

/// The longest that a newer request waits to be heard, give or take one document.
const TURN_MILLISECONDS: f64 = 30.0;

/// Between them, these reach most readers and rules.
const WARM_UP_TEXTS: [&str; 4] = [
    include_str!("../../../../static/examples/shop.yaml"),
    include_str!("../../../../static/examples/slips.yaml"),
    include_str!("../../../../static/examples/sidecars.yaml"),
    include_str!("../../../../static/warm-up.yaml"),
];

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
        self.session.receive(
            postcard::from_bytes(request).unwrap_throw(),
            texts.iter().map(patch::from_js).collect(),
        );
    }

    /// Browsers compile a function when it is first called, which would be most of the wait for a
    /// first paste.
    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up(&mut self) {
        self.spare.top_up();
        Session::rehearse(Input {
            sources: vec![Source::new("warm-up.yaml", WARM_UP_TEXTS.join("---\n"))],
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

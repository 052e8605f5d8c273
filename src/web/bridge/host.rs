//! The messages of a parent window. `static/bridge/host.js` checks and answers them.

use js_sys::{Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;
use yew::Callback;

use super::engine::analyse_message;
use crate::engine::session::Input;
use crate::engine::source::Source;

/// What a parent window may ask of the view.
pub enum HostCommand {
    /// Show this text in Manifest.
    Load(String),
    /// The host's theme has changed, to `light` or `dark`.
    Theme(String),
}

/// Announces `ready` and answers from then on. Call it once.
///
/// An `analyze` message is analysed with `context`: the settings and house rules of the link, and
/// never anything typed.
pub fn serve_host(context: Input, oncommand: Callback<HostCommand>) {
    let on_analyze = move |input: JsValue, before: JsValue, respond: Function| {
        let beside_rules = |name| [&[Source::new(name, "")], &context.sources[..]].concat();
        let outline = Input {
            sources: beside_rules("input"),
            before: before.is_string().then(|| beside_rules("before")),
            settings: context.settings.clone(),
        };
        let respond =
            move |report: Option<Uint8Array>| drop(respond.call1(&JsValue::NULL, &report.into()));
        analyse_message(outline, Array::of2(&input, &before), respond.into());
    };
    listen(
        Closure::<dyn Fn(_, _, _)>::new(on_analyze).into_js_value(),
        listener(oncommand.reform(HostCommand::Load)),
        listener(oncommand.reform(HostCommand::Theme)),
    );
}

/// Asks the embed that opened this page for the fragment that it gave [`open_full_page`].
pub fn await_handover(onhandover: Callback<String>) {
    ask_opener(listener(onhandover));
}

fn listener(callback: Callback<String>) -> JsValue {
    Closure::<dyn Fn(String)>::new(move |text| callback.emit(text)).into_js_value()
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    #[wasm_bindgen(js_name = serveHost)]
    fn listen(on_analyze: JsValue, on_load: JsValue, on_theme: JsValue);

    /// False if pop-ups are blocked, as in a frame without `allow-popups`.
    #[wasm_bindgen(js_name = openFullPage)]
    pub fn open_full_page(url: &str, fragment: &str) -> bool;

    #[wasm_bindgen(js_name = awaitHandover)]
    fn ask_opener(on_handover: JsValue);
}

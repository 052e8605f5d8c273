//! The page's own address, and what it asks of its window.

use js_sys::Date;
use wasm_bindgen::JsValue;

/// Without its fragment.
pub fn address() -> String {
    href().split('#').next().unwrap_or_default().to_owned()
}

/// Without the `#`.
pub fn fragment() -> String {
    href()
        .split_once('#')
        .map(|(_, fragment)| fragment.to_owned())
        .unwrap_or_default()
}

/// False if pop-ups are blocked, as in a frame without `allow-popups`.
pub fn open_tab(url: &str) -> bool {
    let tab = web_sys::window().and_then(|window| window.open_with_url(url).ok()?);
    tab.inspect(|tab| drop(tab.set_opener(&JsValue::NULL)))
        .is_some()
}

pub fn print() {
    drop(web_sys::window().map(|window| window.print()));
}

/// As `2026-01-31`, in UTC.
pub fn today() -> String {
    Date::new_0().to_iso_string().substring(0, 10).into()
}

fn href() -> String {
    web_sys::window()
        .and_then(|window| window.location().href().ok())
        .unwrap_or_default()
}

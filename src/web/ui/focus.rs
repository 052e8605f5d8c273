//! The keyboard's focus.

use gloo_utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Moves the focus to the element with this id, and returns it.
pub fn focus(id: &str) -> Option<HtmlElement> {
    let element: HtmlElement = document().get_element_by_id(id)?.unchecked_into();
    element.focus().ok()?;
    Some(element)
}

/// The name of the one-line field that has the focus.
pub fn focused_field() -> Option<String> {
    let element = document().active_element()?;
    if !element.matches("input[type=text]").ok()? {
        return None;
    }
    element.get_attribute("aria-label")
}

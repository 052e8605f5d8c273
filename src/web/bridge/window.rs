//! The page's own address, and what it asks of its window.

use gloo_events::EventListener;
use gloo_utils::window;
use js_sys::Date;
use yew::prelude::*;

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

/// Views prepare for paper on `beforeprint`. The browser's own comes in the middle of `print()`,
/// where nothing can be drawn, so they get one a moment earlier.
pub fn print() {
    if let Ok(event) = web_sys::Event::new("beforeprint") {
        _ = window().dispatch_event(&event);
    }
    gloo_timers::callback::Timeout::new(0, || _ = window().print()).forget();
}

/// As `2026-01-31`, in UTC.
pub fn today() -> String {
    Date::new_0().to_iso_string().substring(0, 10).into()
}

pub fn is_in_frame() -> bool {
    !matches!(window().parent(), Ok(Some(parent)) if parent == window())
}

pub fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

/// The same, and the component is drawn again when that changes.
#[hook]
pub fn use_media(query: &'static str) -> bool {
    let redraw = use_force_update();
    use_memo(query, move |query| {
        let list = window().match_media(query).ok()??;
        Some(EventListener::new(&list, "change", move |_| {
            redraw.force_update()
        }))
    });
    matches_media(query)
}

fn href() -> String {
    window().location().href().unwrap_or_default()
}

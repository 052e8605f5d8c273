//! Back and Forward, and asking before typed work is left.
//!
//! An entry of the browser's history holds the name of a tab or a page, and the address stays.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::{history, window};
use wasm_bindgen::JsCast;
use web_sys::BeforeUnloadEvent;
use yew::prelude::*;

use crate::web::bridge;
use crate::web::state::{Action, Page, Route};

#[hook]
pub fn use_navigation(page: &Page) {
    // A frame's history and its leaving are its host's.
    let is_own_page = !page.state.link.is_embedded() && !bridge::is_in_frame();

    let dispatch = page.dispatch.clone();
    use_effect_with(is_own_page, move |&is_own_page| {
        let mut listeners = Vec::new();
        if is_own_page {
            let visit = move || {
                if let Some(route) = route_of_entry() {
                    dispatch.emit(Action::Visit(route));
                }
            };
            // Going back to another fragment opens its link again, and the entry's tab must win.
            for kind in ["popstate", "hashchange"] {
                let visit = visit.clone();
                listeners.push(EventListener::new(&window(), kind, move |_| visit()));
            }
        }
        move || drop(listeners)
    });

    let is_first = use_mut_ref(|| true);
    // A new fragment is a new entry, even on the same tab.
    let link = Rc::as_ptr(&page.state.link);
    use_effect_with(
        (is_own_page, page.state.route(), link),
        move |&(is_own_page, route, _)| {
            if !is_own_page {
                return;
            }
            let (state, is_first) = (route.code().into(), is_first.replace(false));
            // A browser refuses entries that come too fast, which only shortens the way back.
            _ = match route_of_entry() {
                Some(entry) if entry == route => Ok(()),
                Some(_) if !is_first => history().push_state(&state, ""),
                _ => history().replace_state(&state, ""),
            };
        },
    );

    use_effect_with(is_own_page && page.state.has_typed, |&asks| {
        let listener = asks.then(|| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), "beforeunload", options, |event| {
                event.prevent_default();
                event
                    .unchecked_ref::<BeforeUnloadEvent>()
                    .set_return_value("unsaved");
            })
        });
        move || drop(listener)
    });
}

fn route_of_entry() -> Option<Route> {
    Route::from_code(&history().state().ok()?.as_string()?)
}
